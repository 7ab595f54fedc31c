#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/art/effects/formula.hpp"
#include "core/commands/library.hpp"
#include "core/commands/validate.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/game/game_view.hpp"
#include "core/graphs/short_form.hpp"
#include "core/render/specimen.hpp"
#include "core/runtime/nodes/table.hpp"
#include "tests/core/art/artist.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// A blue screen of 8 x 4, with a red square of 2 x 2 in its middle.
struct Show : Game {
  Show()
      : Game(R"({"command": "set", "id": "settings0000", "values": {"size": [32, 16]}},
      {"command": "set", "id": "$level", "values": {"background": "#0000ff"}},
      {"command": "add_pixel_art", "as": "$art", "size": [2, 2]},
      {"command": "fill_pixels", "id": "$art", "at": [0, 0], "color": "#ff0000"},
      {"command": "create", "as": "$hero", "kind": "sprite", "parent": "$level", "values": {"texture": "$art", "position": [4, 2]}},
      {"command": "create", "as": "$eye", "kind": "camera", "parent": "$level", "values": {"size": [8, 4], "position": [4, 2]}})") {
  }

  /// Makes `$particles` or `$shader`, or rewrites it.
  void write(std::string_view kind, std::string_view text) {
    const char* naming = std::exchange(written, true) ? "id" : "as";
    edit(to_text(
        JsonObject{{"command", "write_graph"}, {naming, fmt::format("${}", kind)}, {"kind", kind}, {"text", text}}));
  }
  void set(std::string_view alias, std::string_view values) {
    edit(fmt::format(R"({{"command": "set", "id": "{}", "values": {{{}}}}})", alias, values));
  }
  std::string seen() { return letters(view.picture(world(), 8, 4, {})); }
  std::vector<Problem> problems() {
    return validate(model(), [](std::string_view) { return true; });
  }

  /// Of the particles that show at that moment.
  std::vector<Vec2> places(double seconds, const JsonObject& values = {}) {
    Specimen specimen;
    specimen.update(model(), *model().find(id("$particles")), values);
    const Emitter* emitter = specimen.emitter();
    REQUIRE(emitter != nullptr);
    std::vector<Vec2> found;
    const DrawList& list = specimen.paint({{-500, -500}, 1, 1000, 1000}, {}, {.time = seconds * 1000});
    for (std::size_t at = 0; at + 3 < list.vertices.size(); at += 4) {
      Vec2 sum;
      for (const Vertex& corner : std::span(list.vertices).subspan(at, 4)) sum = sum + Vec2{corner.x, corner.y};
      found.push_back({std::round(sum.x / 4 - 500), std::round(sum.y / 4 - 500)});
    }
    return found;
  }

  runtime::GameView view;
  bool written = false;
};

constexpr std::string_view plain = "bbbbbbbb/bbbrrbbb/bbbrrbbb/bbbbbbbb";

TEST_CASE_METHOD(Show, "A running game shows pixel art as it is edited") {
  CHECK(seen() == plain);
  edit(R"({"command": "draw_pixels", "id": "$art", "rows": ["g."], "legend": {"g": "#00ff00"}})");
  CHECK(seen() == "bbbbbbbb/bbbgbbbb/bbbrrbbb/bbbbbbbb");
}

TEST_CASE_METHOD(Show, "A shader draws in its padding with the values of its object and on a camera's whole picture") {
  edit(R"({"command": "use_library", "name": "Outline", "as": "$outline"})");
  set("$hero", R"("shader": "$outline", "value/line": "#00ff00")");
  CHECK(seen() == "bbggggbb/bbgrrgbb/bbgrrgbb/bbggggbb");
  write("shader", R"(output(color: replace_color(color: picture().color, from: "#0000ff", to: "#ffffff")))");
  set("$eye", R"("shader": "$shader")");
  CHECK(seen() == "wwggggww/wwgrrgww/wwgrrgww/wwggggww");
  CHECK(problems().empty());
}

TEST_CASE_METHOD(Show, "A shader with a cycle or a wrong type names the node and its object is drawn plainly") {
  write("shader", R"(output(color: fade(color: "#00ff00", by: abs(floor(1)))))");
  set("$hero", R"("shader": "$shader")");
  CHECK(seen() == "bbbbbbbb/bbbggbbb/bbbggbbb/bbbbbbbb");
  const auto node = [&](std::string_view type) {
    return *std::ranges::find(model().find(id("$shader"))->children, Json(type),
                              [](const Record* one) { return one->values.at("type"); });
  };
  // As two people's wires, each sound alone, can leave it.
  for (const std::string_view source : {"abs", "fade"}) {
    JsonObject values = node("floor")->values;
    values["in/" + std::string(art::shader_nodes().find("floor")->inputs.at(0).key)] =
        JsonArray{Json(node(source)->id.text()), Json(art::shader_nodes().find(source)->outputs.at(0).key)};
    edit_json(plan_of({{"command", "put"}, {"records", JsonObject{{node("floor")->id.text(), values}}}}));
    CHECK(seen() == plain);
    REQUIRE_FALSE(problems().empty());
    CHECK(model().find(problems().front().record)->is("node"));
  }
  const auto wrong =
      try_plan(document, plan_of({{"command", "write_graph"}, {"kind", "shader"}, {"text", "output(color: uv())"}}));
  CHECK_THAT(error_of(wrong), ContainsSubstring("vector"));
}

TEST_CASE_METHOD(Show, "A shader is a transition between scenes") {
  write("shader", R"(output(color: choose(split_vector(uv()).x < progress(), "#00ff00", picture().color)))");
  edit(
      R"json({"command": "write_graph", "as": "$leave", "text": "on start:\n  load_scene(scene: \"Level\", transition: \"shader\", seconds: 2, shader: \"Shader\")"},
          {"command": "create", "kind": "behaviour", "parent": "$hero", "values": {"graph": "$leave"}})json");
  CHECK(seen() == plain);
  step(40);
  CHECK(seen().starts_with("gg"));
  CHECK(seen().ends_with("b"));
}

TEST_CASE_METHOD(Show, "A camera draws into a texture that a sprite shows") {
  edit(R"({"command": "create", "as": "$feed", "kind": "cameratexture", "values": {"size": [2, 2]}},
          {"command": "create", "kind": "camera", "parent": "$level", "values": {"size": [2, 2], "position": [3, 1], "target": "$feed"}},
          {"command": "create", "kind": "sprite", "parent": "$level", "values": {"texture": "$feed", "position": [7, 3]}})");
  CHECK(seen() == "bbbbbbbb/bbbrrbbb/bbbrrbbb/bbbbbbbr");
}

TEST_CASE_METHOD(Show, "Particles follow from the time and the seed alone") {
  write("particles",
        "exposed speed = 100\nemit(rate: 2, lifetime: 1)\ndraw(position: travel(velocity: vector(speed, 0)).position)");
  CHECK(places(1.25) == std::vector<Vec2>{{75, 0}, {25, 0}});
  CHECK(places(0.25, {{"prewarm", 1}}) == places(1.25));
  CHECK(places(2.5, {{"timeScale", 0.5}}) == places(1.25));
  CHECK(places(100'000.25) == places(1.25));

  write("particles", "emit(rate: 50)\ndraw(position: in_circle(radius: 100))");
  CHECK(places(3).size() == 50);
  CHECK(places(3) == places(3));
  CHECK(places(3) != places(3, {{"seed", 1}}));
}

TEST_CASE_METHOD(Show, "Floors and boxes and circles stop particles") {
  const std::string falling =
      "emit(rate: 0, burst: 1, lifetime: 2)\ndraw(position: travel(velocity: [0, 100]).position)\n";
  for (const char* shape : {"stop_at_floor(y: 50, ", "stop_at_box(center: [0, 55], size: [10, 10], ",
                            "stop_at_circle(center: [0, 60], radius: 10, "}) {
    CAPTURE(shape);
    write("particles", falling + shape + "then: \"stay\")");
    CHECK(places(0.3) == std::vector<Vec2>{{0, 30}});
    CHECK(places(1.5) == std::vector<Vec2>{{0, 50}});
    write("particles", falling + shape + "then: \"vanish\")");
    CHECK(places(1.5).empty());
  }
}

TEST_CASE_METHOD(Show, "An emitter that a game turns off lets its particles live out and starts afresh") {
  write("particles", R"(emit(rate: 60, lifetime: 0.5)
draw(size: [2, 2], color: "#00ff00", dot: "square"))");
  edit(
      R"json({"command": "create", "as": "$source", "kind": "emitter", "parent": "$level", "values": {"particles": "$particles", "position": [1, 1]}},
          {"command": "write_graph", "as": "$switch", "text": "on start:\n  wait(seconds: 1)\n  self.emitting = false\n  wait(seconds: 1)\n  self.emitting = true"},
          {"command": "create", "kind": "behaviour", "parent": "$source", "values": {"graph": "$switch"}})json");
  for (const auto& [steps, first] : {std::pair{30, 'g'}, {45, 'g'}, {30, 'b'}, {30, 'g'}}) {
    step(steps);
    CHECK(seen().front() == first);
  }
}

TEST_CASE("Every effect of the library compiles and draws something and reads back as its own text") {
  std::size_t count = 0;
  for (const LibraryItem& item : library_items()) {
    if (!is_effect(*item.record)) continue;
    CAPTURE(item.record->title());
    ++count;
    value_of(art::compile(library_model(), *item.record));
    Specimen specimen;
    specimen.update(library_model(), *item.record);
    const auto image = specimen.portrait(192, {});
    REQUIRE(image != nullptr);
    CHECK(std::ranges::count(image->pixels, image->pixels.front()) < std::ssize(image->pixels) - 20);
    const std::string text = graphs::short_form(library_model(), runtime::nodes_for(*item.record), *item.record);
    Show show;
    show.write(item.record->kind_name(), text);
    const Record& copy = *show.model().find(show.id(fmt::format("${}", item.record->kind_name())));
    CHECK(graphs::short_form(show.model(), runtime::nodes_for(copy), copy) == text);
  }
  CHECK(count == 9);
}

}  // namespace
}  // namespace troupe::test
