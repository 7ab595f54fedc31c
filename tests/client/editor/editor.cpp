#include "tests/client/editor/editor.hpp"

#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <cstdlib>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/property.hpp"

namespace troupe::test {

Editor::Editor(const TestServer& server, std::string token, std::string project, const Editor* beside)
    : display_(beside != nullptr ? beside->display_ : std::make_shared<VirtualDisplay>(1280, 800)) {
  Command command{{program("troupe-editor"), "--script", "-"},
                  {{"XDG_CONFIG_HOME", (home_ / "config").string()},
                   {"XDG_DATA_HOME", (home_ / "data").string()},
                   {"TROUPE_URL", server.url()},
                   {"TROUPE_TOKEN", token.empty() ? std::nullopt : std::optional(std::move(token))}}};
  if (!project.empty()) command.arguments.insert(command.arguments.end(), {"--project", std::move(project)});
  command_ = display_->showing(command);
  start();
}

void Editor::start() { process_.emplace(command_); }

void Editor::kill() {
  process_->signal(SIGKILL);
  process_->wait();
}

Json Editor::ask(std::string_view lines) {
  process_->write_line(lines);
  const auto line = process_->read_line();
  if (!line) throw std::runtime_error("The editor ended: " + process_->errors());
  return canonical(parse_json(*line).value());
}

Json Editor::play(std::string_view lines) { return ask(std::string(lines) + "\nreport"); }

JsonObject Editor::records() { return ask("records").as_object(); }

Json Editor::record(std::string_view name) {
  for (const auto& [id, values] : records()) {
    if (text_at(values, "name") == name && member(values, "deleted") == nullptr) return values;
  }
  return nullptr;
}

Box Editor::widget(std::string_view name) {
  const Json widgets = ask("widgets");
  const JsonArray& area = array_at(widgets, name);
  if (area.empty()) return {};
  const Vec2 corner{area[0].as_double(), area[1].as_double()};
  return {corner, corner + Vec2{area[2].as_double(), area[3].as_double()}};
}

std::string Editor::clipboard() { return std::string(ask("clipboard").as_string()); }

Image Editor::window() {
  REQUIRE(eventually([&] { return widget("pulse").empty(); }));
  const std::filesystem::path path = home_ / "window.png";
  play(fmt::format("screenshot \"{}\"", path.string()));
  return decode_image(read_file(path).value()).value();
}

Color Editor::pixel(Vec2 at) { return window().at(static_cast<int>(at.x), static_cast<int>(at.y)); }

void Editor::picture(std::string_view name) {
  if (const char* folder = std::getenv("TROUPE_SCREENSHOTS"))
    play(fmt::format("screenshot \"{}/{}.png\"", folder, name));
}

void Editor::press_blindly(const std::vector<std::string>& arguments) {
  Command command{{"xdotool"}};
  command.arguments.append_range(arguments);
  const Finished finished = run(display_->showing(command));
  if (finished.exit_code != 0) throw std::runtime_error("xdotool failed: " + finished.errors);
}

void Editor::real(const std::vector<std::string>& arguments) {
  press_blindly(arguments);
  // The first report may be answered from before the input was read, but then it is read before the second.
  play();
  play();
}

void Editor::really_move(Vec2 pixel) {
  real({"mousemove", std::to_string(std::lround(pixel.x)), std::to_string(std::lround(pixel.y))});
}

void Editor::really_point_at(Vec2 scene_point) {
  const Json view = play().at("view");
  really_move((scene_point - *as_vec2(&view.at("center"))) * number_at(view, "zoom") + widget("Scene view").center());
}

void Editor::really_click(std::string_view widget_name) {
  play(fmt::format("wait \"{}\"", widget_name));
  really_move(widget(widget_name).center());
  real({"click", "1"});
}

Studio::Studio() : project(server.make_project(server.admin_token())) {
  ids = server.edit(project, server.admin_token(),
                    parse_json(R"({"steps": [
    {"command": "create", "as": "$level", "kind": "scene", "name": "Level"},
    {"command": "create", "as": "$red", "kind": "shape", "name": "Red", "parent": "$level",
     "values": {"position": [100, 100], "fill": "#e05050"}},
    {"command": "create", "as": "$blue", "kind": "shape", "name": "Blue", "parent": "$level",
     "values": {"position": [300, 100], "fill": "#5070e0"}},
    {"command": "create", "as": "$holder", "kind": "group", "name": "Holder", "parent": "$level",
     "values": {"position": [200, 300]}}]})")
                        .value());
}

std::unique_ptr<Editor> Studio::join(std::string_view name, std::string_view role) {
  const std::string token = server.make_account(name);
  server.add_member(project, name, role);
  auto editor = std::make_unique<Editor>(server, token, project);
  // At 100%, a pixel of the pointer is a unit of the scene.
  editor->play("wait saved\nwait row:Red\nkey 1");
  return editor;
}

void Studio::set(std::string_view alias, const JsonObject& values) {
  const JsonObject step{{"command", "set"}, {"id", ids.at(alias)}, {"values", values}};
  server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray(1, step)}});
}

Json Studio::stored(std::string_view alias, std::string_view key) {
  const Json records = server.records(project);
  const Json* record = member(records, ids.at(alias).as_string());
  const Json* value = record != nullptr ? member(*record, key) : nullptr;
  return value != nullptr ? canonical(*value) : Json();
}

std::string text_of(const Json& object, std::string_view key) {
  const Json* value = member(object, key);
  if (value == nullptr) return "none";
  return value->is_string() ? std::string(value->get_string()) : to_text(*value);
}

}  // namespace troupe::test
