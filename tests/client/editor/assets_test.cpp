#include <catch2/catch_test_macros.hpp>
#include <csignal>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

/// Cells of 16 pixels, four by two. Each but the last holds a square of `color`, from 4,2 to 12,10.
Bytes sheet_png(Color color) {
  Image image = Image::filled(64, 32);
  for (int cell = 0; cell < 7; ++cell) {
    for (int i = 0; i < 64; ++i) image.at(cell % 4 * 16 + 4 + i % 8, cell / 4 * 16 + 2 + i / 8) = color;
  }
  return encode_png(image).value();
}

struct Workshop : Studio {
  Workshop() {
    REQUIRE(write_file(folder / "hero.png", sheet_png({0, 255, 0})));
    REQUIRE(write_file(folder / "other.png", sheet_png({255, 0, 255})));
  }

  /// Each step may use the Studio's aliases.
  void edit(std::string steps) {
    for (const auto& [alias, id] : ids.as_object()) {
      const std::string quoted = fmt::format("\"{}\"", std::string_view(alias));
      for (auto at = steps.find(quoted); at != std::string::npos; at = steps.find(quoted)) {
        steps.replace(at, quoted.size(), to_text(id));
      }
    }
    const Json made = server.edit(project, server.admin_token(), JsonObject{{"steps", parse_json(steps).value()}});
    for (const auto& [alias, id] : made.as_object()) ids.as_object()[alias] = id;
  }

  std::unique_ptr<Editor> join_with_texture() {
    auto editor = join("ann");
    editor->play(
        fmt::format("move dock:bottom\ndrop {}\nwait asset:hero\nwait loaded", (folder / "hero.png").string()));
    return editor;
  }

  TemporaryFolder folder;
};

std::string shows(Editor& editor, std::string_view lines, std::string_view key) {
  return text_of(editor.play(lines), key);
}

}  // namespace

TEST_CASE_METHOD(Workshop, "Tabs open and close and reorder and keep their view and selection across a restart") {
  edit(R"([{"command": "create", "as": "$cave", "kind": "scene", "name": "Cave"},
           {"command": "create", "as": "$lamp", "kind": "prefab", "name": "Lamp"},
           {"command": "create", "kind": "shape", "parent": "$lamp", "name": "Bulb"}])");
  const auto ann = join_with_texture();
  const Json level = ann->play("click row:Red\nmove @50,50\nscroll 2").at("view");
  CHECK(shows(*ann, "double-click asset:Lamp\nwait \"Prefab banner\"\nclick row:Bulb", "scene") == "Lamp");
  ann->picture("prefab-tab");
  CHECK(shows(*ann, "key right\ndouble-click asset:hero", "scene") == "null");
  CHECK(shows(*ann, "double-click asset:Cave", "tabs") == R"(["Level","Lamp","hero","Cave"])");
  CHECK(shows(*ann, "key ctrl+z", "tab") == "Lamp");
  CHECK(shows(*ann, "key ctrl+tab", "tab") == "hero");
  const Json back = ann->play("key ctrl+shift+tab\nkey ctrl+pageup");
  CHECK(back.at("view") == level);
  CHECK(text_of(back, "selection") == R"(["Red"])");

  CHECK(shows(*ann, "drag document:Level document:hero", "tabs") == R"(["Lamp","hero","Level","Cave"])");
  CHECK(shows(*ann, "click close:Lamp", "tabs") == R"(["hero","Level","Cave"])");
  CHECK(shows(*ann, "key ctrl+shift+t", "selection") == R"(["Bulb"])");
  ann->play("click document:Cave");
  edit(R"([{"command": "delete", "ids": ["$cave"]}])");
  REQUIRE(eventually([&] { return shows(*ann, "", "tabs") == R"(["hero","Level","Lamp"])"; }));
  CHECK(shows(*ann, "wait saved", "tab") == "Lamp");

  ann->send("close");
  REQUIRE(ann->process().wait() == 0);
  ann->start();
  CHECK(shows(*ann, "wait row:Bulb", "tabs") == R"(["hero","Level","Lamp"])");
  const Json reopened = ann->play("click document:Level");
  CHECK(reopened.at("view") == level);
  CHECK(text_of(reopened, "selection") == R"(["Red"])");

  const auto bea = join("bea");
  bea->play("click person:ann");
  ann->play("click document:hero\nmove @8,8");
  REQUIRE(eventually([&] { return shows(*bea, "", "tab") == "hero"; }));
  bea->picture("following-into-a-texture");
  CHECK(shows(*ann, "right-click document:hero\nclick \"Close the other tabs\"\nkey ctrl+w", "tabs") == "[]");
  ann->picture("no-tab");
  CHECK(shows(*ann, "click \"Reopen the closed tab\"", "tab") == "hero");
}

TEST_CASE_METHOD(Workshop, "A texture's tab slices and shapes frames and replaces the image") {
  const auto ann = join_with_texture();
  const auto stored_in = [&](std::string_view name, std::string_view key) { return text_of(ann->record(name), key); };
  ann->play("double-click asset:hero\ndrag @2,1 @14,11");
  CHECK(stored_in("hero 1", "at") + stored_in("hero 1", "size") == "[2,1][12,10]");
  CHECK(shows(*ann, "drag @8,6 @-20,10", "undo") == R"(Move the frame "hero 1")");
  CHECK(stored_in("hero 1", "at") == "[0,5]");
  ann->play("key up\ndrag handle:top-right @16,0\nmove handle:bottom\ndown\nmove @8,30 3\nkey escape\nup");
  CHECK(stored_in("hero 1", "size") == "[16,14]");
  ann->play("drag handle:bottom @8,16\nkey f2\ntype Stand\nkey enter\ndrag @40,20 @50,30");

  ann->play("key g\nclick \"Cell width\"\ntype 16\nkey tab\ntype 16\nkey enter\nwait \"Slice into 7 frames\"");
  ann->picture("slicing");
  CHECK(shows(*ann, "click \"Slice into 7 frames\"", "undo") == R"(Slice "hero" into 7 frames)");
  CHECK_FALSE(ann->widget("frame:Stand").empty());
  CHECK(stored_in("hero 7", "at") == "[32,16]");
  CHECK(ann->widget("frame:hero 8").empty());

  ann->play("click frame:Stand\nhold shift\nclick \"frame:hero 2\"\nrelease shift\nkey p\ndrag handle:pivot @20,12");
  CHECK(stored_in("Stand", "pivot") + stored_in("hero 2", "pivot") == "[0.25,0.75][0.25,0.75]");
  ann->picture("pivot");
  ann->play("click frame:Stand\nclick Bottom\nkey s\ndrag handle:sort-line @8,10");
  CHECK(stored_in("Stand", "pivot") + stored_in("Stand", "sortLine") == "[0.5,1]-6");
  ann->play("key n\ndrag handle:left @5,8\ndrag handle:top @8,3\ndrag handle:right @-9,8\ndrag handle:bottom @8,9");
  CHECK(stored_in("Stand", "sliceStart") + stored_in("Stand", "sliceEnd") == "[5,3][10,7]");
  ann->picture("nine-slice");

  ann->play("key o\nclick \"frame:hero 2\"\nclick \"Trace from alpha\"\nwait \"handle:corner 4\"");
  CHECK(stored_in("hero 2", "outline") == "[[4,2],[12,2],[12,10],[4,10]]");
  ann->play("drag \"handle:edge 1\" @24,0\ndrag \"handle:corner 4\" @30,14\nclick \"handle:corner 1\"\nkey delete");
  CHECK(stored_in("hero 2", "outline") == "[[8,0],[12,2],[14,14],[4,10]]");
  ann->picture("outline");
  ann->play("key escape\nclick Draw\nclick @2,2\nclick @2,30\nclick @60,30\nkey enter");
  CHECK(stored_in("hero", "outline") == "[[60,30],[2,30],[2,2]]");
  ann->play("click Clear\nclick Sampling\nclick Smooth");
  CHECK(stored_in("hero", "outline") + stored_in("hero", "filter") == "nonesmooth");

  ann->play("key v\nhold shift\ndrag @20,4 @60,8\nrelease shift\nclick \"Add an animation\"\nwait animation:Animation");
  const JsonObject records = ann->records();
  CHECK(text_of(records.at(stored_in("Animation", "first")), "name") == "hero 2");
  CHECK(text_of(records.at(stored_in("Animation", "last")), "name") == "hero 4");
  ann->picture("animation");
  ann->play("key escape\nkey g\nclick \"Cell width\"\ntype 32\nkey enter\nclick \"Slice into 4 frames\"");
  CHECK(shows(*ann, "wait use:Animation\nclick Cancel", "undo") == R"(Add "Animation")");

  const std::string green = stored_in("hero", "file");
  ann->play("key v");
  const Vec2 square = ann->widget("frame:hero 7").center() - Vec2{0, 9};
  ann->play(fmt::format("move @8,8\ndrop {}", (folder / "other.png").string()));
  REQUIRE(eventually([&] { return shows(*ann, "", "undo") == R"(Replace the image of "hero")"; }));
  ann->play("wait loaded");
  CHECK(ann->pixel(square) == Color{255, 0, 255});
  CHECK(ann->record("other").is_null());
  ann->play("key ctrl+z");
  CHECK(stored_in("hero", "file") == green);
  REQUIRE(write_file(folder / "small.png", encode_png(Image::filled(64, 16, {9, 9, 9})).value()));
  ann->play(fmt::format("click \"Replace the image…\"\ntype {}\nkey enter", (folder / "small.png").string()));
  REQUIRE(eventually([&] { return shows(*ann, "", "log").contains("too small for 3 frames"); }));
  REQUIRE(write_file(folder / "broken.png", "not an image"));
  ann->play(fmt::format("move @8,8\ndrop {}", (folder / "broken.png").string()));
  REQUIRE(eventually([&] { return shows(*ann, "", "log").contains("broken.png"); }));
  CHECK(stored_in("hero", "size") == "[64,16]");
}

TEST_CASE_METHOD(Workshop, "The Assets panel files and finds assets and asks before one in use is deleted") {
  edit(R"([{"command": "create", "as": "$cave", "kind": "scene", "name": "Cave"},
           {"command": "create", "as": "$rock", "kind": "shape", "parent": "$cave", "name": "Rock",
            "values": {"fill": "#ffff00"}}])");
  const auto ann = join_with_texture();
  const Vec2 thumbnail = ann->widget("asset:Cave").center() - Vec2{0, 9};
  CHECK(eventually([&] { return ann->pixel(thumbnail) == Color{255, 255, 0}; }));
  set("$rock", {{"fill", "#00ffff"}});
  CHECK(eventually([&] { return ann->pixel(thumbnail) == Color{0, 255, 255}; }));

  CHECK_FALSE(ann->widget("start:Level").empty());
  ann->play("right-click asset:Cave");
  ann->picture("asset-menu");
  ann->play("click \"Make it the start scene\"\nwait start:Cave");
  ann->play("click New\nclick \"Add folder\"\ntype Art\nkey enter");
  ann->play(
      "click asset:Cave\nhold shift\nclick asset:hero\nrelease shift\nhold ctrl\nclick asset:Level\nrelease ctrl");
  CHECK(shows(*ann, "drag asset:hero asset:Art", "undo") == R"(Move 2 records into "Art")");
  CHECK(ann->widget("asset:hero").empty());
  ann->play(
      "double-click asset:Art\ndrag asset:Cave \"folder:All assets\"\nclick asset:hero\nkey f2\ntype Knight\nkey "
      "enter");
  CHECK(ann->widget("asset:Cave").empty());

  std::string texture;
  ann->play("wait saved");
  for (const auto& [id, values] : ann->records()) {
    if (text_at(values, "name") == "Knight") texture = id;
  }
  edit(fmt::format(R"([{{"command": "slice", "id": "{}", "cell": [16, 16]}}])", texture));
  CHECK(shows(*ann, "click unfold:Knight\ndrag \"asset:Knight 2\" @200,200", "undo") == R"(Add "Knight 2")");
  ann->picture("assets");
  ann->play("click \"folder:All assets\"\nclick \"Search the assets\"\ntype \"kni 7\"\nwait \"asset:Knight 7\"");
  CHECK(ann->widget("asset:Cave").empty());

  ann->play("key escape\nclick tab:Problems\nwait \"No problems\"\nclick tab:Assets\ndouble-click asset:Cave");
  ann->play("click asset:Art\nkey delete\nwait \"use:Knight 2\"");
  ann->picture("uses");
  const Json gone_to = ann->play("click \"use:Knight 2\"");
  CHECK(text_of(gone_to, "scene") + text_of(gone_to, "selection") == R"(Level["Knight 2"])");
  CHECK_FALSE(ann->record("Art").is_null());
  ann->play("right-click asset:Level\nclick \"Where is this used?\"\nwait Close\nkey escape");
  ann->play("click document:Cave\nright-click asset:Art\nclick Delete\nclick \"Delete anyway\"");
  CHECK(ann->record("Art").is_null());

  ann->play("wait \"badge:Problems 1\"\nclick tab:Problems");
  ann->picture("problems");
  const Json problem = ann->play("click \"problem:Knight 2\"");
  CHECK(text_of(problem, "scene") + text_of(problem, "selection") == R"(Level["Knight 2"])");
  ann->play("key ctrl+z\nwait \"No problems\"");
  // A plan may name only a file that the server has, so this one is lost before any editor has seen it.
  const Bytes lost = sheet_png({1, 2, 3});
  server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", project, sha256(lost)), server.admin_token(), lost);
  ann->process().signal(SIGSTOP);
  edit(fmt::format(R"([{{"command": "create", "kind": "instance", "name": "Blank", "parent": "$level"}},
                       {{"command": "create", "kind": "texture", "name": "Lost", "values": {{"file": "{}"}}}}])",
                   sha256(lost)));
  server.sql(fmt::format("delete from files where sha256 = '{}'", sha256(lost)));
  ann->process().signal(SIGCONT);
  ann->play("wait problem:Blank\nwait problem:Lost\nwait \"badge:Problems 2\"");
}
