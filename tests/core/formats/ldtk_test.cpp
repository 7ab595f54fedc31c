#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/art/pixels/blend.hpp"
#include "core/base/files.hpp"
#include "core/commands/validate.hpp"
#include "core/document/prefab.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/render/picture.hpp"
#include "core/scene/pictures.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/tiles/layout.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/formats/mutations.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Two levels of 8 x 4 pixels on a grid of 2. The tiles are red, green, blue, and half a white one.
constexpr std::string_view small_project = R"({"jsonVersion": "1.5.3", "defaultGridSize": 2, "worldLayout": "Free",
"defs": {
 "tilesets": [{"uid": 1, "identifier": "Art", "relPath": "art\\TILES.png", "pxWid": 7, "pxHei": 2, "__cWid": 4,
               "tileGridSize": 2, "enumTags": [{"enumValueId": "Hot", "tileIds": [0, 2]}, {"enumValueId": "Wet", "tileIds": [2]}],
               "customData": [{"tileId": 1, "data": "grass"}]}],
 "layers": [{"uid": 10, "identifier": "Things"}, {"uid": 11, "identifier": "Ground", "gridSize": 2},
            {"uid": 12, "identifier": "Walls", "gridSize": 4, "intGridValuesGroups": [{"uid": 1, "identifier": "hard"}],
             "intGridValues": [{"value": 20, "identifier": "rock", "color": "#102030", "groupUid": 1},
                               {"value": 1, "color": "#405060"}]}],
 "entities": [{"uid": 20, "identifier": "Door", "width": 2, "height": 2, "pivotX": 0.5, "pivotY": 1, "color": "#ff00ff",
               "renderMode": "Rectangle", "tags": ["gate"], "fieldDefs": [
                {"identifier": "life", "__type": "Int", "defaultOverride": {"id": "V_Int", "params": [3]}},
                {"identifier": "glow", "__type": "Color", "defaultOverride": {"id": "V_Int", "params": [255]}},
                {"identifier": "to", "__type": "EntityRef", "canBeNull": true}]}]},
"levels": [
 {"uid": 0, "iid": "one", "identifier": "One", "pxWid": 8, "pxHei": 4, "worldX": -8, "worldY": 16, "worldDepth": 1,
  "__bgColor": "#112233", "__neighbours": [{"levelIid": "two", "dir": "e"}],
  "fieldInstances": [{"__identifier": "music", "__type": "FilePath", "__value": "a.ogg"}], "layerInstances": [
   {"__identifier": "Things", "__type": "Entities", "layerDefUid": 10, "__gridSize": 2, "entityInstances": [
    {"defUid": 20, "iid": "a", "px": [3, 4], "width": 2, "height": 4, "fieldInstances": [
     {"__identifier": "life", "__type": "Int", "__value": 3},
     {"__identifier": "glow", "__type": "Color", "__value": "#FFEE00"},
     {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "b"}},
     {"__identifier": "all", "__type": "Array<EntityRef>", "__value": [{"entityIid": "b"}, null]},
     {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}]},
     {"__identifier": "home", "__type": "Point", "__value": {"cx": 3, "cy": 0}},
     {"__identifier": "speed", "__type": "Float", "__value": null},
     {"__identifier": "ammo", "__type": "Int", "__value": 7},
     {"__identifier": "key", "__type": "LocalEnum.Item", "__value": "Gold"},
     {"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 2, "y": 0, "w": 4, "h": 2}}]}]},
   {"__identifier": "Ground", "__type": "Tiles", "layerDefUid": 11, "__gridSize": 2, "__tilesetDefUid": 1, "gridTiles": [
    {"px": [0, 0], "src": [0, 0]}, {"px": [0, 0], "src": [4, 0], "a": 0.2}, {"px": [0, 0], "src": [6, 0], "f": 1}]},
   {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 12, "__gridSize": 4, "__cWid": 2, "__cHei": 1,
    "intGridCsv": [0, 20]}]},
 {"uid": 1, "iid": "two", "identifier": "Two", "pxWid": 8, "pxHei": 4, "layerInstances": [
   {"__identifier": "Far things", "__type": "Entities", "layerDefUid": 10, "__gridSize": 2, "entityInstances": [
    {"defUid": 20, "iid": "b", "px": [1, 2], "__tile": {"tilesetUid": 1, "x": 2, "y": 0, "w": 2, "h": 2}}]}]}]})";

Json json(std::string_view text) { return value_of(parse_json(text)); }

std::string problems_in(Imported& imported) {
  std::string all;
  for (const Problem& problem :
       validate(imported.model(), [&](std::string_view hash) { return imported.files.contains(std::string(hash)); }))
    all += problem.message + '\n';
  return all;
}

const Record& only_child(const Record& parent) {
  REQUIRE(parent.children.size() == 1);
  return **parent.children.begin();
}

/// The object that an entity's instance shows, with its overrides.
JsonObject shown_by(Imported& imported, const Record& instance) {
  return expand(imported.model(), instance).objects.at(0).record.values;
}

/// Rows of the first level, with a letter for each pure colour, "." for clear and "?" for anything else.
std::string sketch(Imported& imported, std::vector<std::string> hidden = {"Things", "Walls"}) {
  const Image image = value_of(render_picture(
      imported.model(), {imported.scene().id, Box{{0, 0}, {8, 4}}, std::move(hidden), true}, imported.images()));
  const std::array colors{red, green, blue, white};
  std::string rows;
  for (const auto& [index, color] : std::views::enumerate(image.pixels)) {
    if (index > 0 && index % image.width == 0) rows += ' ';
    rows += color.a == 0 ? '.' : "rgbw?"[std::ranges::find(colors, color) - colors.begin()];
  }
  return rows;
}

struct Project {
  Project() {
    const Image art{7, 2, {red, red, green, green, blue, blue, white, red, red, green, green, blue, blue, white}};
    REQUIRE(write_file(folder / "art/tiles.png", value_of(encode_png(art))));
  }
  /// Sets keys of the object at a JSON pointer.
  void set(std::string_view pointer, std::string_view keys) {
    const Json given = json(keys);
    for (const auto& [key, value] : given.as_object()) content.at_pointer(pointer).as_object()[key] = value;
  }
  std::filesystem::path save() const {
    REQUIRE(write_file(folder / "game.ldtk", to_text(content)));
    return folder / "game.ldtk";
  }
  std::string refusal() const { return error_of(read_import(save(), ImportTarget{})); }

  static constexpr std::string_view ground = "/levels/0/layerInstances/1";
  static constexpr std::string_view walls = "/levels/0/layerInstances/2";
  TemporaryFolder folder;
  Json content = json(small_project);
};

/// The tiles of a level as its file lists them, drawn one after the other.
Image drawn_tile_by_tile(const Json& level, const std::filesystem::path& folder,
                         std::map<std::string, Image>& atlases) {
  const auto whole = [](const Json& number) { return number.to_number<int>(); };
  Image image = Image::filled(whole(level.at("pxWid")), whole(level.at("pxHei")));
  for (const Json& layer : array_at(level, "layerInstances") | std::views::reverse) {
    const std::string name(text_at(layer, "__tilesetRelPath"));
    if (name.empty() || !flag_at(layer, "visible")) continue;
    if (!atlases.contains(name)) {
      const Bytes bytes = value_of(read_file(folder / name));
      atlases[name] = value_of(aseprite::is_native(bytes) ? aseprite::read_image(bytes) : decode_image(bytes));
    }
    const Image& atlas = atlases[name];
    const int side = whole(layer.at("__gridSize"));
    for (const Json& tile : array_at(layer, text_at(layer, "__type") == "Tiles" ? "gridTiles" : "autoLayerTiles")) {
      const int flips = whole(tile.at("f"));
      const int left = whole(tile.at("px").at(0)) + whole(layer.at("__pxTotalOffsetX"));
      const int top = whole(tile.at("px").at(1)) + whole(layer.at("__pxTotalOffsetY"));
      const Image art = atlas.cropped(whole(tile.at("src").at(0)), whole(tile.at("src").at(1)), side, side);
      const auto opacity =
          static_cast<std::uint8_t>(std::lround(255 * number_at(tile, "a", 1) * number_at(layer, "__opacity")));
      for (int y = std::max(0, -top); y < std::min(side, image.height - top); ++y) {
        for (int x = std::max(0, -left); x < std::min(side, image.width - left); ++x) {
          const Color color = art.at((flips & 1) != 0 ? side - 1 - x : x, (flips & 2) != 0 ? side - 1 - y : y);
          Color& pixel = image.at(left + x, top + y);
          pixel = art::blended(pixel, color, opacity, art::Blend::normal);
        }
      }
    }
  }
  return image;
}

TEST_CASE("Every LDtk sample gives its counts and a valid project that a second import leaves alone") {
  const Json all = json(value_of(read_file(sample("expected.json"))));
  for (const auto& [name, expected] : all.as_object()) {
    if (text_at(expected, "format") != "ldtk") continue;
    INFO(std::string(name));
    Imported imported(sample(std::string(name)));
    CHECK(static_cast<double>(imported.import.tiles) == number_at(expected, "tiles"));
    CHECK(static_cast<double>(imported.import.objects) == number_at(expected, "objects"));
    CHECK(static_cast<double>(imported.import.scenes.size()) == number_at(expected, "levels"));
    CHECK(problems_in(imported).empty());
    CHECK(imported.again(sample(std::string(name))).empty());
  }
}

TEST_CASE("The levels of the LDtk samples look as their tiles do when drawn in the file's order") {
  for (const std::string name :
       {"world-free/WorldMap_Free_layout", "world-free-0.9.3/WorldMap_Free_layout",
        "platformer/Typical_2D_platformer_example", "top-down/Typical_TopDown_example", "entities/Entities"}) {
    const std::filesystem::path path = sample("ldtk/" + name + ".ldtk");
    const Json project = json(value_of(read_file(path)));
    Imported imported(path);
    std::map<std::string, Image> atlases;
    for (const auto& [level, scene] :
         std::views::zip(array_at(project, "levels"), imported.import.scenes) | std::views::take(2)) {
      INFO(name << ' ' << scene.name);
      const Image wanted = drawn_tile_by_tile(level, path.parent_path(), atlases);
      const Box area{{}, {number_at(level, "pxWid"), number_at(level, "pxHei")}};
      const PictureRequest request{scene.id, area, {"Entities", "GameEntities", "Triggerables"}, true};
      CHECK(agreement(value_of(render_picture(imported.model(), request, imported.images())), wanted, 3) > 0.9999);
    }
  }
}

TEST_CASE_METHOD(Project, "Several LDtk tiles in one cell are all drawn in order") {
  Imported imported(save());
  CHECK(imported.import.tiles == 3);
  CHECK(imported.import.warnings.empty());
  CHECK(problems_in(imported).empty());
  CHECK(value_of(parse_tiles(imported.object("Ground").grid->at({0, 0}))).size() == 3);
  const PictureRequest request{imported.scene().id, Box{{0, 0}, {2, 1}}, {"Things"}, true};
  const Image drawn = value_of(render_picture(imported.model(), request, imported.images()));
  CHECK(difference(drawn.at(0, 0), {204, 0, 51}) <= 1);
  CHECK(drawn.at(1, 0) == white);
}

TEST_CASE_METHOD(Project, "An LDtk tile that hangs over a later cell stays on top of it") {
  set(ground, R"({"__pxTotalOffsetX": 1, "gridTiles": [
    {"px": [2, 0], "src": [0, 0]}, {"px": [2, 2], "src": [2, 0]}, {"px": [1, 0], "src": [4, 0]},
    {"px": [3, 0], "src": [2, 0]}, {"px": [2, -1], "t": 0}]})");
  Imported imported(save());
  CHECK(sketch(imported) == "..brrg.. ..bbgg.. ...gg... ...gg...");
}

TEST_CASE_METHOD(Project, "An LDtk tile of another size than its cell is set by the layer's pivot") {
  set(ground, R"({"__gridSize": 4, "gridTiles": [{"px": [4, 0], "src": [2, 0]}]})");
  Imported corner(save());
  CHECK(sketch(corner) == "....gg.. ....gg.. ........ ........");
  set("/defs/layers/1", R"({"tilePivotX": 0.5, "tilePivotY": 1})");
  Imported standing(save());
  CHECK(sketch(standing) == "........ ........ .....gg. .....gg.");
}

TEST_CASE_METHOD(Project, "IntGrid values are tiles of plain colours that carry their value and name and group") {
  Imported imported(save());
  const Record& layer = imported.object("Walls");
  CHECK(Layout::of(layer).cell_size == Vec2{4, 4});
  CHECK(Layout::of(imported.object("Ground")).cell_size == Vec2{2, 2});
  CHECK(layer.grid->filled() == 1);
  const Tile tile = value_of(parse_tiles(layer.grid->at({1, 0}))).at(0);
  const Json keys = imported.model().find(tile.source)->values;
  CHECK(number_at(keys, "tile/3,1/property/value") == 20);
  CHECK(text_at(keys, "tile/3,1/class") == "rock");
  CHECK(text_at(keys, "tile/3,1/property/group") == "hard");
  const PictureRequest request{imported.scene().id, Box{{7, 3}, {8, 4}}};
  CHECK(value_of(render_picture(imported.model(), request, imported.images())).at(0, 0) == Color{16, 32, 48});

  set(walls, R"({"intGridCsv": null, "intGrid": [{"coordId": 0, "v": 0}], "__tilesetDefUid": 1})");
  set("/defs/layers/2", R"({"autoRuleGroups": [{"rules": []}]})");
  Imported old(save());
  CHECK(old.object("Walls values").grid->at({0, 0}).ends_with(":0,0"));
  CHECK_FALSE(old.object("Walls values").get(props::visible));
  CHECK_THAT(old.import.warnings.at(0), ContainsSubstring(R"(auto-layer rules of "Walls")"));
}

TEST_CASE_METHOD(Project, "An LDtk tileset keeps its enum tags and custom data") {
  Imported imported(save());
  const Json keys = imported.model().find(imported.import.assets.at(0))->values;
  CHECK(to_text(keys.at("tile/2,0/property/tags")) == R"(["Hot","Wet"])");
  CHECK(text_at(keys, "tile/1,0/property/data") == "grass");
}

TEST_CASE_METHOD(Project, "An entity is an instance whose fields are typed and override its definition's") {
  Imported imported(save());
  const Record& door = only_child(imported.object("Things"));
  const Record& far = only_child(imported.object("Far things"));
  CHECK(door.get(props::position) == Vec2{3, 4});
  CHECK(door.get(props::class_name) == "Door");
  const Json shown = shown_by(imported, door);
  const Json wanted = json(fmt::format(
      R"({{"size": [2, 4], "pivot": [0.5, 1], "fill": "#ff00ff", "property/entity tags": ["gate"],
          "property/life": 3, "propertyType/life": "int", "property/ammo": 7, "propertyType/ammo": "int",
          "property/glow": "#ffee00", "propertyType/glow": "color", "property/key": "Gold",
          "property/to": "{0}", "propertyType/to": "reference", "property/all": ["{0}", null],
          "property/path": [[1, 2]], "property/home": [3, 0], "propertyType/home": "vector",
          "property/icon": {{"tileset": "{1}", "at": [2, 0], "size": [4, 2]}}}})",
      far.id.text(), imported.import.assets.at(0).text()));
  for (const auto& [key, value] : wanted.as_object()) {
    INFO(std::string(key));
    CHECK(to_text(canonical(shown.at(key))) == to_text(canonical(value)));
  }
  CHECK(member(shown, "property/speed") == nullptr);
  CHECK_FALSE(to_text(door.values).contains("property/life"));

  const Json plain = shown_by(imported, far);
  CHECK(text_at(plain, "property/glow") == "#0000ff");
  CHECK(text_at(plain, "tile") == "1,0");

  content.at_pointer("/levels/1/layerInstances/0/entityInstances").as_array().clear();
  imported.again(save());
  CHECK(text_at(shown_by(imported, only_child(imported.object("Things"))), "property/to").empty());
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("an entity that is in no level"));
}

TEST_CASE_METHOD(Project, "An entity's tile fills its bounds in the way that its definition says") {
  set("/levels/0/layerInstances/0/entityInstances/0", R"({"px": [0, 0], "width": 8, "height": 2})");
  const auto drawn = [&](std::string_view mode, int width) {
    set("/defs/entities/0", fmt::format(R"({{"renderMode": "Tile", "tileRenderMode": "{}", "pivotX": 0, "pivotY": 0,
      "nineSliceBorders": [0, 2, 0, 2], "tileRect": {{"tilesetUid": 1, "x": 0, "y": 0, "w": 6, "h": 2}}}})",
                                        mode));
    set("/levels/0/layerInstances/0/entityInstances/0", fmt::format(R"({{"width": {}}})", width));
    Imported imported(save());
    CHECK(problems_in(imported).empty());
    return sketch(imported, {"Ground", "Walls"}).substr(0, 8);
  };
  CHECK(drawn("Stretch", 3) == "rgb.....");
  CHECK(drawn("FitInside", 8) == "rrggbb..");
  CHECK(drawn("Cover", 4) == "rrgg....");
  CHECK(drawn("FullSizeCropped", 3) == "rrg.....");
  CHECK(drawn("FullSizeUncropped", 3) == "rrggbb..");
  CHECK(drawn("Repeat", 7) == "rrggbbr.");
  CHECK(drawn("NineSlice", 8) == "rrggggbb");
}

TEST_CASE_METHOD(Project, "A level keeps its fields and its place in its world") {
  Imported imported(save());
  const Json keys = imported.scene().values;
  CHECK(text_at(keys, "background") == "#112233");
  CHECK(text_at(keys, "propertyType/music") == "file");
  CHECK(to_text(keys.at("property/world position")) == "[-8,16]");
  CHECK(number_at(keys, "property/world depth") == 1);
  CHECK(text_at(keys.at("property/world neighbours").at(0), "scene") == imported.import.scenes.at(1).id.text());

  JsonObject cave{{"identifier", "Cave"}, {"worldLayout", "LinearVertical"}, {"levels", content.at("levels")}};
  set("",
      R"({"levels": [], "worlds": [{"identifier": "Sky", "levels": [{"uid": 7, "identifier": "One", "layerInstances": []}]}]})");
  content.at("worlds").as_array().push_back(std::move(cave));
  Imported worlds(save());
  REQUIRE(worlds.import.scenes.size() == 3);
  const Json last = worlds.model().find(worlds.import.scenes[2].id)->values;
  CHECK(text_at(last, "property/world name") == "Cave");
  CHECK(to_text(last.at("property/world position")) == "[0,4]");
}

TEST_CASE_METHOD(Project, "A level's background is cropped or repeated within the level") {
  set("/levels/0", R"({"pxWid": 6, "pxHei": 3, "bgRelPath": "art/tiles.png", "bgPos": "Cover",
                       "__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [3, 0, 3, 1.5]}})");
  Imported cropped(save());
  CHECK(sketch(cropped, {"Map"}) == "ggbbbb.. ggbbbb.. ggbbbb.. ........");
  set("/levels/0", R"({"pxWid": 8, "bgPos": "Repeat", "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1]}})");
  Imported repeated(save());
  CHECK(sketch(repeated, {"Map"}) == "rrggbbwr rrggbbwr rrggbbwr ........");
}

TEST_CASE_METHOD(Project, "An LDtk layer keeps its opacity and parallax") {
  set(ground, R"({"__opacity": 0.5, "visible": false})");
  set("/defs/layers/1", R"({"parallaxFactorX": 0.25, "parallaxFactorY": 0.5, "parallaxScaling": true})");
  Imported imported(save());
  const Record& layer = imported.object("Ground");
  CHECK(layer.get(props::opacity) == 0.5);
  CHECK_FALSE(layer.get(props::visible));
  CHECK(layer.get(props::parallax) == Vec2{0.75, 0.5});
  CHECK(layer.get(props::scale) == Vec2{0.75, 0.75});
  CHECK(layer.get(props::position) == Vec2{1, 1});
  CHECK(imported.scene().get(props::parallax_origin) == Vec2{4, 2});
}

TEST_CASE_METHOD(Project, "Levels in files of their own are read and one that is missing refuses the project") {
  REQUIRE(write_file(folder / "game/One.ldtkl", "\xEF\xBB\xBF" + to_text(content.at("levels").at(0))));
  set("/levels/0", R"({"layerInstances": null, "externalRelPath": "game\\one.ldtkl"})");
  Imported imported(save());
  CHECK(imported.import.tiles == 3);
  CHECK(imported.import.objects == 2);
  set("/levels/0", R"({"externalRelPath": "game/Gone.ldtkl"})");
  CHECK_THAT(refusal(), ContainsSubstring("Gone.ldtkl") && ContainsSubstring(R"(keeps its level "One" there)"));
}

TEST_CASE_METHOD(Project, "An LDtk project whose image is missing is imported with a warning that names it") {
  std::filesystem::rename(folder / "art/tiles.png", folder / "art/other.png");
  Imported imported(save());
  CHECK(imported.import.tiles == 3);
  CHECK(imported.import.files.size() == 1);  // The IntGrid's colours.
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("TILES.png"));
}

TEST_CASE_METHOD(Project, "Importing an LDtk project again updates it in place and keeps edits made here") {
  Imported imported(save());
  const RecordId door = only_child(imported.object("Things")).id;
  const RecordId second = imported.import.scenes.at(1).id;
  imported.edit(fmt::format(R"({{"command": "set", "id": "{}", "values": {{"name": "Front door"}}}})", door.text()));
  set("/levels/0/layerInstances/0/entityInstances/0", R"({"px": [5, 4]})");
  set(ground, R"({"gridTiles": [{"px": [2, 2], "src": [2, 0]}]})");
  content.at("levels").as_array().pop_back();
  imported.again(save());
  CHECK(imported.object("Front door").id == door);
  CHECK(imported.object("Front door").get(props::position) == Vec2{5, 4});
  CHECK(sketch(imported) == "........ ........ ..gg.... ..gg....");
  CHECK(imported.model().find_live(second) == nullptr);
  CHECK(problems_in(imported).empty());
}

TEST_CASE_METHOD(Project, "Two LDtk projects that share an image keep each other's frames") {
  Imported imported(save());
  set(ground, R"({"gridTiles": []})");
  REQUIRE(write_file(folder / "other.ldtk", to_text(content)));
  imported.again(folder / "other.ldtk");
  CHECK(problems_in(imported).empty());
  CHECK(imported.model().find(imported.import.textures.at(0))->children.size() == 1);
  CHECK_FALSE((*imported.model().find(imported.import.textures.at(0))->children.begin())->values.contains("deleted"));
}

TEST_CASE_METHOD(Project, "A broken LDtk project is refused with its level and layer") {
  set(walls, R"({"__cWid": 1000000, "__cHei": 1000000})");
  CHECK_THAT(refusal(), ContainsSubstring(R"(game.ldtk: Level "One", layer "Walls": "intGridCsv" has 2 values)"));
  content = json(small_project);
  set(ground, R"({"gridTiles": [{"px": [0, 0], "src": [0, 0]}, {"px": "here"}]})");
  CHECK_THAT(refusal(), ContainsSubstring(R"(layer "Ground": tile 2 needs a position in "px".)"));
  set(ground, R"({"gridTiles": [{"px": [9e7, 0], "src": [0, 0]}]})");
  CHECK_THAT(refusal(), ContainsSubstring("past the limit"));
  set(ground, R"({"__type": "tiles"})");
  CHECK_THAT(refusal(), ContainsSubstring(R"(its "__type" must be)"));
}

TEST_CASE_METHOD(Project, "An LDtk import reports its progress and stops when cancelled") {
  std::stop_source source;
  double last = 0;
  const auto report = [&](double done, std::string_view) {
    last = done;
    if (done > 0) source.request_stop();
  };
  CHECK_THAT(error_of(read_import(save(), ImportTarget{}, {report, source.get_token()})),
             ContainsSubstring("cancelled"));
  CHECK((last > 0 && last < 0.5));
}

TEST_CASE_METHOD(Project, "Damaged LDtk projects are refused by name or can be committed") {
  const Json whole = content;
  std::mt19937 random(9);
  int committed = 0;
  constexpr int rounds = 300;
  for (int round = 0; round < rounds; ++round) {
    content = with_damaged_values(whole, random);
    INFO(to_text(content));
    if (auto import = read_import(save(), ImportTarget{})) {
      committed += Imported(std::move(*import)).model().listed(Family::scene).empty() ? 0 : 1;
    } else {
      CHECK_THAT(import.error().message, ContainsSubstring("game.ldtk"));
    }
  }
  CHECK(committed > rounds / 4);
  CHECK(committed < rounds);
}

}  // namespace
}  // namespace troupe::test
