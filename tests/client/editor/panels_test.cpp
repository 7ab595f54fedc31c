#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/editor/editor.hpp"
#include "tests/support/stock_client.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Studio, "The outliner reparents and reorders and renames and hides and searches") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("drag row:Blue row:Holder"), "undo") == R"(Move "Blue" into "Holder")");
  CHECK(editor->record("Blue").at("place").at("parent") == ids.at("$holder"));
  CHECK(text_of(editor->record("Blue"), "position") == "[100,-200]");

  CHECK(text_of(editor->play("drag row:Holder row:Blue"), "undo") == R"(Move "Blue" into "Holder")");
  editor->play("move row:Holder\ndown\nmove row:Red 2\nmove ~0,-9");
  editor->picture("reorder");
  CHECK(text_of(editor->play("up"), "undo") == R"(Reorder "Holder")");
  CHECK(editor->widget("row:Holder").min.y < editor->widget("row:Red").min.y);

  editor->play("click row:Red\nkey f2\ntype Nothing\nkey escape\nkey f2\ntype \"100% ##red\"\nkey enter");
  CHECK_FALSE(editor->record("100% ##red").is_null());
  CHECK(text_of(editor->play("move row:Blue\nclick visible:Blue"), "undo") == R"(Hide "Blue")");
  editor->picture("outliner");

  editor->play("click open:Holder");
  CHECK(editor->widget("row:Blue").empty());
  editor->play("click \"Search the scene\"\ntype BLU");
  CHECK_FALSE(editor->widget("row:Blue").empty());
  CHECK(editor->widget("row:100% ##red").empty());
}

TEST_CASE_METHOD(Studio, "A search follows what others rename and add") {
  const auto editor = join("ann");
  editor->play("click \"Search the scene\"\ntype green\nwait \"Search the scene\"");
  set("$red", {{"name", "Evergreen"}});
  editor->play("wait row:Evergreen");
  const JsonObject step{
      {"command", "create"}, {"kind", "group"}, {"name", "Green hill"}, {"parent", ids.at("$holder")}};
  server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray{step}}});
  editor->play("wait \"row:Green hill\"");
  CHECK_FALSE(editor->widget("row:Holder").empty());
  CHECK(editor->widget("row:Blue").empty());
}

TEST_CASE_METHOD(Studio, "The inspector reads a selection that takes it several frames to its end") {
  JsonArray steps;
  for (int index = 0; index < 700; ++index) {
    const JsonObject values{
        {"position", JsonArray{200, 200}}, {"size", JsonArray{4, 4}}, {"rotation", index == 699 ? 30 : 0}};
    steps.push_back(JsonObject{{"command", "create"},
                               {"kind", "shape"},
                               {"name", fmt::format("Dot {}", index)},
                               {"parent", ids.at("$level")},
                               {"values", values}});
  }
  server.edit(project, server.admin_token(), JsonObject{{"steps", steps}});
  const auto editor = join("ann");
  CHECK(array_at(editor->play("drag @170,170 @230,230\nwait reset:Rotation"), "selection").size() == 700);
  editor->picture("many-selected");
  editor->play("click reset:Rotation\nwait saved");
  CHECK(member(editor->record("Dot 699"), "rotation") == nullptr);
  CHECK(eventually([&] { return editor->widget("reset:Rotation").empty(); }));
}

TEST_CASE_METHOD(Studio, "What has lost its scene shows under Lost and found and can be dragged back") {
  const auto editor = join("ann");
  StockClient stock(server, project, server.admin_token());
  REQUIRE(eventually([&] { return stock.synced(); }));
  stock.create("stray", {{"kind", "shape"}, {"name", "Stray"}, {"place", {{"parent", "gone"}, {"order", "a0"}}}});
  editor->play("wait \"Lost and found\"");
  editor->picture("lost");
  editor->play("drag row:Stray row:Level");
  CHECK(editor->record("Stray").at("place").at("parent") == ids.at("$level"));
  CHECK(editor->widget("Lost and found").empty());
}

TEST_CASE_METHOD(Studio, "The inspector scrubs with a preview and types and resets and edits several at once") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click @100,100\nmove \"Position X\"\ndown\nmove ~40,0 4"), "undo") == "null");
  CHECK(editor->widget("handle:top").center().x > editor->widget("Scene view").center().x - 80);
  CHECK(text_of(editor->record("Red"), "position") == "[100,100]");
  CHECK(text_of(editor->play("up"), "undo") == R"(Move "Red")");
  CHECK(text_of(editor->record("Red"), "position") == "[140,100]");
  CHECK(text_of(editor->play("key ctrl+z"), "undo") == "null");

  CHECK(text_of(editor->play("move Rotation\ndown\nmove ~40,0 4\nkey escape\nup"), "undo") == "null");
  const Json cancelled = editor->play("click Rotation\ntype 45\nkey escape");
  CHECK(text_of(cancelled, "undo") == "null");
  CHECK(text_of(cancelled, "selection") == R"(["Red"])");
  editor->play("click Rotation\ntype 12.5\nkey tab\ntype 3\nclick @300,100");
  CHECK(text_of(editor->record("Red"), "rotation") == "12.5");
  CHECK(text_of(editor->record("Red"), "scale") == "[3,1]");
  CHECK(text_of(editor->record("Blue"), "scale") == "none");

  editor->play("hold shift\nclick @100,100\nrelease shift");
  editor->picture("several");
  CHECK(text_of(editor->play("click \"Position Y\"\ntype 7\nkey enter"), "undo") == "Move 2 objects");
  CHECK(text_of(editor->record("Red"), "position") == "[100,7]");
  CHECK(text_of(editor->record("Blue"), "position") == "[300,7]");
  editor->play("click Fill\ntype 00ff00\nkey enter\nclick reset:Rotation\nclick Shape\nclick Polygon");
  CHECK(text_of(editor->record("Blue"), "fill") == "#00ff00");
  CHECK(text_of(editor->record("Red"), "rotation") == "none");
  CHECK(array_at(editor->record("Red"), "points").size() == 3);

  editor->play("click row:Red\nclick swatch:Fill\ndrag \"Colour picker\" ~-20,20");
  editor->picture("colour");
  CHECK(text_of(editor->play("key escape"), "undo") == R"(Set fill of "Red")");
}

TEST_CASE_METHOD(Studio, "The inspector shows keys that this version does not know and keeps them") {
  const auto editor = join("ann");
  StockClient stock(server, project, server.admin_token());
  REQUIRE(eventually([&] { return stock.synced(); }));
  stock.set(ids.at("$holder").as_string(), "mood", "sly");
  editor->play("click row:Holder\nwait key:mood\nclick Visible");
  editor->picture("unknown-key");
  CHECK(text_of(editor->record("Holder"), "mood") == "sly");
  editor->play("click \"Remove this key\"");
  CHECK(text_of(editor->record("Holder"), "mood") == "none");
}

TEST_CASE_METHOD(Studio, "A dropped image becomes an asset that drags into the scene and a bad file is named") {
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "lime.png", encode_png(Image::filled(20, 20, {0, 255, 0})).value()));
  REQUIRE(write_file(folder / "plum.png", encode_png(Image::filled(20, 20, {128, 0, 128})).value()));
  REQUIRE(write_file(folder / "notes.png", "not an image"));
  const auto editor = join("ann");
  editor->play(fmt::format("move dock:bottom\ndrop {}\nwait asset:lime", (folder / "lime.png").string()));
  CHECK(editor->widget("row:lime").empty());
  CHECK(text_of(editor->play("drag asset:lime @200,200\nwait loaded"), "undo") == R"(Add "lime")");

  editor->play("click @0,0");
  CHECK(std::ranges::count(editor->window().pixels, Color{0, 255, 0}) >= 20 * 20 + 60 * 60);

  editor->play(fmt::format("move @50,250\ndrop {}\nwait row:plum\nwait saved", (folder / "plum.png").string()));
  CHECK(server.call("GET", "/api/v1/projects/" + project + "/files", server.admin_token())
            .json.at("files")
            .as_array()
            .size() == 2);
  editor->play("key ctrl+z");
  CHECK(editor->record("plum").is_null());
  CHECK(text_of(editor->play("click asset:lime\nkey delete\nwait use:lime\nclick \"Delete anyway\""), "undo") ==
        R"(Delete the texture "lime")");
  editor->play("key ctrl+z");

  editor->play(fmt::format("key ctrl+i\ntype {}\nkey enter\nclick notes.png", folder.path().string()));
  editor->picture("import");
  editor->play("click \"Import the file\"\nclick tab:Console");
  REQUIRE(eventually([&] { return text_of(editor->play(), "log").contains("notes.png"); }));
  editor->picture("console");
}

TEST_CASE_METHOD(Studio, "The palette runs commands and goes to objects") {
  const auto editor = join("ann");
  editor->play("key ctrl+k\ntype add");
  editor->picture("palette");
  CHECK(text_of(editor->play("type \" elps\"\nkey enter"), "undo") == R"(Add "Ellipse")");
  CHECK(text_of(editor->play("key ctrl+k\ntype blu\nkey enter"), "selection") == R"(["Blue"])");
  CHECK(text_of(editor->play("key ctrl+k\ntype del\nkey escape"), "selection") == R"(["Blue"])");
  CHECK(text_of(editor->play("click Add\nclick \"Add scene\""), "scene") == "Scene");
  editor->picture("empty-scene");
  CHECK(text_of(editor->play("key ctrl+z"), "scene") == "Level");
  editor->play("key f1");
  editor->picture("shortcuts");
  CHECK_FALSE(editor->widget("Close").empty());
}

TEST_CASE_METHOD(Studio, "Panels resize and fold and trade tabs and are remembered") {
  const auto editor = join("ann");
  const double width = editor->widget("dock:left").size().x;
  editor->play("drag splitter:left ~80,0\ndrag tab:Assets dock:left\nclick \"Fold the right panel\"");
  editor->picture("layout");
  editor->send("close");
  REQUIRE(editor->process().wait() == 0);
  editor->start();
  editor->play("wait tab:Assets");
  CHECK(std::abs(editor->widget("dock:left").size().x - width - 80) <= 2);
  CHECK(editor->widget("dock:left").contains(editor->widget("tab:Assets").center()));
  CHECK(editor->widget("dock:right").size().x < 50);
  editor->play("click tab:Inspector\nkey ctrl+equal\nkey ctrl+equal");
  CHECK(editor->widget("dock:right").size().x > 340);
  editor->picture("large");
}

TEST_CASE_METHOD(Studio, "A wrong line of a script stops the editor and is named") {
  const auto editor = join("ann");
  editor->send("jump 3");
  CHECK(editor->process().wait() == 1);
  CHECK_THAT(editor->process().errors(), ContainsSubstring("Line 5 of the script (jump 3)"));
}

TEST_CASE_METHOD(Studio, "Passing through a rounded number leaves it exactly as it was") {
  set("$red", {{"position", JsonArray{100.123456, 100.654321}}});
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click row:Red\nclick \"Position X\"\nkey tab\nkey tab\nkey enter"), "undo") == "null");
  editor->play("click \"Position X\"\nkey tab\nkey end\ntype 9\nkey enter");
  CHECK(text_of(editor->record("Red"), "position") == "[100.123456,100.6543219]");
}

TEST_CASE_METHOD(Studio, "Tabs stay clear of the fold button in the narrowest dock") {
  const auto editor = join("ann");
  editor->play("drag tab:Trash dock:left\ndrag splitter:left 20,400");
  editor->picture("narrow-tabs");
  CHECK(editor->widget("tab:Trash").max.x <= editor->widget("Fold the left panel").min.x);
  editor->play("click tab:History\nwait Take");
}
