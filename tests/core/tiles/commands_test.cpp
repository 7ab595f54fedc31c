#include "core/document/grid_json.hpp"
#include "core/tiles/brushes.hpp"
#include "core/tiles/problems.hpp"
#include "tests/core/tiles/mapper.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

TEST_CASE_METHOD(Mapper, "Rows paint and skip and erase cells and read back as they were written") {
  paint({"äää", "bbb"}, {{"ä", tile("1,0  d x")}, {"b", tile("0,0 + " + tile("2,0 alpha=9"))}}, {-17, -1});
  CHECK(grid().at({-17, -1}) == tile("1,0 x d"));
  CHECK(run(painting({" .", "."}, {}, {-17, -1})).change.label == R"(Erase 2 tiles on "Ground")");
  CHECK(rows() == "#.#/.aa");
  REQUIRE(undo());
  CHECK(rows() == "###/aaa");

  Grid many;
  for (int index = 0; index < 600; ++index) many.set({index % 30 - 9, index / 30}, std::to_string(index));
  CHECK(patch_of(read_rows(many, many.bounds()).value()).value().patch_to(many).written() == 0);
}

TEST_CASE_METHOD(Mapper, "Tiles are filled and moved onto themselves and copied to another layer") {
  paint({"###", "#.#", "###"}, {{"#", tile("0,0")}});
  run({{"command", "fill_tiles"}, {"id", layer.text()}, {"at", JsonArray{1, 1}}, {"tile", tile("1,0")}});
  JsonObject step{
      {"command", "move_tiles"}, {"id", layer.text()}, {"area", JsonArray{1, 1, 2, 2}}, {"at", JsonArray{2, 1}}};
  run(step);
  CHECK(rows() == "###./#.a#/#.##");
  const RecordId other = create("tilelayer", "Other", map);
  step["layer"] = other.text();
  step["copy"] = true;
  CHECK(run(step).change.label == R"(Copy 2 tiles to "Other")");
  CHECK(rows() == "###./#.a#/#.##");
  CHECK((*this)[other].grid->at({3, 1}) == tile("1,0"));
}

TEST_CASE_METHOD(Mapper, "Wrong painting gets a sentence that names the cause and changes nothing") {
  const std::string before = model().hash();
  const auto refusal = [&](std::string_view command, std::string arguments) {
    for (const auto& [word, id] : {std::pair("SET", tileset), {"MAP", map}}) {
      if (const std::size_t at = arguments.find(word); at != std::string::npos) arguments.replace(at, 3, id.text());
    }
    JsonObject step = json_of(arguments).as_object();
    step.emplace("id", layer.text());
    step["command"] = command;
    const auto planned = attempt(plan_of(step));
    return planned ? "" : planned.error().message;
  };
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"rows": ["..", ".x"]})", R"(Row 2 has "x" as character 2)"},
           {R"({"rows": ["a"], "legend": {"a": "SET:16,0"}})", "it has 16 columns and 16 rows"},
           {R"({"rows": ["a"], "legend": {"a": "SET"}})", "say which tile"},
           {R"({"rows": ["a"], "legend": {"a": "SET:0,0 q"}})", "cannot follow a tile"},
           {R"({"rows": ["a"], "legend": {"a": "MAP:0,0"}})", "is a tilemap, not a tileset"},
           {R"({"rows": ["a"], "legend": {"a": "$later:0,0"}})", "no earlier step"},
           {R"({"rows": ["a"], "legend": {"ab": ""}})", "single characters"},
           {R"({"rows": ["a"], "legend": {"a": 3}})", "TILESET:column,row"},
           {R"({"rows": [".."], "at": [16777215, 0]})", "too far out"},
           {R"({"rows": ["."], "at": [0.5, 0]})", "whole numbers"},
           {R"({"id": "MAP", "rows": ["."]})", "Name a tilelayer under it"},
           {R"({"area": [0, 0, 9000, 9000], "tile": ""})", "over the limit of 4194304"},
           {R"({"area": [1e9, 1e9, 1e9, 1e9], "tile": ""})", "too far out"},
           {R"({"area": [0, 0, 1, 1]})", R"(needs a "tile")"},
           {R"({"patch": {"$bytes": "AAAA"}})", "not a patch"},
           {"{}", R"(Give "rows")"}}) {
    CHECK_THAT(refusal("paint_tiles", arguments), ContainsSubstring(cause));
  }
  CHECK_THAT(refusal("fill_tiles", R"({"at": [5, 5], "tile": "", "area": [0, 0, 2, 2]})"),
             ContainsSubstring("outside"));
  CHECK_THAT(refusal("make_autotile", R"({"id": "SET", "layout": "blob", "at": [5, 0]})"), ContainsSubstring("16,0"));
  CHECK_THAT(refusal("make_autotile", R"({"id": "SET", "layout": "edges", "at": [-1, 0]})"), ContainsSubstring("-1,0"));
  CHECK(model().hash() == before);
}

TEST_CASE_METHOD(Mapper, "A patch is checked too but cells of a deleted tileset can still be moved") {
  paint({"a"}, {{"a", tile("0,0")}});
  remove(tileset);
  const auto send = [&](const std::string& value) {
    const Cell cell{4, 4};
    return attempt(plan_of({{"command", "paint_tiles"},
                            {"id", layer.text()},
                            {"patch", patch_json(patch_of(std::span(&cell, 1), value))}}));
  };
  CHECK(send(tile("0,0")));
  CHECK_THAT(send(tile("1,0")).error().message, ContainsSubstring("is deleted"));
  CHECK(tile_problems(model(), (*this)[layer]) == Texts{"has 2 cells of a tileset that is deleted"});
}

TEST_CASE_METHOD(Mapper, "Problems name the cells and animations that show nothing") {
  const RecordId terrain = autotile("edges");
  const RecordId bare = create("terrain", "Bare", create("terrainset", "Unmarked", tileset));
  paint({"abcc"}, {{"a", tile("15,0")}, {"b", terrain.text()}, {"c", bare.text()}});
  set(tileset, "tile/0,0/animation", json_of(R"([{"tile": "15,0", "ms": 50}])"));
  CHECK(tile_problems(model(), (*this)[tileset]).empty());
  CHECK(tile_problems(model(), *(*this)[terrain].parent).empty());
  set(texture, "size", JsonArray{64, 64});
  remove(terrain);
  Draft draft = document.draft();
  draft.paint(*draft.model().find(layer), patch_of(TileRows{{0, 1}, {"?"}, {{"?", "a:b c"}}}).value());
  CHECK(tile_problems(draft.model(), *draft.model().find(layer)) ==
        Texts{"has 1 cell of a terrain that is deleted", R"(has 2 cells of the terrain "Bare", which no tile shows)",
              "has 1 cell that cannot be read", R"(has 1 cell with a tile that "Tiles" does not have)"});
  CHECK(tile_problems(draft.model(), *draft.model().find(tileset)) ==
        Texts{"has 1 animation with a frame that is none of its tiles"});
}

TEST_CASE_METHOD(Mapper, "Tiles keep their pictures when the tileset's image is replaced by a wider one") {
  set(texture, "size", JsonArray{55, 37});
  set(tileset, "margin", 1);
  set(tileset, "spacing", 2);
  const auto narrow = tilesets.find(model(), tileset);
  CHECK(narrow->tiles().size() == 6);
  CHECK(narrow->picture({2, 1}).area == Box{{37, 19}, {53, 35}});
  set(layer, "name", "Floor");
  create("texture", "Other");
  CHECK_FALSE(tilesets.refresh(model()));
  set(texture, "size", JsonArray{109, 37});
  CHECK(tilesets.refresh(model()));
  CHECK(tilesets.find(model(), tileset)->columns == 6);
  CHECK(tilesets.find(model(), tileset)->picture({2, 1}) == narrow->picture({2, 1}));
}

TEST_CASE_METHOD(Mapper, "A collection's tiles have their own pictures and animations and properties") {
  const RecordId frame = create("frame", "Tree", texture);
  set(frame, "size", JsonArray{20, 50});
  set(tileset, "texture", nullptr);
  set(tileset, "tile/7,0/texture", Json(frame.text()));
  set(tileset, "tile/7,0/property/wood", 3);
  set(tileset, "tile/7,0/animation", json_of(R"([{"tile": "1,0", "ms": 1000}, {"tile": "2,0", "ms": 50}])"));
  const Tileset read = Tileset::read(model(), (*this)[tileset]);
  CHECK(read.tiles() == std::vector<TileId>{{7, 0}});
  CHECK(read.picture({7, 0}).size == Vec2{20, 50});
  CHECK(read.data({7, 0}).properties.at("wood") == 3.0);
  CHECK(read.shown_at({7, 0}, 1000) == TileId{2, 0});
  CHECK(read.shown_at({7, 0}, 1050) == TileId{1, 0});
}

}  // namespace
}  // namespace troupe::test
