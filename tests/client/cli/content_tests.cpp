#include "core/base/files.hpp"
#include "core/document/model.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view red_square = R"({"label": "Paint", "steps": [
  {"command": "create", "as": "$level", "kind": "scene", "name": "Level", "values": {"background": "#0000ff"}},
  {"command": "create", "as": "$square", "kind": "shape", "name": "Square", "parent": "$level",
   "values": {"size": [10, 10], "fill": "#ff0000", "property/team": {"weight": 3}}}]})";

std::map<fs::path, Bytes> files_in(const fs::path& folder) {
  std::map<fs::path, Bytes> files;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.is_regular_file()) files[file.path().lexically_relative(folder)] = read_file(file).value();
  }
  return files;
}

Image rendered(const Terminal& terminal, Words words) {
  words.insert(words.begin(), {"render", "-o", "out.png"});
  terminal.json(std::move(words));
  return decode_image(read_file(terminal.home / "out.png").value()).value();
}

TEST_CASE("A plan is applied from a file or from standard input and a wrong one is explained") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const auto project = terminal.new_project();
  const Json piped = terminal.json({"edit", "-", "--project", project}, 0, red_square);
  CHECK(server.records(project).at(text_at(piped.at("created"), "$square")).at("name") == "Square");

  REQUIRE(write_file(terminal.home / "plan.json", "\xEF\xBB\xBF" + std::string(red_square) + "\r\n"));
  CHECK(object_at(terminal.json({"edit", "plan.json", "--project", project}), "created").size() == 2);

  const Words edit{"edit", "-", "--project", project};
  const auto before = server.records(project);
  CHECK(terminal.error(edit, 1, R"({"steps": [{"command": "create", "kind": "scene", "values": {"backgrond": 1}}]})")
            .contains("background"));
  CHECK(terminal.error(edit, 1, "{\n\"steps\": [,").contains("line 2"));
  CHECK(terminal.error(edit, 1, "null").contains("a plan is an object"));
  CHECK(terminal.error({"edit", "absent.json", "--project", project}).contains("absent.json"));
  CHECK(terminal.json({"edit", "plan.json", "--project", "a/b c"}, 1).at_pointer("/error/code") == "not_found");
  CHECK(server.records(project) == before);
}

TEST_CASE("Render draws the chosen scene and area") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const auto project = terminal.new_project();
  const std::string level(
      text_at(terminal.json({"edit", "-", "--project", project}, 0, red_square).at("created"), "$level"));
  const auto draw = [&](Words more) {
    more.insert(more.end(), {"--project", project, "--area", "-20,-10,40,20"});
    return rendered(terminal, std::move(more));
  };
  const Image image = draw({"--scene", level});
  CHECK(image.width == 40);
  CHECK(image.height == 20);
  CHECK(image.at(20, 10) == Color{255, 0, 0});
  CHECK(image.at(0, 0) == Color{0, 0, 255});
  CHECK(draw({"--scene", "Level"}) == image);
  CHECK(draw({}) == image);
  CHECK(draw({"--hide", "Square"}).at(20, 10) == Color{0, 0, 255});
  CHECK(draw({"--transparent"}).at(0, 0).a == 0);

  const Words misspelt{"render", "--project", project, "--scene", "Levle", "-o", "no.png"};
  CHECK(terminal.error(misspelt).contains("\"Level\""));
  CHECK_FALSE(fs::exists(terminal.home / "no.png"));
}

TEST_CASE("Validate names what the reader had to repair and exits with 1") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const auto project = terminal.new_project({"--starter", "meadow"});
  CHECK(terminal.json({"validate", "--project", project}) == Json(JsonObject{{"problems", JsonArray()}}));

  StockClient stock(server, project, server.admin_token());
  const auto scene = server.records(project).at(settings_id().text()).at("startScene");
  stock.create("orphan", {{"kind", "group"},
                          {"name", "Stray"},
                          {"place", JsonObject{{"parent", "gone"}, {"order", "a"}, {"home", scene}}}});
  REQUIRE(eventually([&] { return server.records(project).contains("orphan"); }));
  CHECK(terminal.json({"validate", "--project", project}, 1).at_pointer("/problems/0/record") == "orphan");
  CHECK(terminal.troupe({"validate", "--project", project}).output.starts_with(R"(orphan  "Stray" is an orphan)"));
}

TEST_CASE("Export then import loses nothing and the folder works with no server") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const auto first = terminal.new_project({"--starter", "meadow"});
  terminal.json({"edit", "-", "--project", first}, 0, red_square);
  terminal.json({"export", "one", "--project", first});

  const auto second = terminal.new_project();
  CHECK(array_at(terminal.json({"import", "one", "--project", second}), "scenes").size() == 2);
  CHECK(server.records(second) == server.records(first));
  terminal.json({"import", "one", "--project", second});
  terminal.json({"export", "two", "--project", second});
  CHECK((files_in(terminal.home / "one") == files_in(terminal.home / "two")));
  CHECK_FALSE(fs::exists(terminal.home / ".local"));

  const Image online = rendered(terminal, {"--project", second});
  server.stop();
  const Terminal elsewhere;
  const auto folder = terminal.home / "one";
  CHECK((rendered(elsewhere, {folder}) == online));
  CHECK(elsewhere.json({"validate", folder}).at("problems") == JsonArray());
  for (const auto& [path, bytes] : files_in(folder)) {
    if (path.extension() == ".png") fs::remove(folder / path);
  }
  CHECK_FALSE(array_at(elsewhere.json({"validate", folder}, 1), "problems").empty());
  CHECK(elsewhere.error({"validate", "absent"}).contains("absent"));
}

TEST_CASE("An import larger than an HTTP body is stored") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  std::string map = R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>)";
  for (int id = 1; id <= 1000; ++id) {
    map += fmt::format(
        R"(<object id="{}" x="1" y="1"><properties><property name="note" value="{}"/></properties></object>)", id,
        std::string(10'000, 'n'));
  }
  REQUIRE(write_file(terminal.home / "large.tmx", map + "</objectgroup></map>"));
  const auto project = terminal.new_project();
  CHECK(number_at(terminal.json({"import", "large.tmx", "--project", project}), "objects") == 1000);
  server.kill();
  server.start();
  CHECK(to_text(server.records(project)).size() > 10'000'000);
}

TEST_CASE("An import that the server refuses fails with its reason") {
  TestServer server({"--max-file", "1KiB"});
  const Terminal terminal(server, server.admin_token());
  Image noise = Image::filled(64, 64);
  for (std::size_t i = 0; i < noise.pixels.size(); ++i) noise.pixels[i].r = sha256(std::to_string(i))[0];
  REQUIRE(write_file(terminal.home / "noise.png", encode_png(noise).value()));
  const auto project = terminal.new_project();
  CHECK(terminal.error({"import", "noise.png", "--project", project}).contains("at most 1024 bytes"));
  CHECK(server.records(project).size() == 1);
}

TEST_CASE("A real Tiled map is imported with all its objects") {
  const auto map = sample("tiled/sticker-knight/sandbox.tmx");
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const auto project = terminal.new_project();
  const Json summary = terminal.json({"import", map, "--project", project});
  CHECK(number_at(summary, "objects") == 114);
  CHECK(array_at(summary, "scenes").size() == 1);
  CHECK(terminal.json({"validate", "--project", project}).at("problems") == JsonArray());
}

}  // namespace
}  // namespace troupe::test
