#include "core/formats/tiled/source.hpp"
#include "core/scene/typesetter.hpp"
#include "tests/core/formats/tiled_maps.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

/// A project that has the sheet as the texture $T and the tileset $S, and an empty scene, $level.
struct Made : Maps {
  Made() {
    ids["$T"] = imported.import.textures.at(0);
    edit(
        R"({"command": "create", "as": "$S", "kind": "tileset", "name": "Ground", "values": {"texture": "$T", "tileSize": [4, 4]}},
            {"command": "create", "as": "$level", "kind": "scene", "name": "Level: 1"})");
  }
  void edit(std::string steps) {
    for (const auto& [alias, id] : ids) {
      if (steps.contains(alias)) steps = replaced(steps, alias, id.text());
    }
    ids.merge(imported.edit(steps));
  }
  /// Exports, and gives how far Tiled's picture agrees with Troupe's.
  double likeness() {
    exported = export_stably(imported, out.path());
    return agreement(trimmed(drawn_by_tiled(out / exported.maps.at(0))),
                     trimmed(drawn(imported, {{-100, -100}, {200, 200}}, {}, ids.at("$level"))), 3);
  }
  std::string map_text() const { return value_of(read_file(out / exported.maps.at(0))); }

  Imported imported{folder / "art/sheet.png"};
  std::map<std::string, RecordId> ids;
  TemporaryFolder out;
  tiled::ExportedMaps exported;
};

TEST_CASE_METHOD(Made, "Tiled draws autotiles and stacks on every grid as Troupe does") {
  edit(R"({"command": "make_autotile", "id": "$S", "at": [0, 0], "layout": "edges", "as": "$grass"},
          {"command": "create", "as": "$grid", "kind": "tilemap", "parent": "$level", "values": {"cellSize": [4, 4], "position": [3, 5], "hexSide": 2}},
          {"command": "create", "as": "$floor", "kind": "tilelayer", "name": "Floor", "parent": "$grid"})");
  edit(
      R"({"command": "paint_tiles", "id": "$floor", "at": [0, 0], "rows": ["ggg....", "g.g....", "ggg....", ".......", ".......", ".....s."],
           "legend": {"g": "$grass", "s": "$S:1,1 x + $S:2,2 alpha=128 offset=2,1"}})");
  for (const std::string orientation : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
    INFO(orientation);
    edit(R"({"command": "set", "id": "$grid", "values": {"orientation": ")" + orientation + "\"}}");
    CHECK(likeness() == 1);
    CHECK_THAT(map_text(), ContainsSubstring(R"(infinite="0")") && ContainsSubstring(R"(name="Floor 2")"));
  }
  edit(R"({"command": "paint_tiles", "id": "$floor", "area": [-3, -2, 1, 1], "tile": "$S:3,3"})");
  CHECK(likeness() == 1);
  CHECK_THAT(map_text(), ContainsSubstring(R"(<chunk x="-16" y="-16")"));
  CHECK(exported.maps == std::vector<std::string>{"Level_ 1.tmx"});
  CHECK(exported.warnings.empty());
}

TEST_CASE_METHOD(Made, "Tiled draws sprites, prefabs and layers on other grids as Troupe does") {
  edit(
      R"({"command": "create", "as": "$frame", "kind": "frame", "parent": "$T", "values": {"at": [4, 2], "size": [6, 8], "pivot": [0.5, 1], "sliceStart": [2, 2], "sliceEnd": [2, 2]}},
    {"command": "create", "as": "$one", "kind": "prefab", "name": "One"},
    {"command": "create", "kind": "sprite", "parent": "$one", "values": {"texture": "$S", "tile": "2,1", "position": [2, 0]}},
    {"command": "create", "as": "$two", "kind": "prefab", "name": "Two"},
    {"command": "create", "kind": "instance", "parent": "$two", "values": {"prefab": "$one", "scale": [-2, 2]}},
    {"command": "create", "kind": "sprite", "parent": "$two", "values": {"texture": "$frame", "position": [8, 4]}},
    {"command": "create", "as": "$small", "kind": "tilemap", "parent": "$level", "values": {"cellSize": [4, 4]}},
    {"command": "create", "as": "$fine", "kind": "tilelayer", "parent": "$small"},
    {"command": "create", "as": "$large", "kind": "tilemap", "parent": "$level", "values": {"cellSize": [8, 8], "opacity": 0.5}},
    {"command": "create", "as": "$coarse", "kind": "tilelayer", "parent": "$large"},
    {"command": "create", "as": "$turned", "kind": "tilelayer", "name": "Turned", "parent": "$small", "values": {"rotation": 90, "position": [100, 0]}},
    {"command": "create", "as": "$props", "kind": "group", "parent": "$level", "values": {"position": [20, 40], "sortY": true}},
    {"command": "create", "kind": "sprite", "parent": "$props", "values": {"texture": "$T", "position": [4, 4], "rotation": 90, "flipX": true}},
    {"command": "create", "kind": "sprite", "parent": "$props", "values": {"texture": "$T", "tint": "#ff8080", "opacity": 0.5}},
    {"command": "create", "kind": "sprite", "parent": "$level", "values": {"texture": "$frame", "position": [60, 70], "size": [10, 12]}},
    {"command": "create", "kind": "instance", "parent": "$level", "values": {"prefab": "$one", "position": [50, 20], "property/gold": 3}},
    {"command": "create", "kind": "instance", "parent": "$level", "values": {"prefab": "$two", "position": [70, 30]}})");
  for (const std::string layer : {"$fine", "$coarse", "$turned"})
    edit(R"({"command": "paint_tiles", "id": ")" + layer + R"(", "area": [1, 1, 2, 1], "tile": "$S:1,2 d"})");
  CHECK(likeness() == 1);
  CHECK_THAT(map_text(), ContainsSubstring(R"(template="templates/One.tx")") &&
                             ContainsSubstring(R"(name="gold" type="float" value="3")"));
  REQUIRE(exported.warnings.size() == 2);
  CHECK_THAT(exported.warnings[0], ContainsSubstring(R"("Turned" became objects)"));
  CHECK_THAT(exported.warnings[1], ContainsSubstring(R"("Two" were unpacked)"));
}

TEST_CASE_METHOD(Made, "A camera does not shade the export and text has room for a wider font") {
  edit(R"({"command": "create", "kind": "camera", "parent": "$level", "name": "Eye"},
    {"command": "create", "kind": "text", "parent": "$level", "name": "Title", "values": {"text": "Meadow", "fontSize": 40,
      "align": "right", "pivot": [1, 0], "position": [300, 0]}})");
  exported = export_stably(imported, out.path());
  Imported back(out / exported.maps.at(0));
  CHECK_FALSE(back.object("Eye").get(props::visible));
  const Record& title = back.object("Title");
  CHECK(title.world().origin == Vec2{300, 0});
  const double width = Typesetter().set({.text = "Meadow", .size = 40}).box.size().x;
  CHECK(as_vec2(member(title.values.at("source/tiled"), "box")).value().x >= 1.3 * width);
}

TEST_CASE_METHOD(Made, "What Tiled cannot hold is named, and what it can is kept") {
  edit(R"({"command": "set", "id": "$S", "values": {"tile/1,0/solid": true, "tile/1,0/oneWay": "top"}},
    {"command": "create", "as": "$eye", "kind": "camera", "parent": "$level"},
    {"command": "create", "kind": "shape", "parent": "$level", "values": {"shape": "ellipse", "z": 2, "renderLayer": "hud"}},
    {"command": "create", "kind": "text", "parent": "$level", "name": "<a & \"b\">", "values": {"text": "x\n]]>", "class": "sign",
      "property/eye": "$eye", "propertyType/eye": "reference", "property/at": [1, 2.5], "propertyType/at": "vector"}})");
  exported = export_stably(imported, out.path());
  CHECK_THAT(to_text(JsonArray(exported.warnings.begin(), exported.warnings.end())),
             ContainsSubstring("cameras") && ContainsSubstring("colours") && ContainsSubstring("z became") &&
                 ContainsSubstring("render layers"));
  CHECK_THAT(
      value_of(read_file(out / "tilesets/Ground.tsx")),
      ContainsSubstring(R"(name="oneWay" value="top")") && ContainsSubstring(R"(x="0" y="0" width="4" height="4")"));
  Imported back(out / exported.maps.at(0));
  const Record& sign = back.object(R"(<a & "b">)");
  CHECK(sign.get(props::text) == "x\n]]>");
  CHECK(sign.values.at("class") == "sign");
  CHECK(back.model().find_live(RecordId(sign.values.at("property/eye").as_string())) != nullptr);
  CHECK(to_text(sign.values.at("property/at")) == R"({"x":1,"y":2.5})");
}

TEST_CASE_METHOD(Maps, "Objects go back as they came, on an isometric map too") {
  save(
      "zone.tx",
      R"(<template><object name="Zone" type="trap" width="8" height="4" rotation="10"><ellipse/></object></template>)");
  const std::array<std::string_view, 7> lines{
      R"(<object id="7" name="Pond" type="water" x="4.25" y="6.06061" width="10" height="20" rotation="33.3">)",
      R"(<object id="9" gid="2147483864" x="1" y="2" width="8" height="4" visible="0"/>)",
      R"(<object id="3" template="zone.tx" x="5" y="6" rotation="0"/>)",
      R"(<object id="4" x="100" y="50" width="80" height="40">)",
      R"(<text italic="1" halign="right" valign="center">Hi</text>)",
      R"(<polygon points="0,0 4.5,-5 1,1"/>)",
      R"(<property name="to" type="object" value="9"/>)"};
  const std::string layer = fmt::format(
      R"(<tileset firstgid="170" source="things.tsx"/><objectgroup id="5">{}<properties>{}</properties><ellipse/></object>
    {}{}{}{}</object><object id="12">{}</object></objectgroup>)",
      lines[0], lines[6], lines[1], lines[2], lines[3], lines[4], lines[5]);
  for (const std::string_view attributes : {R"(nextobjectid="40")", R"(nextobjectid="40" orientation="isometric")"}) {
    Imported imported(map(layer, attributes));
    export_stably(imported, folder / "out");
    for (const std::string_view line : lines) CHECK_THAT(text("out/map.tmx"), ContainsSubstring(std::string(line)));
    CHECK_THAT(text("out/map.tmx"), ContainsSubstring(R"(nextobjectid="40")") && !ContainsSubstring("gold"));
  }
}

TEST_CASE_METHOD(Maps, "A new object keeps its id from one export to the next") {
  Imported imported(objects(R"(<object id="1" name="Old"/>)"));
  const auto ids = [&] {
    value_of(export_to(imported, folder / "out"));
    std::map<std::string, double> found;
    const Json content = value_of(tiled::read_source(folder / "out/map.tmx")).content;
    for (const Json& object : array_at(array_at(content, "layers").at(0), "objects"))
      found[std::string(text_at(object, "name"))] = number_at(object, "id");
    return found;
  };
  const auto add = [&](std::string_view name) {
    imported.edit(fmt::format(R"({{"command": "create", "kind": "group", "name": "{}", "parent": "{}"}})", name,
                              imported.object("Layer").id));
  };
  add("First");
  add("Second");
  const auto before = ids();
  imported.edit(fmt::format(R"({{"command": "delete", "ids": ["{}"]}}, {{"command": "duplicate", "ids": ["{}"]}})",
                            imported.object("First").id, imported.object("Old").id));
  const auto after = ids();
  CHECK(after.at("Old") == 1);
  CHECK(after.at("Old 2") > 1);
  CHECK(after.at("Second") == before.at("Second"));
}

TEST_CASE_METHOD(Maps, "An image with a colour key goes back as it was") {
  Imported imported(map(R"(<imagelayer><image source="art/Chest.png" trans="ff0000"/></imagelayer>)"));
  export_stably(imported, folder / "out");
  CHECK(text("out/art/Chest.png") == text("art/Chest.png"));
  CHECK_THAT(text("out/map.tmx"), ContainsSubstring(R"(trans="ff0000")"));
}

TEST_CASE_METHOD(Made, "An export writes only inside its folder, and only files of Tiled's") {
  const fs::path inside = out / "a/b";
  const auto path_for = [&](const std::string& wanted) {
    edit(fmt::format(R"({{"command": "set", "id": "$level", "values": {{"source/path": {0}}}}},
                        {{"command": "set", "id": "$T", "values": {{"source/path": {0}}}}})",
                     to_text(Json(wanted))));
    return export_to(imported, inside).transform([](const tiled::ExportedMaps& written) { return written.maps.at(0); });
  };
  CHECK(value_of(path_for("../../up.tmx")) == "up.tmx");
  CHECK(value_of(path_for("..\\..\\C:\\x.tmx")) == "C_/x.tmx");
  CHECK(value_of(path_for((out / "whole.tmx").string())) == (out / "whole.tmx").relative_path().string());
  CHECK(value_of(path_for(".git/hooks/pre-commit")) == "_git/hooks/pre-commit.tmx");
  edit(R"({"command": "set", "id": "$level", "values": {"name": "../../named"}})");
  CHECK(value_of(path_for("")) == "_._.._named.tmx");
  CHECK_FALSE(fs::exists(inside / "up.tmx"));

  REQUIRE(write_file(inside / "package.json", "{}"));
  CHECK_THAT(error_of(path_for("package.json")), ContainsSubstring("in the way"));
  fs::create_directory_symlink(out.path(), inside / "link");
  CHECK_THAT(error_of(path_for("link/x.tmx")), ContainsSubstring("through a link"));
  fs::create_symlink(out / "target", inside / "x.tmx");
  CHECK_THAT(error_of(path_for("x.tmx")), ContainsSubstring("through a link"));
  CHECK(std::distance(fs::directory_iterator(out.path()), {}) == 1);

  REQUIRE(write_file(out / "mine.tmx", "mine"));
  REQUIRE(
      write_file(inside / ".troupe-export.json",
                 fmt::format(R"({{"files": {{"../../mine.tmx": "{0}", "link/mine.tmx": "{0}"}}}})", sha256("mine"))));
  CHECK(value_of(path_for("y.tmx")) == "y.tmx");
  CHECK(fs::exists(out / "mine.tmx"));
}

}  // namespace
}  // namespace troupe::test
