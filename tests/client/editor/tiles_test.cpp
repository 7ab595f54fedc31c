#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/bytes.hpp"
#include "core/document/grid_json.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/property.hpp"
#include "core/tiles/tile.hpp"
#include "tests/client/editor/editor.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr Color color_of_tile(int column, int row) {
  return {static_cast<std::uint8_t>(40 + 60 * column), static_cast<std::uint8_t>(40 + 60 * row), 200, 255};
}

/// Adds the texture "Sheet": four by four tiles of 32 pixels, each of one colour.
struct TileStudio : Studio {
  TileStudio() {
    Image image = Image::filled(128, 128);
    for (int y = 0; y < 128; ++y) {
      for (int x = 0; x < 128; ++x) image.at(x, y) = color_of_tile(x / 32, y / 32);
    }
    const Bytes file = encode_png(image).value();
    const std::string hash = sha256(file);
    server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", project, hash), server.admin_token(), file);
    edit(fmt::format(R"({{"command": "create", "as": "$sheet", "kind": "texture", "name": "Sheet",
                         "values": {{"file": "{}", "size": [128, 128]}}}})",
                     hash));
  }

  /// Aliases from earlier edits may be used.
  void edit(std::string steps) {
    for (const auto& [alias, id] : ids.as_object()) {
      for (std::size_t at = 0; (at = steps.find(alias)) != steps.npos;) steps.replace(at, alias.size(), id.as_string());
    }
    const Json made = server.edit(project, server.admin_token(), parse_json(R"({"steps": [)" + steps + "]}").value());
    for (const auto& [alias, id] : made.as_object()) ids.as_object()[alias] = id;
  }

  /// The tileset "Tiles" with the 16-edge terrain "Path", and the layer "Ground" with cell 0,0 at the scene's 0,160.
  void add_map() {
    edit(R"({"command": "create", "as": "$tiles", "kind": "tileset", "name": "Tiles",
             "values": {"texture": "$sheet", "tileSize": [32, 32], "tile/3,0/probability": 0, "tile/0,0/solid": true}},
            {"command": "make_autotile", "as": "$path", "id": "$tiles", "at": [0, 0], "layout": "edges", "name": "Path"},
            {"command": "create", "as": "$map", "kind": "tilemap", "name": "Map", "parent": "$level",
             "values": {"cellSize": [32, 32], "position": [0, 160]}},
            {"command": "create", "as": "$ground", "kind": "tilelayer", "name": "Ground", "parent": "$map"})");
  }

  Json named(std::string_view name) {
    for (const auto& [id, values] : server.records(project)) {
      if (text_at(values, "name") == name) return canonical(values);
    }
    return nullptr;
  }

  Grid cells(std::string_view layer = "Ground") { return cells_from_json(array_at(named(layer), "cells")); }

  /// The stored cells from 0,0 on, with "/" between rows: tiles as a to p, in upper case if turned, a terrain as "~".
  std::string rows(std::string_view layer = "Ground") {
    const Grid grid = cells(layer);
    const CellBox box = grid.bounds();
    std::string text;
    for (int y = 0; y <= box.max.y; ++y) {
      if (y > 0) text += '/';
      for (int x = 0; x <= box.max.x; ++x) {
        const TileStack stack = parse_tiles(grid.at({x, y})).value();
        const Tile tile = stack.empty() ? Tile{} : stack[0];
        const char first = tile.flip_x || tile.flip_y || tile.flip_diagonal ? 'A' : 'a';
        text += tile.id ? static_cast<char>(first + tile.id->column + 4 * tile.id->row) : tile.source ? '~' : '.';
      }
    }
    return text;
  }
};

Vec2 middle_of(int x, int y) { return {x * 32.0 + 16, y * 32.0 + 176}; }

/// Script lines in which `[x,y]` stands for the middle of that cell.
std::string on_cells(std::string lines) {
  for (std::size_t at = 0; (at = lines.find('[')) != lines.npos;) {
    const Vec2 point = middle_of(lines[at + 1] - '0', lines[at + 3] - '0');
    lines.replace(at, 5, fmt::format("@{},{}", point.x, point.y));
  }
  return lines;
}

Color color_at(Editor& editor, Vec2 point) {
  const Json view = editor.play().at("view");
  return editor.pixel((point - *as_vec2(&view.at("center"))) * number_at(view, "zoom") +
                      editor.widget("Scene view").center());
}

std::string last_message(const Json& report) { return std::string(array_at(report, "log").back().as_string()); }

TEST_CASE_METHOD(TileStudio, "Each tile tool paints what it shows as one undo step") {
  add_map();
  const auto ann = join("ann");
  const auto after = [&](std::string lines) {
    ann->play(on_cells(std::move(lines)) + "\nwait saved");
    return rows();
  };
  const auto undone = [&](std::string lines) {
    std::string painted = after(std::move(lines));
    ann->play("key ctrl+z\nwait saved");
    return painted;
  };
  ann->play("key b\nwait on:Brush\nclick palette:1,0");
  CHECK(undone("drag [0,0] [3,0] 1") == "bbbb");
  CHECK(rows().empty());
  CHECK(after("move [0,0]\ndown\nmove [3,0]\nkey escape\nup").empty());
  CHECK(after("click [0,0]\nhold shift\nclick [2,2]\nrelease shift") == "b../.b./..b");
  CHECK(text_of(ann->play("wait cell:2,2"), "undo") == R"(Paint "Ground")");
  CHECK(after("key e\nclick [1,1]") == "b../.../..b");
  CHECK(after("hold shift\ndrag [0,0] [2,2]\nrelease shift").empty());

  INFO("stamps");
  ann->play(on_cells("drag palette:0,0 palette:1,1\nmove [1,1]"));
  CHECK(color_at(*ann, middle_of(0, 0)) != color_at(*ann, middle_of(0, 3)));
  ann->picture("tile-ghost");
  CHECK(undone("click [1,1]") == "ab/ef");
  CHECK(undone("key x\nclick [1,1]") == "BA/FE");
  CHECK(undone("key x\nkey z\nclick [1,1]") == "EA/FB");
  CHECK(undone("key shift+z\nkey l\ndrag [1,1] [5,1]") == "ababab/efefef");
  CHECK(undone("key p\ndrag [2,2] [0,0]") == "aba/efe/aba");
  CHECK(undone("drag palette:2,0 palette:3,0\nkey d\ndrag [0,0] [5,0]\nkey d") == "cccccc");
  CHECK(undone("click palette:0,0\nhold ctrl\nclick palette:2,0\nrelease ctrl\nkey b\nclick [1,0]") == "a.c");

  INFO("fill and pick");
  after("click palette:0,0\nkey p\ndrag [0,0] [3,2]\nkey e\ndrag [1,1] [2,1]");
  CHECK(after("click palette:1,0\nkey f\nclick [1,1]") == "aaaa/abba/aaaa");
  CHECK(undone("move [0,0]\ndown right\nup right\nclick [1,1]") == "aaaa/aaaa/aaaa");
  CHECK(undone("key b\nmove [0,1]\ndown right\nmove [1,1]\nup right\nclick [5,0]") == "aaaaab/abba../aaaa..");
  CHECK(undone("key i\nclick [1,1]\nclick [0,0]") == "baaa/abba/aaaa");
  CHECK(undone("key t\nwait \"on:Terrain brush\"\ndrag [4,0] [5,1] 1").contains("~~"));

  INFO("the selection");
  CHECK(undone("key w\nclick [1,1]\nkey delete") == "aaaa/a..a/aaaa");
  ann->play(on_cells("key r\ndrag [0,1] [1,1]"));
  CHECK(undone("key x") == "aaaa/BAba/aaaa");
  CHECK(undone("click palette:2,0\nkey p\ndrag [0,0] [3,2]") == "aaaa/ccba/aaaa");
  CHECK(after("key r\ndrag [0,1] [4,0]") == "aaaaab/..ba../aaaa..");
  CHECK(after("hold alt\ndrag [4,0] [4,1]\nrelease alt") == "aaaaab/..baab/aaaa..");
  ann->picture("tile-selection");
  CHECK(after("key ctrl+x\nkey ctrl+v\nclick [1,1]") == "aaaaab/abba../aaaa..");
  CHECK(undone("key ctrl+a\nkey delete").empty());
  CHECK(after("key delete") == "aaaaab/abba../aaaa..");

  INFO("solid outlines");
  const Vec2 left_side = middle_of(0, 1) - Vec2{16, 0};
  const Color plain = color_at(*ann, left_side);
  ann->play("key ctrl+k\ntype \"solid tiles\"\nkey enter");
  CHECK(color_at(*ann, left_side) != plain);
  ann->picture("tile-solids");

  INFO("layers that cannot be painted, and the way out");
  const std::string before = rows();
  CHECK_THAT(last_message(ann->play(on_cells("key b\nkey ctrl+l\nclick [7,0]"))), ContainsSubstring("is locked"));
  CHECK_THAT(last_message(ann->play(on_cells("key ctrl+z\nkey ctrl+h\nclick [7,0]"))), ContainsSubstring("is hidden"));
  CHECK(after("key ctrl+z") == before);
  CHECK(text_of(ann->play("key v\nclick @100,100"), "selection") == R"(["Red"])");
  CHECK_FALSE(ann->widget("Position X").empty());
  CHECK(text_of(ann->play("click \"Paint tiles\""), "selection") == R"(["Ground"])");
  CHECK_FALSE(ann->widget("palette:0,0").empty());
  CHECK(text_of(ann->play("key escape"), "selection") == "[]");

  INFO("other grids");
  for (const std::string_view orientation : {"isometric", "staggered", "hexagonal"}) {
    set("$map", {{"orientation", orientation}, {"cellSize", to_json({64, 32})}, {"hexSide", 16}});
    REQUIRE(eventually([&] { return text_of(ann->record("Map"), "orientation") == orientation; }));
    ann->play("key b\nclick palette:3,3\nclick @32,176\nwait cell:0,0\nwait saved");
    CHECK(rows().starts_with("pa"));
    ann->picture(fmt::format("tile-{}", orientation));
    ann->play("key ctrl+z\nwait saved");
  }
}

TEST_CASE_METHOD(TileStudio, "Lines and rectangles and fills and moves follow the cells of every other grid") {
  add_map();
  const auto ann = join("ann");
  for (const std::string_view orientation : {"isometric", "staggered", "hexagonal"}) {
    INFO(orientation);
    set("$map", {{"orientation", orientation}, {"cellSize", to_json({64, 32})}, {"hexSide", 16}});
    REQUIRE(eventually([&] { return text_of(ann->record("Map"), "orientation") == orientation; }));
    const auto at = [&](int x, int y) {
      if (orientation == "isometric") return fmt::format("@{},{}", 32 + 32 * (x - y), 176 + 16 * (x + y));
      return fmt::format("@{},{}", 32 + 64 * x + 32 * (y % 2), 176 + (orientation == "staggered" ? 16 : 24) * y);
    };
    ann->play(fmt::format("key b\nclick palette:0,0\nkey p\ndrag {} {} 1\nclick palette:1,0\nkey f\nclick {}", at(0, 0),
                          at(2, 2), at(1, 1)));
    ann->play(fmt::format("click palette:2,0\nkey l\ndrag {} {} 1\nkey e\nclick {}\nkey r\nclick {}\ndrag {} {} 1",
                          at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(0, 0), at(3, 2)));
    ann->play("wait saved");
    CHECK(rows() == ".cb./b.b./bbbc");
    ann->play("key ctrl+a\nkey delete\nwait saved");
  }
}

TEST_CASE_METHOD(TileStudio, "The palette takes up the tileset of each scene unless another is brought along") {
  add_map();
  edit(R"({"command": "paint_tiles", "id": "$ground", "area": [0, 0, 1, 1], "tile": "$tiles:0,0"},
          {"command": "create", "as": "$large", "kind": "tileset", "name": "Large",
           "values": {"texture": "$sheet", "tileSize": [64, 64]}},
          {"command": "create", "as": "$cave", "kind": "scene", "name": "Cave"},
          {"command": "create", "as": "$rock", "kind": "tilemap", "parent": "$cave", "values": {"cellSize": [64, 64]}},
          {"command": "create", "as": "$walls", "kind": "tilelayer", "name": "Walls", "parent": "$rock"},
          {"command": "paint_tiles", "id": "$walls", "area": [0, 0, 1, 1], "tile": "$large:0,0"})");
  const auto ann = join("ann");
  const auto shows_large = [&](std::string_view lines) {
    ann->play(fmt::format("{}\nwait palette:1,1", lines));
    return ann->widget("palette:3,3").empty();
  };
  CHECK_FALSE(shows_large("key b"));
  CHECK(shows_large("double-click asset:Cave\nkey b"));
  CHECK_FALSE(shows_large("click document:Level"));
  CHECK(shows_large("click Tileset\nclick Large"));
  CHECK(shows_large("click document:Cave\nkey b"));
  CHECK_FALSE(shows_large("double-click asset:Tiles\nclick Paint"));
  CHECK(text_of(ann->play(), "tab") == "Cave");
}

TEST_CASE_METHOD(TileStudio, "Others see a stroke while it is drawn and an undo leaves their paint") {
  add_map();
  const auto ann = join("ann");
  const auto bea = join("bea");
  const auto shows = [&](int x, int y, Color color) {
    return eventually([&] { return color_at(*bea, middle_of(x, y)) == color; });
  };
  ann->play(on_cells("key b\nclick palette:1,0\nmove [0,0]\ndown\nmove [4,0] 2"));
  CHECK(shows(1, 0, color_of_tile(1, 0)));
  CHECK(rows().empty());
  bea->picture("tile-stroke-in-flight");
  ann->play("up");
  CHECK(color_at(*bea, middle_of(1, 0)) == color_of_tile(1, 0));
  ann->play("wait saved");
  REQUIRE(eventually([&] { return bea->play().at("hash") == ann->play().at("hash"); }));

  bea->play(on_cells("key b\nclick palette:2,0\ndrag [2,0] [2,1]\nwait saved"));
  REQUIRE(eventually([&] { return bea->play().at("hash") == ann->play().at("hash"); }));
  ann->play("key ctrl+z\nwait saved");
  CHECK(rows() == "..c/..c");

  INFO("a stroke of 22,500 random cells, which presence cannot hold");
  set("$map", {{"cellSize", to_json({1, 1})}});
  REQUIRE(eventually([&] { return text_of(ann->record("Map"), "cellSize") == "[1,1]"; }));
  const Vec2 near_pointer{135, 295};
  const Color bare = color_at(*bea, near_pointer);
  ann->play("drag palette:0,0 palette:2,3\nkey d\nkey p\nmove @0,160\ndown\nmove @150,310");
  CHECK(eventually([&] { return color_at(*bea, near_pointer) != bare; }));
  ann->play("key escape\nup");
  CHECK(eventually([&] { return color_at(*bea, near_pointer) == bare; }));

  INFO("a viewer");
  server.add_member(project, "bea", "viewer");
  REQUIRE(eventually([&] { return bea->widget("on:Brush").empty(); }));
  bea->play(on_cells("key b\nclick palette:0,0\ndrag [5,0] [6,0]"));
  CHECK(cells().filled() == 2);
}

TEST_CASE_METHOD(TileStudio, "A tileset is made from a texture and described in its tab and painted with") {
  const auto ann = join("ann");
  const auto key_after = [&](std::string_view lines, std::string_view key, std::string_view record = "Sheet tiles") {
    ann->play(fmt::format("{}\nwait saved", lines));
    return text_of(named(record), key);
  };
  ann->play("click tab:Palette\nwait loaded");
  ann->picture("palette-empty");
  CHECK(key_after("click \"New tileset\"\nclick \"From Sheet\"\nwait tile:3,3", "tileSize") == "[32,32]");
  CHECK(key_after("click Spacing\ntype 2\nkey enter", "spacing") == "2");
  CHECK(ann->widget("tile:3,3").empty());
  ann->picture("tileset-cut");
  ann->play("key ctrl+z");

  CHECK(key_after("drag tile:0,0 tile:1,0\nclick Solid", "tile/1,0/solid") == "true");
  CHECK(key_after("click \"One-way side\"\nclick Top", "tile/0,0/oneWay") == "top");
  CHECK(key_after("click tile:2,0\nclick Surface\ntype ice\nkey enter", "tile/2,0/surface") == "ice");
  CHECK(key_after("click Probability\ntype 0.25\nkey enter", "tile/2,0/probability") == "0.25");
  CHECK(key_after("click \"Add a property\"\ntype damage\nclick Number", "tile/2,0/property/damage") == "0");
  ann->picture("tileset-tiles");

  INFO("collision");
  ann->play("click tab:Collision\nclick tile:0,0\nwait \"Tile picture\"");
  const Box picture = ann->widget("Tile picture");
  const auto at = [&](double x, double y) {
    const Vec2 pixel = picture.min + Vec2{x, y} * picture.size() / 32;
    return fmt::format("{:.0f},{:.0f}", pixel.x, pixel.y);
  };
  const auto shapes_after = [&](const std::string& lines) { return key_after(lines, "tile/0,0/collision"); };
  CHECK(shapes_after(fmt::format("drag {} {}", at(0, 16), at(32, 32))) ==
        R"([{"position":[0,16],"shape":"rectangle","size":[32,16]}])");
  CHECK(text_of(named("Sheet tiles"), "tile/0,0/solid") == "none");
  CHECK_THAT(shapes_after(fmt::format("drag {} {}", at(0, 16), at(8, 20))), ContainsSubstring("[24,12]"));
  CHECK_THAT(shapes_after(fmt::format("key e\ndrag {} {}", at(2, 2), at(12, 10))), ContainsSubstring("ellipse"));
  CHECK_THAT(
      shapes_after(fmt::format("key p\nclick {0}\nclick {1}\nclick {2}\nclick {0}", at(16, 2), at(30, 2), at(30, 14))),
      ContainsSubstring("[[16,2],[30,2],[30,14]]"));
  ann->picture("tileset-collision");
  CHECK_THAT(shapes_after(fmt::format("click {}\nkey delete", at(7, 6))), !ContainsSubstring("ellipse"));
  CHECK_THAT(shapes_after("click \"Trace each selected tile's picture\""), ContainsSubstring("[32,32]"));

  INFO("animation");
  const auto frames_after = [&](std::string_view lines) { return key_after(lines, "tile/0,1/animation"); };
  CHECK(frames_after("click tab:Animation\ndrag tile:0,1 tile:1,1\nclick \"Animate them\"\nwait showing:1,1") ==
        R"([{"ms":100,"tile":"0,1"},{"ms":100,"tile":"1,1"}])");
  ann->play("click \"Add frames\"\nclick tile:3,3\nclick Done\nclick \"Frame 3\"\ntype 250\nkey enter");
  ann->picture("tileset-animation");
  CHECK(frames_after("click \"Show earlier 3\"\nclick \"Remove frame 1\"") ==
        R"([{"ms":250,"tile":"3,3"},{"ms":100,"tile":"1,1"}])");

  INFO("terrains");
  ann->play("click tab:Terrains\nclick \"Add a terrain set\"\nclick Corners\nwait marks:Terrain");
  const Box tile = ann->widget("tile:1,2");
  const auto in_tile = [&](double x) {
    return fmt::format("{:.0f},{:.0f}", tile.min.x + x * tile.size().x, tile.min.y + tile.size().y / 4);
  };
  const auto marks_after = [&](const std::string& lines) {
    key_after(lines, "name");
    std::string marks;
    for (const Json& id : array_at(named("Terrain set"), "tile/1,2/terrains")) marks += id.is_string() ? 'x' : '.';
    return marks;
  };
  CHECK(marks_after(fmt::format("drag {} {} 1", in_tile(0.25), in_tile(1.25))) == ".x.....x");
  CHECK(marks_after("click " + in_tile(0.25)) == ".x......");
  ann->play("key escape\nclick \"Make an autotile\"\nclick \"16-edge, 4 × 4\"\nwait marks:Autotile");
  ann->picture("tileset-terrains");

  INFO("on to painting");
  CHECK(key_after("click Paint\nwait \"on:Terrain brush\"", "cellSize", "Tilemap") == "[32,32]");
  ann->play("drag @16,16 @80,16\nclick \"New tile layer\"\nclick palette:2,2\nclick @16,16\nwait saved");
  CHECK(rows("Layer") == "~~~");
  CHECK(rows("Layer 2") == "k");
  ann->picture("palette");

  INFO("a collection, dropped on the scene");
  ann->play(
      "click \"New tileset\"\nclick \"Add tile collection\"\nwait \"Tileset view\"\ndrag asset:Sheet \"Tileset view\"");
  CHECK(key_after("click \"Add textures\"\nclick Sheet\nkey escape\nwait tile:1,0", "tile/1,0/texture", "Collection") ==
        ids.at("$sheet").as_string());
  CHECK(key_after("click tile:0,0\nkey delete", "tile/0,0/texture", "Collection") == "none");
  ann->picture("tileset-collection");
  ann->play("click document:Level\ndrag asset:Collection @200,200\nwait palette:1,0\nclick @210,210\nwait saved");
  CHECK(text_of(named("Tilemap 2"), "position") == "[192,192]");
  CHECK(text_of(ann->play(), "undo") == R"(Paint "Layer")");
  CHECK(key_after("drag palette:1,0 @100,200", "tile", "Tile") == "1,0");
}

}  // namespace
}  // namespace troupe::test
