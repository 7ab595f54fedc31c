#include "core/base/files.hpp"
#include "core/render/picture.hpp"
#include "core/scene/stage.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view things = R"(<tileset name="things" tilewidth="2" tileheight="2" columns="0">
  <tile id="46" type="chest"><properties><property name="gold" type="int" value="5"/><property name="open" type="bool" value="false"/></properties>
    <image source="art/Chest.png" width="2" height="2"/></tile></tileset>)";

/// A folder with an image, and a tileset whose only tile is that image.
struct Maps {
  Maps() {
    save("art/Chest.png", value_of(encode_png(four_colors())));
    save("things.tsx", things);
  }
  std::filesystem::path save(const std::filesystem::path& name, ByteView content) const {
    REQUIRE(write_file(folder / name, content));
    return folder / name;
  }
  std::filesystem::path map(std::string_view content, std::string_view attributes = "") const {
    return save("map.tmx", fmt::format(R"(<map tilewidth="32" tileheight="16" width="4" height="4" {}>{}</map>)",
                                       attributes, content));
  }
  std::filesystem::path objects(std::string_view content) const {
    return map(fmt::format(R"(<tileset firstgid="170" source="things.tsx"/><objectgroup name="Layer">{}</objectgroup>)",
                           content));
  }

  TemporaryFolder folder;
};

Box bounds_of(Imported& imported, std::string_view name) {
  Stage stage;
  stage.update(imported.model(), imported.scene().id);
  return stage.find(imported.object(name).id)->bounds;
}

/// The content without its random ids.
std::string outline(Imported imported) {
  std::string text = to_text(imported.import.summary().at("warnings"));
  imported.model().walk_live([&](const Record& record) {
    JsonObject values = record.values;
    values.erase("place");
    values.erase("texture");
    text += '\n' + to_text(values);
  });
  return text;
}

TEST_CASE_METHOD(Maps, "A template's tile is found although the map numbers its tileset differently") {
  save("templates/chest.tx",
       R"(<template><tileset firstgid="1" source="../things.tsx"/><object name="Chest" gid="47" width="8" height="4">
    <properties><property name="gold" type="int" value="9"/><property name="key" value="iron"/></properties></object></template>)");
  Imported imported(objects(R"(<object id="1" template="templates/chest.tx" x="10" y="20">
    <properties><property name="key" value="brass"/></properties></object><object id="2" name="Plain" gid="216"/>)"));
  CHECK(imported.import.warnings.empty());
  CHECK(imported.import.textures.size() == 1);
  CHECK(&imported.texture_of("Chest") == &imported.texture_of("Plain"));
  CHECK(bounds_of(imported, "Chest") == Box{{10, 16}, {18, 20}});
  const JsonObject& values = imported.object("Chest").values;
  CHECK(values.at("property/class") == "chest");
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
    "tilesets": [{"firstgid": 1, "name": "things", "tiles": [{"id": 0, "image": "art/Chest.png"}]}],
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
    <image source="sheet.png" width="5" height="5"/></tileset><objectgroup><object name="A" gid="3"/><object gid="99"/></objectgroup>)"));
  CHECK(imported.images()(imported.texture_of("A").get(props::file))->pixels == std::vector{red});
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("outside the image"));
}

TEST_CASE_METHOD(Maps, "Layers pass on offset and opacity and tint and a colour key is clear") {
  Imported imported(map(R"(<group offsetx="5" opacity="0.5"><imagelayer offsety="7" tintcolor="#ff00ff00">
    <image source="art/Chest.png" trans="ff0000"/></imagelayer></group><layer name="Ground"/>)"));
  const Image picture = value_of(
      render_picture(imported.model(), {imported.scene().id, Box{{5, 7}, {7, 9}}, {}, true}, imported.images()));
  CHECK(picture.pixels == std::vector{clear, {0, 255, 0, 128}, {0, 0, 0, 128}, clear});
  CHECK(imported.import.objects == 0);
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("tile layer \"Ground\""));
}

TEST_CASE_METHOD(Maps, "Objects are ordered from the top down unless the layer says by index") {
  constexpr std::string_view pair = R"(<object name="Low" y="9"/><object name="High" y="1"/></objectgroup>)";
  Imported sorted(map(fmt::format("<objectgroup>{}", pair)));
  CHECK(sorted.object("High").place.order < sorted.object("Low").place.order);
  Imported indexed(map(fmt::format(R"(<objectgroup draworder="index">{})", pair)));
  CHECK(indexed.object("High").place.order > indexed.object("Low").place.order);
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
  CHECK(values.at("property/note") == "a\nb");
  CHECK(to_text(values.at("property/stats")) == R"({"depth":1.5})");
  CHECK(to_text(values.at("property/tags")) == R"([3,"x"])");
}

TEST_CASE_METHOD(Maps, "Each thing that is not imported gets one warning") {
  Imported imported(map(R"(<tileset firstgid="1"><properties><property name="a" value="b"/></properties>
    <tile id="0"><image source="art/Chest.png"/><objectgroup><object/></objectgroup><animation><frame tileid="0"/></animation></tile></tileset>
    <objectgroup parallaxx="2"><object gid="1"/><object gid="1"/></objectgroup>
    <imagelayer repeatx="1"><image source="art/Chest.png"/></imagelayer>)"));
  const std::array things_left_out{"properties of the tileset", "parallax", "animation", "collision", "not repeated"};
  REQUIRE(imported.import.warnings.size() == things_left_out.size());
  for (std::size_t i = 0; i < things_left_out.size(); ++i)
    CHECK_THAT(imported.import.warnings[i], ContainsSubstring(things_left_out[i]));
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
  CHECK_THAT(error(folder / "things.tsx"), ContainsSubstring("Tiled tileset"));
  CHECK_THAT(error(save("page.xml", "<html/>")), ContainsSubstring("Troupe imports"));
  CHECK_THAT(error(save("empty.tmx", "")), ContainsSubstring("empty"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += i < 50'000 ? "<group>" : "</group>";
  CHECK_THAT(error(map(deep)), ContainsSubstring("limit of 64"));
}

}  // namespace
}  // namespace troupe::test
