#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/property.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {
std::string position(Editor& editor, std::string_view name) { return text_of(editor.record(name), "position"); }
std::string last_message(const Json& report) { return std::string(report.at("log").as_array().back().as_string()); }

/// The pixel of the window at a point of the scene.
Color seen_at(Editor& editor, Vec2 point) {
  const Json view = editor.play().at("view");
  return editor.pixel((point - *as_vec2(&view.at("center"))) * number_at(view, "zoom") +
                      editor.widget("Scene view").center());
}

std::size_t count_of(Editor& editor, std::string_view kind) {
  return static_cast<std::size_t>(std::ranges::count_if(editor.records(), [&](const auto& entry) {
    return text_at(entry.value(), "kind") == kind && member(entry.value(), "deleted") == nullptr;
  }));
}

/// Imports "lime", a green square of 20 pixels, and returns its id.
std::string add_lime(Editor& editor) {
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "lime.png", encode_png(Image::filled(20, 20, {0, 255, 0})).value()));
  editor.play(fmt::format("move dock:bottom\ndrop {}\nwait asset:lime\nwait saved", (folder / "lime.png").string()));
  for (const auto& [id, values] : editor.records()) {
    if (text_at(values, "name") == "lime") return id;
  }
  return {};
}
}  // namespace

TEST_CASE_METHOD(Studio, "Drags snap with guides, Alt makes copies, and objects are aligned, grouped and locked") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click @300,100\nhold shift\nclick row:Red\nrelease shift"), "selection") ==
        R"(["Red","Blue"])");
  editor->play("key escape\nmove @100,100\ndown\nmove @233,103 2");
  editor->picture("snapping");
  CHECK((!editor->widget("guide:x").empty() && !editor->widget("guide:y").empty()));
  editor->play("up");
  CHECK(position(*editor, "Red") == "[232,100]");
  editor->play("hold ctrl\ndrag @232,100 @151,102\nrelease ctrl");
  CHECK(position(*editor, "Red") == "[151,102]");
  editor->play("drag handle:right ~83,0");
  CHECK(text_of(editor->record("Red"), "position") == "[193.5,102]");
  editor->play(
      "key ctrl+z\nclick Snapping\nclick \"Snap to the grid\"\nclick \"Snap to neighbours\"\nclick \"Grid size\"\ntype "
      "20");
  editor->picture("snapping-menu");
  editor->play("key enter\nkey escape\ndrag @151,102 @95,75");
  CHECK(position(*editor, "Red") == "[92,72]");

  editor->play("hold alt\nmove @92,72\ndown\nmove @132,212 2");
  editor->picture("alt-drag");
  CHECK(seen_at(*editor, {90, 70}) == Color{0xe0, 0x50, 0x50});
  CHECK(text_of(editor->play("up\nrelease alt"), "undo") == R"(Duplicate "Red")");
  CHECK((position(*editor, "Red") == "[92,72]" && position(*editor, "Red 2") == "[132,212]"));

  CHECK(text_of(editor->play("drag @20,20 @400,260\nkey alt+w"), "undo") == "Align 3 objects");
  editor->play("click \"Distribute across\"");
  CHECK((position(*editor, "Red 2") == "[196,72]" && position(*editor, "Blue") == "[300,72]"));
  editor->play("right-click @196,72\nclick menu:Align");
  editor->picture("align-menu");
  CHECK(text_of(editor->play("key escape\nkey ctrl+g"), "selection") == R"(["Group"])");
  CHECK(text_of(editor->play("key ctrl+shift+g"), "selection") == R"(["Red","Red 2","Blue"])");
  CHECK(position(*editor, "Blue") == "[300,72]");

  const std::string hash = text_of(editor->play("key ctrl+l"), "hash");
  const Json locked = editor->play("key left\nkey alt+a\nkey ctrl+g\nkey ctrl+]\nkey ctrl+x\nkey delete");
  CHECK(last_message(locked) == "3 objects are locked, and stayed as before.");
  CHECK(text_of(editor->play("drag @300,72 @340,140\ndrag row:Blue row:Holder"), "hash") == hash);

  editor->play("key ctrl+z\nclick Edit\nclick menu:Order");
  editor->picture("edit-menu");
  CHECK(text_of(editor->play("click \"Send to back\""), "undo") == R"(Reorder "Blue")");
  CHECK(eventually([&] {
    return number_at(editor->play("move @0,0\nkey delete\nkey ctrl+z\nwait 0.5\nmeasure\nwait 0.5").at("frames"),
                     "count") < 6;
  }));
}

TEST_CASE_METHOD(Studio, "A polygon is drawn and reshaped while another person watches") {
  const auto ann = join("ann");
  const auto ben = join("ben");
  ann->play("key p\nclick @50,200\nclick @150,203\nclick @170,330\nkey backspace\nclick @120,280\nmove @70,270");
  ben->play("wait sketch:ann");
  ann->picture("sketch");
  CHECK(text_of(ann->play("click @51,201"), "undo") == R"(Add "Polygon")");
  CHECK((position(*ann, "Polygon") == "[50,200]" &&
         text_of(ann->record("Polygon"), "points") == "[[0,0],[100,0],[70,80]]"));

  ann->play("double-click @110,230\nmove point:2\ndown\nmove @52,280 2");
  ann->picture("points");
  CHECK(eventually([&] { return seen_at(*ben, {60, 250}) == Color{}; }));
  CHECK(text_of(ann->play("up"), "undo") == R"(Move a point of "Polygon")");
  CHECK(text_of(ann->play("drag @100,240 @149,279"), "undo") == R"(Add a point to "Polygon")");
  CHECK(text_of(ann->record("Polygon"), "points") == "[[0,0],[100,0],[100,80],[0,80]]");
  ann->play("drag @20,260 @180,330\nkey shift+down");
  CHECK(last_message(ann->play("key delete")) == "A polygon needs three points.");
  ann->play("double-click point:0");
  CHECK(text_of(ann->record("Polygon"), "points") == "[[100,0],[100,90],[0,90]]");
  CHECK(text_of(ann->play("key escape"), "selection") == R"(["Polygon"])");
  CHECK(ann->widget("point:0").empty());

  ann->play(
      "key shift+p\nclick @350,200\nkey escape\nkey shift+p\nclick @350,220\nhold shift\ndouble-click "
      "@412,278\nrelease shift");
  CHECK(text_of(ann->record("Path"), "points") == "[[0,0],[60,60]]");
  CHECK(eventually([&] { return !ben->record("Path").is_null() && ben->widget("sketch:ann").empty(); }));
}

TEST_CASE_METHOD(Studio, "What is placed from a ghost is copied with its image to an editor on another server") {
  const auto ann = join("ann");
  add_lime(*ann);
  ann->play("move asset:lime\ndown\nmove @144,203 3\nwait placing\nwait loaded");
  ann->picture("placing");
  const Color ghost = seen_at(*ann, {140, 200});
  CHECK((ghost.g > 140 && ghost.g < 220 && count_of(*ann, "sprite") == 0));
  ann->play("up\nkey f2\ntype Fruit\nkey enter");
  CHECK(position(*ann, "Fruit") == "[142,203]");
  ann->play("hold shift\nclick @100,100\nrelease shift\nkey ctrl+c");
  REQUIRE(eventually([&] { return ann->clipboard().contains("\"files\""); }));

  Studio elsewhere;
  Editor ben(elsewhere.server, elsewhere.server.admin_token(), elsewhere.project, ann.get());
  CHECK(text_of(ben.play("wait saved\nwait row:Red\nkey 1\nkey ctrl+shift+v\nwait loaded"), "selection") ==
        R"(["Red 2","Fruit"])");
  CHECK(position(ben, "Fruit") == "[142,203]");
  ben.play("move @310,240\nkey ctrl+v\nwait saved");
  CHECK((position(ben, "Red 3") == "[300,199]" || position(ben, "Red 3") == "[300,200]"));
  CHECK(count_of(ben, "texture") == 1);
  CHECK(eventually([&] { return seen_at(ben, {145, 206}) == Color{0, 255, 0}; }));
  const std::string file = "/api/v1/projects/" + elsewhere.project + "/files/" + text_of(ben.record("lime"), "file");
  CHECK(elsewhere.server.call("GET", file, elsewhere.server.admin_token()).status == 200);

  ben.play("click row:Blue\nkey ctrl+x");
  CHECK(ben.record("Blue").is_null());
  CHECK(text_of(ann->play("click Add\nclick \"Add scene\"\nkey ctrl+shift+v"), "selection") == R"(["Blue"])");
  const std::string hash = text_of(ben.play("clipboard \"milk, eggs\""), "hash");
  CHECK_THAT(last_message(ben.play("key ctrl+v")), ContainsSubstring("other text"));
  CHECK(text_of(ben.play(), "hash") == hash);
}

TEST_CASE_METHOD(Studio,
                 "Tiles stay out of the way, an instance is one object, and the view's choices are remembered") {
  const auto editor = join("ann");
  const std::string steps = fmt::format(
      R"([{{"command": "set", "id": "{0}", "values": {{"outline": [[0, 0], [20, 0], [10, 20]], "sortLine": 8}}}},
    {{"command": "create", "as": "$tiles", "kind": "tileset", "values": {{"texture": "{0}", "tileSize": [20, 20]}}}},
    {{"command": "create", "as": "$map", "kind": "tilemap", "name": "Map", "parent": "{1}", "values": {{"cellSize": [20, 20], "z": -1}}}},
    {{"command": "create", "as": "$ground", "kind": "tilelayer", "name": "Ground", "parent": "$map", "values": {{"opacity": 0.2}}}},
    {{"command": "paint_tiles", "id": "$ground", "area": [0, 0, 22, 18], "tile": "$tiles:0,0"}},
    {{"command": "create", "as": "$chest", "kind": "prefab", "name": "Chest"}},
    {{"command": "create", "kind": "sprite", "name": "Lid", "parent": "$chest", "values": {{"texture": "{0}", "scale": [2, 2]}}}},
    {{"command": "create", "kind": "camera", "name": "Eye", "parent": "{1}", "values": {{"position": [350, 300], "size": [90, 60], "sees": ["hud"]}}}}])",
      add_lime(*editor), text_of(ids, "$level"));
  server.edit(project, server.admin_token(), JsonObject{{"steps", parse_json(steps).value()}});
  editor->play("wait row:Ground\ndrag asset:Chest @160,230\nkey f2\ntype Loot\nkey enter\nwait loaded");
  CHECK(text_of(editor->record("Loot"), "kind") == "instance");
  CHECK(text_of(editor->play("click @50,330"), "selection") == "[]");
  CHECK(text_of(editor->play("drag @30,30 @190,260"), "selection") == R"(["Red","Loot"])");
  CHECK(text_of(editor->play("click @165,235"), "selection") == R"(["Loot"])");
  CHECK(editor->widget("row:Lid").empty());

  editor->play(
      "click \"Marks and outlines\"\nclick \"Show collision outlines\"\nclick \"Show sort lines\"\nclick \"Show "
      "rulers\"\nclick \"Show the grid\"");
  editor->picture("marks-menu");
  CHECK((!editor->widget("outline:Lid").empty() && !editor->widget("sort-line:Lid").empty()));
  editor->play("key escape\nclick Preview\nclick \"What Eye sees\"");
  CHECK(seen_at(*editor, {105, 105}) != Color{0xe0, 0x50, 0x50});
  editor->play("click Preview\nclick \"All render layers\"");
  CHECK(seen_at(*editor, {105, 105}) == Color{0xe0, 0x50, 0x50});

  CHECK(text_of(editor->play("double-click @165,235"), "tab") == "Chest");
  CHECK(text_of(editor->play("key 1\ndrag @0,0 @30,0"), "undo") == R"(Move "Lid")");
  editor->play("move asset:Chest\ndown\nmove @60,60 3");
  editor->picture("prefab-in-itself");
  CHECK_THAT(last_message(editor->play("up")), ContainsSubstring("inside itself"));
  CHECK(text_of(editor->play("click document:Level\ndouble-click @50,330"), "selection") == R"(["Ground"])");

  editor->play("key escape\nkey f1\nwait shortcut:Brush\nwait shortcut:Group");
  editor->picture("shortcuts");
  editor->play("type align");
  CHECK((editor->widget("shortcut:Brush").empty() && !editor->widget("shortcut:Align left").empty()));
  editor->play("wait saved");
  editor->send("close");
  REQUIRE(editor->process().wait() == 0);
  editor->start();
  editor->play("wait row:Red\nwait outline:Lid\nresize 640,480\nwait 0.5\nclick Edit\nwait menu:Prefab");
  editor->picture("small-menu");
  CHECK((editor->widget("Rulers").empty() && editor->widget("menu:Asset").max.y <= 480));
}
