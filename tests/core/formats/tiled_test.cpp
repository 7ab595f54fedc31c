#include <random>

#include "core/formats/compression.hpp"
#include "core/scene/stage.hpp"
#include "core/tiles/autotile.hpp"
#include "tests/core/formats/tiled_maps.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Box bounds_of(Imported& imported, std::string_view name) {
  Stage stage;
  stage.update(imported.model(), imported.scene().id);
  const Item& item = *stage.find(imported.object(name).id);
  return item.record->is("instance") ? stage.subtree(item).back()->bounds : item.bounds;
}

/// The content without its random ids.
std::string outline(Imported imported) {
  std::string text = to_text(imported.import.summary().at("warnings"));
  imported.model().walk_live([&](const Record& record) {
    JsonObject values = record.values;
    for (const auto& entry : record.values) {
      const std::string_view key = entry.key();
      if (key == "place" || key.ends_with("texture") || key.starts_with("source/")) values.erase(key);
    }
    if (!record.is(Family::folder)) text += '\n' + to_text(canonical(values));
  });
  return text;
}

TEST_CASE_METHOD(Maps, "A template's tile is found although the map numbers its tileset differently") {
  save("templates/chest.tx",
       R"(<template><tileset firstgid="1" source="../things.tsx"/><object name="Box" gid="47" width="8" height="4">
    <properties><property name="gold" type="int" value="9"/><property name="key" value="iron"/></properties></object></template>)");
  Imported imported(objects(R"(<object id="1" name="Chest" template="templates/chest.tx" x="10" y="20">
    <properties><property name="key" value="brass"/></properties></object><object id="2" name="Plain" gid="216"/>)"));
  CHECK(imported.import.warnings.empty());
  CHECK(imported.import.textures.size() == 1);
  CHECK(bounds_of(imported, "Chest") == Box{{10, 16}, {18, 20}});
  const Expansion shown = expand(imported.model(), imported.object("Chest"));
  const JsonObject& values = shown.objects.at(0).record.values;
  CHECK(values.at("texture") == imported.object("Plain").values.at("texture"));
  CHECK(values.at("tile") == imported.object("Plain").values.at("tile"));
  CHECK(shown.objects.at(0).original->values.at("property/key") == "iron");
  CHECK(values.at("class") == "chest");
  CHECK(values.at("property/open") == false);
  CHECK(values.at("property/gold") == 9.0);
  CHECK(values.at("property/key") == "brass");
}

TEST_CASE_METHOD(Maps, "XML and JSON and files as people save them give the same result") {
  const std::string xml = R"(<map tilewidth="32" tileheight="16" backgroundcolor="#102030">
    <tileset firstgid="1" name="things" tilewidth="2"><tile id="0"><image source="art/Chest.png"/></tile></tileset>
    <group name="Caf&#233;" offsetx="3"><objectgroup name="Layer" opacity="0.5" visible="0">
      <object id="1" gid="2147483649" x="1.5" y="2"/><object id="2" y="9"><polyline points="0,0 4,-5"/></object>
      <object id="3" y="10"><text wrap="0" bold="1">One
Two</text></object></objectgroup></group></map>)";
  const std::string clean = outline(Imported(save("map.tmx", xml)));
  CHECK_THAT(clean, ContainsSubstring(R"("flipX":true)") && ContainsSubstring("[[0,0],[4,-5]]"));
  CHECK(clean == outline(Imported(save("map.tmj", R"({"tilewidth": 32, "tileheight": 16, "backgroundcolor": "#102030",
    "tilesets": [{"firstgid": 1, "name": "things", "tilewidth": 2, "tiles": [{"id": 0, "image": "art/Chest.png"}]}],
    "layers": [{"type": "group", "name": "Café", "offsetx": 3, "layers": [{"type": "objectgroup", "name": "Layer", "opacity": 0.5, "visible": false,
      "objects": [{"id": 1, "gid": 2147483649, "x": 1.5, "y": 2}, {"id": 2, "y": 9, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": -5}]},
                  {"id": 3, "y": 10, "text": {"text": "One\nTwo", "bold": true}}]}]}]})"))));

  const auto with = [&](std::string_view from, std::string_view to) {
    std::string text = xml;
    for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size())
      text.replace(at, from.size(), to);
    return text;
  };
  std::string wide = "\xFF\xFE";
  for (const char c : xml) wide += {c, '\0'};
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + with("\n", "\r\n"), wide, with("&#233;", "\xE9"), with("art/Chest.png", "ART\\chest.PNG")}) {
    CHECK(clean == outline(Imported(save("map.tmx", variant))));
  }
  CHECK(clean == outline(Imported(save("art/map.tmx", with("art/", "C:\\Users\\me\\art\\")))));
}

TEST_CASE_METHOD(Maps, "A missing image or tileset or template is named and the rest is imported") {
  std::filesystem::remove(folder / "art/Chest.png");
  Imported imported(map(R"(<tileset firstgid="1" source="things.tsx"/><tileset firstgid="90" source="absent.tsx"/>
    <objectgroup><object name="A" gid="47" width="8" height="8"/><object name="B" gid="90" width="6" height="6"/>
    <object name="C" template="absent.tx"/></objectgroup>)"));
  CHECK(imported.import.objects == 3);
  REQUIRE(imported.import.warnings.size() == 3);
  CHECK_THAT(imported.import.warnings[0], ContainsSubstring("Chest.png"));
  CHECK_THAT(imported.import.warnings[1], ContainsSubstring("absent.tsx"));
  CHECK_THAT(imported.import.warnings[2], ContainsSubstring("absent.tx"));
  CHECK(bounds_of(imported, "A").size() == Vec2{8, 8});
  CHECK(bounds_of(imported, "B").size() == Vec2{6, 6});
}

TEST_CASE_METHOD(Maps, "Alignment and offset and fill mode place a tile object") {
  const auto placed = [&](std::string_view attributes, std::string_view offset = "", std::string_view of_map = "") {
    Imported imported(
        map(fmt::format(R"(<tileset firstgid="1" {}>{}<tile id="0"><image source="art/Chest.png"/></tile></tileset>
      <objectgroup><object name="A" gid="1" x="32" y="16" width="8" height="4"/></objectgroup>)",
                        attributes, offset),
            of_map));
    return bounds_of(imported, "A");
  };
  CHECK(placed("") == Box{{32, 12}, {40, 16}});
  CHECK(placed(R"(objectalignment="topright")") == Box{{24, 16}, {32, 20}});
  CHECK(placed(R"(objectalignment="center")", R"(<tileoffset x="1" y="-1"/>)") == Box{{32, 12}, {40, 16}});
  CHECK(placed(R"(fillmode="preserve-aspect-fit")") == Box{{34, 12}, {38, 16}});
  CHECK(placed("", "", R"(orientation="isometric")") == Box{{76, 20}, {84, 24}});
}

TEST_CASE_METHOD(Maps, "A tile is cut from its sheet by the columns that the map knew") {
  Image sheet = Image::filled(9, 5, white);
  sheet.at(1, 3) = red;
  save("sheet.png", value_of(encode_png(sheet)));
  Imported imported(
      map(R"(<tileset firstgid="1" name="sheet" tilewidth="1" tileheight="1" margin="1" spacing="1" columns="2">
    <image source="sheet.png" width="5" height="5"/></tileset><objectgroup><object name="A" gid="3"/><object gid="99" x="500"/></objectgroup>)"));
  CHECK(drawn(imported, {{0, -1}, {1, 0}}).pixels == std::vector{red});
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("has no tile 98"));
}

TEST_CASE_METHOD(Maps, "Layers pass on offset and opacity and tint and a colour key is clear") {
  Imported imported(map(R"(<group offsetx="5" opacity="0.5"><imagelayer offsety="7" tintcolor="#ff00ff00">
    <image source="art/Chest.png" trans="ff0000"/></imagelayer></group><layer name="Ground"/>)"));
  const Image picture = value_of(
      render_picture(imported.model(), {imported.scene().id, Box{{5, 7}, {7, 9}}, {}, true}, imported.images()));
  CHECK(picture.pixels == std::vector{clear, {0, 255, 0, 128}, {0, 0, 0, 128}, clear});
  CHECK(imported.import.objects == 0);
  CHECK(imported.object("Ground").grid->filled() == 0);
}

TEST_CASE_METHOD(Maps, "Objects are ordered from the top down unless the layer says by index") {
  const auto front = [&](std::string_view order) {
    Imported imported(map(fmt::format(R"(<tileset firstgid="1" source="sheet.tsx"/><objectgroup {}>
      <object gid="1" y="4"/><object gid="2" y="3"/></objectgroup>)",
                                      order)));
    return drawn(imported, {{0, 0}, {1, 1}}).pixels.at(0);
  };
  CHECK(front("") == sheet(16).at(0, 0));
  CHECK(front(R"(draworder="index")") == sheet(16).at(4, 1));
}

TEST_CASE_METHOD(Maps, "Shapes and text and typed properties are imported") {
  Imported imported(objects(R"(<object id="1" name="Pond" x="4" y="6" width="10" height="20"><ellipse/><properties>
      <property name="sign" type="object" value="2"/><property name="glow" type="color" value="#80ff0000"/>
      <property name="note">a
b</property><property name="stats" type="class"><properties><property name="depth" type="float" value="1.5"/></properties></property>
      <property name="tags" type="list"><item type="int" value="3"/><item value="x"/></property></properties></object>
    <object id="2" name="Sign" x="100" y="50" width="80" height="40"><text halign="right" valign="bottom" wrap="1">Hi</text></object>
    <object id="1" name="Start" x="1" y="2"><point/></object>)"));
  CHECK(bounds_of(imported, "Pond") == Box{{4, 6}, {14, 26}}.grown(0.5));
  CHECK(bounds_of(imported, "Sign").max == Vec2{180, 90});
  CHECK(imported.object("Start").is("group"));
  const JsonObject& values = imported.object("Pond").values;
  CHECK(values.at("shape") == "ellipse");
  CHECK(RecordId(values.at("property/sign").as_string()) == imported.object("Sign").id);
  CHECK(values.at("property/glow") == "#ff000080");
  CHECK(values.at("propertyType/sign") == "reference");
  CHECK(values.at("propertyType/glow") == "color");
  CHECK(values.at("property/note") == "a\nb");
  CHECK(to_text(values.at("property/stats")) == R"({"depth":1.5})");
  CHECK(to_text(values.at("property/tags")) == R"([3,"x"])");
}

TEST_CASE_METHOD(Maps, "Each thing that is not carried over gets one warning") {
  Imported imported(map(R"(<objectgroup mode="add"><object><text italic="1" fontfamily="Comic">a</text></object>
    <object><text italic="1">b</text></object><object gid="5"/></objectgroup>)",
                        R"(orientation="oblique")"));
  const std::array things_left_out{"oblique", "blend mode", "italics", "Comic", "the tile 5"};
  REQUIRE(imported.import.warnings.size() == things_left_out.size());
  for (std::size_t i = 0; i < things_left_out.size(); ++i)
    CHECK_THAT(imported.import.warnings[i], ContainsSubstring(things_left_out[i]));
}

const std::string four_cells("\1\0\0\0\0\0\0\0\6\0\0\x80\x10\0\0\x60", 16);

std::string packed_layer(std::string_view name, ByteView bytes, std::string_view size = "") {
  return fmt::format(R"(<layer name="L" {}><data encoding="base64" compression="{}"> {} </data></layer>)", size, name,
                     to_base64(bytes));
}

TEST_CASE_METHOD(Maps, "Every encoding gives the same cells, and is written again") {
  const auto json = [&](std::string_view data) {
    return fmt::format(
        R"({{"tilewidth": 4, "tileheight": 4, "width": 2, "height": 2, "tilesets": [{{"firstgid": 1, "source": "sheet.tsx"}}],
      "layers": [{{"type": "TileLayer ", "name": "L", {}}}]}})",
        data);
  };
  const std::vector<std::pair<std::string, std::string>> forms{
      {R"(encoding="csv")",
       "<layer name=\"L\"><data encoding=\"csv\">\r\n1, 0,\r\n2147483654,1610612752\r\n</data></layer>"},
      {"<tile gid=",
       R"(<layer name="L"><data><tile gid="1"/><tile/><tile gid="2147483654"/><tile gid="1610612752"/></data></layer>)"},
      {R"(encoding="base64">)", packed_layer("", four_cells)},
      {"zlib", packed_layer("zlib", compress(four_cells, Compression::zlib))},
      {"gzip", packed_layer("gzip", compress(four_cells, Compression::gzip))},
      {"zstd", packed_layer("zstd", compress(four_cells, Compression::zstd))},
      {"1,0,", json("\"data\": [1, 0,\n -2147483642, 1610612752]")},
      {"1,0,", json(R"("data": [1.0, "0", 2147483654, 1610612752])")},
      {"base64", json(fmt::format(R"("encoding": "base64", "data": "{}")", to_base64(four_cells)))}};
  for (const auto& [mark, form] : forms) {
    INFO(form);
    Imported imported(form.starts_with('{') ? save("map.tmj", form) : tiles(form));
    CHECK(imported.import.tiles == 3);
    CHECK(tile_at(imported, "L", {0, 0}) == "0,0");
    CHECK(tile_at(imported, "L", {0, 1}) == "1,1 x");
    CHECK(tile_at(imported, "L", {1, 1}) == "3,3 y d");
    const TemporaryFolder out;
    CHECK_THAT(value_of(read_file(out / export_stably(imported, out.path()).maps.at(0))), ContainsSubstring(mark));
  }
}

TEST_CASE_METHOD(Maps, "Broken cells are refused with the file and the place") {
  const auto error = [&](const std::string& layer) { return error_of(read_import(tiles(layer), ImportTarget{})); };
  const auto csv = [&](std::string_view cells) {
    return error(fmt::format(R"(<layer name="L"><data encoding="csv">{}</data></layer>)", cells));
  };
  CHECK_THAT(csv("1,2,x,4"), ContainsSubstring(R"(map.tmx: In the layer "L", the cell 0,1 is "x")"));
  CHECK_THAT(csv("1,2,3"), ContainsSubstring("3 cells, but its size calls for 4"));
  CHECK_THAT(csv("1,2,3,4,5"), ContainsSubstring("5 cells"));
  CHECK_THAT(csv(R"(<chunk x="-99999999" y="0" width="1" height="1">1</chunk>)"),
             ContainsSubstring("chunk at -99999999,0") && ContainsSubstring("limit"));
  for (const auto& [name, method] : {std::pair{"zlib", Compression::zlib}, {"zstd", Compression::zstd}}) {
    const Bytes packed = compress(four_cells, method);
    CHECK_THAT(error(packed_layer(name, packed.substr(0, packed.size() - 5))), ContainsSubstring("cut short"));
    CHECK_THAT(error(packed_layer(name, "nonsense")), ContainsSubstring("damaged"));
    CHECK_THAT(error(packed_layer(name, compress(Bytes(1'000'000, '\0'), method))),
               ContainsSubstring("more than the 16 bytes"));
    CHECK_THAT(error(packed_layer(name, packed, R"(width="20000" height="20000")")),
               ContainsSubstring("limit of 1 GiB"));
  }
  CHECK_THAT(error(packed_layer("lzma", four_cells)), ContainsSubstring("\"lzma\" is unknown"));
  CHECK_THAT(error_of(read_import(save("cut.tmj", "{\"tilewidth\": 1, \"data\": [1,\n2,\n3],\n]"), ImportTarget{})),
             ContainsSubstring("line 4"));
  save("sheet.tsx", "<tileset>\n<image");
  CHECK_THAT(error(""), ContainsSubstring("sheet.tsx") && ContainsSubstring("line 2"));
}

TEST_CASE_METHOD(Maps,
                 "Chunks at negative coordinates are placed there, and a tall tile stands on the bottom of its cell") {
  save("tall.tsx", R"(<tileset name="tall" tilewidth="4" tileheight="16"><image source="art/sheet.png"/></tileset>)");
  Imported imported(tiles(R"(<tileset firstgid="50" source="tall.tsx"/>
    <layer name="L"><data encoding="csv"><chunk x="-18" y="-3" width="2" height="1">0,50</chunk></data></layer>)"));
  CHECK(tile_at(imported, "L", {-17, -3}) == "0,0");
  CHECK(drawn(imported, {{-68, -24}, {-64, -8}}) == sheet(4));
}

TEST_CASE_METHOD(Maps, "A tileset alone brings its animations, shapes and each form of terrain") {
  Imported imported(change("sheet.tsx", "</tileset>",
                           R"(<terraintypes><terrain name="Mud" tile="0"/><terrain name="Ice"/></terraintypes>
    <tile id="5" terrain="0,,1,0" probability="0.5" class="wall"><animation><frame tileid="6" duration="70"/><frame tileid="1" duration="30"/></animation>
      <objectgroup><object id="4" name="Top" x="1" width="2" height="1"/></objectgroup></tile>
    <wangsets><wangset name="Old"><wangedgecolor name="Road"/><wangcornercolor name="Sea"/><wangtile tileid="2" wangid="0x00001001"/></wangset>
      <wangset name="New" type="edge"><wangcolor name="Path" color="#102030"/><wangtile tileid="3" wangid="0,0,1,0,0,0,1,0"/></wangset></wangsets></tileset>)"));
  const Tileset tileset = Tileset::read(imported.model(), *all_of_kind(imported, "tileset").at(0));
  const TileData& tile = tileset.data({1, 1});
  CHECK(tile.class_name == "wall");
  CHECK(tile.probability == 0.5);
  CHECK(tile.animation == std::vector<TileFrame>{{{2, 1}, 70}, {{1, 0}, 30}});
  CHECK(tile.shapes.at(0).points == std::vector<Vec2>{{1, 0}, {3, 0}, {3, 1}, {1, 1}});
  REQUIRE(tileset.terrain_sets.size() == 3);
  CHECK(tileset.terrain_sets[0].match == Match::corners);
  CHECK(tileset.terrain_sets[0].rings.at({1, 1}) == TerrainRing{0, 0, 0, 1, 0, 2, 0, 1});
  CHECK(tileset.terrain_sets[1].rings.at({2, 0}) == TerrainRing{1, 0, 0, 2, 0, 0, 0, 0});
  CHECK(tileset.terrain_sets[2].match == Match::edges);
  export_stably(imported, folder / "out");
  CHECK_THAT(text("out/sheet.tsx"),
             ContainsSubstring(R"(<object id="4" name="Top" x="1" y="0" width="2" height="1"/>)") &&
                 ContainsSubstring(R"(<wangtile tileid="3" wangid="0,0,1,0,0,0,1,0"/>)"));
}

TEST_CASE_METHOD(Maps, "A project gives classes their members, which an export leaves to it again") {
  save("game.tiled-project", R"({"folders": ["."], "propertyTypes": [
    {"name": "Door", "type": "class", "members": [{"name": "locked", "type": "bool", "value": true}, {"name": "lock", "type": "class", "propertyType": "Lock", "value": {}}]},
    {"name": "Lock", "type": "class", "members": [{"name": "key", "type": "object", "value": 0}, {"name": "glow", "type": "color", "value": "#80ff0000"},
                                                  {"name": "inner", "type": "class", "propertyType": "Lock", "value": {}}]}]})");
  Imported imported(
      save("maps/a.tmj", R"({"tilewidth": 4, "tileheight": 4, "layers": [{"type": "objectgroup", "objects": [
    {"id": 1, "name": "Gate", "type": "Door", "properties": [{"name": "lock", "type": "class", "propertytype": "Lock", "value": {"key": 2}},
      {"name": "side", "type": "string", "propertytype": "Side", "value": "North"}]}, {"id": 2, "name": "Key"}]}]})"));
  const JsonObject& values = imported.object("Gate").values;
  CHECK(values.at("property/locked") == true);
  CHECK(text_at(values.at("property/lock"), "key") == imported.object("Key").id.text());
  CHECK(text_at(values.at("property/lock"), "glow") == "#ff000080");
  const TemporaryFolder out;
  export_stably(imported, out.path());
  CHECK_THAT(value_of(read_file(out / "maps/a.tmj")),
             ContainsSubstring(R"({"name":"lock","propertytype":"Lock","type":"class","value":{"key":2}})") &&
                 ContainsSubstring(R"("propertytype":"Side")") && !ContainsSubstring("locked"));
}

TEST_CASE_METHOD(Maps, "An older project's object types give their values in either form") {
  save(
      "types.xml",
      R"(<objecttypes><objecttype name="Door"><property name="weight" type="int" default="7"/></objecttype></objecttypes>)");
  save("types.json", R"([{"name": "Door", "properties": [{"name": "weight", "type": "int", "value": 7}]}])");
  objects(R"(<object id="1" name="Gate" type="Door"/>)");
  for (const char* name : {"types.xml", "types.json"}) {
    Imported imported(save(
        "game.tiled-project",
        fmt::format(R"({{"folders": ["."], "objectTypesFile": "{}", "automappingRulesFile": "rules.txt"}})", name)));
    CHECK(as_number(imported.object("Gate").values.if_contains("property/weight")) == 7);
    CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("Automapping"));
  }
}

TEST_CASE_METHOD(Maps, "A tileset that a script wrote loosely keeps its terrains and its text") {
  Imported imported(
      save("loose.tsj", R"({"type": "Tileset", "tilewidth": "4", "tileheight": "4", "image": "art/sheet.png",
    "properties": [{"name": "note", "value": "wet\u0000"}], "wangsets": [{"type": "corner", "colors": [{"name": "Mud"}],
    "wangtiles": [{"tileid": "1", "wangid": ["0", "1", "0", "1", "0", "1", "0", "1"]}]}]})"));
  CHECK(imported.import.warnings.empty());
  CHECK(all_of_kind(imported, "tileset").at(0)->values.at("property/note") == "wet");
  CHECK(all_of_kind(imported, "terrainset").at(0)->values.at("tile/1,0/terrains").at(1) ==
        Json(all_of_kind(imported, "terrain").at(0)->id.text()));
}

TEST_CASE_METHOD(Maps, "An element that Tiled does not have is named in a warning") {
  change("things.tsx", "</tileset>", "<sounds/></tileset>");
  Imported imported(objects(R"(<object id="1"><star/></object><object id="2"><star/></object>)"));
  REQUIRE(imported.import.warnings.size() == 2);
  CHECK_THAT(imported.import.warnings[0], ContainsSubstring(R"("star" in map.tmx)"));
  CHECK_THAT(imported.import.warnings[1], ContainsSubstring(R"("sounds" in things.tsx)"));
}

TEST_CASE_METHOD(Maps, "A file that a map names as its image is uploaded only if it is one") {
  save("secret.png", "password");
  Imported imported(map(
      R"(<imagelayer><image source="secret.png"/></imagelayer><imagelayer><image source="things.tsx" trans="000000"/></imagelayer>)"));
  CHECK(imported.import.files.empty());
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("secret.png") && ContainsSubstring("not a PNG"));
}

TEST_CASE_METHOD(Maps, "Whatever is changed in a file, it is refused or gives a project that can be exported") {
  std::mt19937 random(5);
  const std::array<std::string_view, 9> values{"-1", "0", "1e308", "4294967297", "0.5", "null", "[]", "\"\"", "70000"};
  save("a.png", value_of(encode_png(four_colors())));
  const std::filesystem::path seeds = std::filesystem::path(TROUPE_SOURCE_DIR) / "tests/fuzz/readers";
  save("a.tx", value_of(read_file(seeds / "a.tx")));
  for (const char* name : {"map.tmx", "map.tmj", "levels.ldtk", "sheet.json", "letters.fnt"}) {
    const std::string seed = value_of(read_file(seeds / name));
    for (int round = 0; round < 48; ++round) {
      std::string changed = seed;
      const std::size_t at = changed.find_first_of("0123456789", random() % changed.size());
      if (round % 4 == 1) changed[random() % changed.size()] = static_cast<char>(random());
      if (round % 4 != 1 && round > 0 && at != changed.npos) changed.replace(at, 1, values[random() % values.size()]);
      INFO(changed);
      auto import = read_import(save(name, changed), ImportTarget{});
      if (!import) {
        CHECK(round > 0);
        CHECK_THAT(import.error().message, ContainsSubstring(name));
        continue;
      }
      Imported imported(std::move(*import));
      const TemporaryFolder out;
      for (const std::string& path : value_of(export_to(imported, out.path())).maps)
        value_of(read_import(out / path, ImportTarget{}));
    }
  }
}

TEST_CASE_METHOD(Maps, "A value out of range is left out with a warning") {
  Imported imported(objects(R"(<object name="Far" x="1e300" gid="216"/>)"));
  CHECK(imported.object("Far").get(props::position) == Vec2{});
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("position of \"Far\""));
}

TEST_CASE_METHOD(Maps, "A file that is no readable map is refused with the cause") {
  const auto error = [](const std::filesystem::path& path) { return error_of(read_import(path, ImportTarget{})); };
  CHECK_THAT(error(objects(R"(<object id="7" x="1,5"/>)")),
             ContainsSubstring(R"("x" at id 7 must be a number, not "1,5")"));
  CHECK_THAT(error(save("cut.tmx", "<map>\n<group")), ContainsSubstring("cut.tmx") && ContainsSubstring("line 2"));
  CHECK_THAT(error(save("page.xml", "<html/>")), ContainsSubstring("Troupe imports"));
  CHECK_THAT(error(save("empty.tmx", "")), ContainsSubstring("empty"));
  for (const char* name : {"a.json", "a.tmj", "a.ldtk", "a.world", "a.tiled-project"})
    CHECK_THAT(error(save(name, "// Mine\n{}")), ContainsSubstring(name) && ContainsSubstring("line 1, column 1"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += i < 50'000 ? "<group>" : "</group>";
  CHECK_THAT(error(map(deep)), ContainsSubstring("limit of 64"));
}

}  // namespace
}  // namespace troupe::test
