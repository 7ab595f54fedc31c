#include <catch2/catch_test_macros.hpp>
#include <csignal>

#include "core/commands/plan.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/property.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

TEST_CASE_METHOD(Studio, "Clicks and marquees select and an empty group is picked by its mark") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click @100,100"), "selection") == R"(["Red"])");
  CHECK(text_of(editor->play("hold shift\nclick @300,100\nrelease shift"), "selection") == R"(["Red","Blue"])");
  CHECK(text_of(editor->play("click @200,200"), "selection") == "[]");
  CHECK(text_of(editor->play("click @203,297"), "selection") == R"(["Holder"])");
  CHECK(text_of(editor->play("drag @200,30 @400,200"), "selection") == R"(["Blue"])");
  CHECK(text_of(editor->play("move @20,20\ndown\nmove @400,350 2"), "selection") == R"(["Red","Blue","Holder"])");
  editor->picture("marquee");
  CHECK(text_of(editor->play("key escape\nup"), "selection") == R"(["Blue"])");
  set("$red", {{"locked", true}});
  const Json report = editor->play("wait locked:Red\nclick @100,100");
  CHECK(text_of(report, "selection") == "[]");
  CHECK(text_of(report, "undo") == "null");
}

TEST_CASE_METHOD(Studio, "A marquee that is held follows what others delete and move") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("move @20,20\ndown\nmove @140,200"), "selection") == R"(["Red"])");
  server.edit(project, server.admin_token(), plan_of({{"command", "delete"}, {"ids", JsonArray(1, ids.at("$red"))}}));
  set("$blue", {{"position", {100, 180}}});
  set("$holder", {{"locked", true}});
  CHECK(text_of(editor->play("wait locked:Holder\nup"), "selection") == R"(["Blue"])");
}

TEST_CASE_METHOD(Studio, "A marquee over very many objects selects them when it is let go and they move as one step") {
  JsonArray steps;
  for (int index = 0; index < 1300; ++index) {
    const JsonObject values{{"position", {150 + index % 50 * 2, 60 + index / 50 * 3}}, {"size", {2, 3}}};
    steps.push_back(
        JsonObject{{"command", "create"}, {"kind", "shape"}, {"parent", ids.at("$level")}, {"values", values}});
  }
  server.edit(project, server.admin_token(), JsonObject{{"steps", steps}});
  const auto editor = join("ann");
  CHECK(text_of(editor->play("move @20,20\ndown\nmove @140,200"), "selection") == R"(["Red"])");
  CHECK(text_of(editor->play("move @400,200 1"), "selection") == R"(["Red"])");
  editor->picture("marquee-of-many");
  CHECK(array_at(editor->play("up"), "selection").size() == 1302);
  CHECK(text_of(editor->play("move @300,100\ndown\nhold ctrl\nmove @300,140 4\nup\nrelease ctrl\nwait saved"),
                "undo") == "Move 1302 objects");
  CHECK(stored("$red", "position").at(1).as_double() > 135);
}

TEST_CASE_METHOD(Studio, "A crowded scene shows with its images though one of them never comes") {
  constexpr Color green{20, 200, 90, 255};
  const auto add_sprite = [&](Color color, int x) {
    const Bytes file = encode_png(Image::filled(32, 32, color)).value();
    server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", project, sha256(file)), server.admin_token(), file);
    const JsonObject texture{{"command", "create"},
                             {"as", "$texture"},
                             {"kind", "texture"},
                             {"values", JsonObject{{"file", sha256(file)}, {"size", {32, 32}}}}};
    const JsonObject sprite{{"command", "create"},
                            {"kind", "sprite"},
                            {"parent", ids.at("$level")},
                            {"values", JsonObject{{"texture", "$texture"}, {"position", {x, 200}}}}};
    server.edit(project, server.admin_token(), JsonObject{{"steps", {texture, sprite}}});
    return sha256(file);
  };
  add_sprite(green, 100);
  server.sql(fmt::format("delete from files where sha256 = '{}'", add_sprite({1, 2, 3, 255}, 300)));
  const JsonObject speck{{"command", "create"},
                         {"kind", "shape"},
                         {"parent", ids.at("$holder")},
                         {"values", JsonObject{{"size", {1, 1}}}}};
  for (int plan = 0; plan < 4; ++plan)
    server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray(5000, speck)}});

  const auto editor = join("ann");
  CHECK(eventually([&] { return std::ranges::count(editor->window().pixels, green) >= 30L * 30; }));
}

TEST_CASE_METHOD(Studio, "A gesture is one undo step and a cancelled or empty one is none") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("move @100,100\ndown\nmove @150,150 2\nkey escape\nmove @160,160\nup"), "undo") == "null");
  CHECK(text_of(editor->play("move @100,100\ndown\nmove @150,150 2\nmove @100,100\nup"), "undo") == "null");
  CHECK(text_of(editor->play("key ctrl+;\ndrag @100,100 @140,130\nwait saved"), "undo") == R"(Move "Red")");
  CHECK(to_text(stored("$red", "position")) == "[140,130]");

  editor->play("drag handle:bottom-right ~64,32");
  CHECK(text_of(editor->record("Red"), "scale") == "[2,1.5]");
  CHECK(text_of(editor->record("Red"), "position") == "[172,146]");
  editor->play("hold shift\ndrag handle:rotate @260,149\nrelease shift");
  CHECK(text_of(editor->record("Red"), "rotation") == "90");
  editor->picture("handles");
  editor->play("key left\nkey shift+down");
  CHECK(text_of(editor->record("Red"), "position") == "[171,156]");

  const Json report = editor->play("key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z");
  CHECK(text_of(report, "undo") == "null");
  CHECK(text_of(report, "redo") == R"(Move "Red")");
  CHECK(text_of(editor->record("Red"), "position") == "[100,100]");
  CHECK(text_of(editor->record("Red"), "scale") == "none");
}

TEST_CASE_METHOD(Studio, "Duplicate and delete and the stacking keys act on the selection") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click @100,100\nkey ctrl+d"), "selection") == R"(["Red 2"])");
  CHECK(text_of(editor->play("key ctrl+[\nclick @110,110"), "selection") == R"(["Red"])");
  CHECK(text_of(editor->play("key delete\nclick @110,110"), "selection") == R"(["Red 2"])");
  CHECK(editor->record("Red").is_null());
  editor->play("right-click @110,110");
  editor->picture("context-menu");
  CHECK(text_of(editor->play("click Duplicate\nkey ctrl+a"), "selection") == R"(["Red 2","Red 3","Blue","Holder"])");
}

TEST_CASE_METHOD(Studio, "The view pans and zooms about the pointer and fits and is remembered") {
  const auto editor = join("ann");
  const Json before = editor->play().at("view");
  const Json panned = editor->play("move @200,200\ndown middle\nmove ~-50,20 2\nup middle").at("view");
  CHECK(*as_vec2(&panned.at("center")) - *as_vec2(&before.at("center")) == Vec2{50, -20});
  const Json zoomed = editor->play("move @128,128\nscroll 6\ndown\nup");
  CHECK(number_at(zoomed.at("view"), "zoom") > 2.9);
  CHECK(text_of(zoomed, "selection") == R"(["Red"])");
  const Json framed = editor->play("double-click row:Blue").at("view");
  CHECK(text_of(framed, "center") == "[300,100]");

  editor->send("close");
  REQUIRE(editor->process().wait() == 0);
  editor->start();
  CHECK(editor->play("wait row:Red").at("view") == framed);
  CHECK(editor->play("key home").at("view").at("center") == before.at("center"));
}

TEST_CASE_METHOD(Studio, "A viewer can select but nothing that they do is an edit") {
  const auto editor = join("vic", "viewer");
  const std::string hash = text_of(editor->play(), "hash");
  const Json report = editor->play("drag @100,100 @120,150\nclick @100,100\nkey left\nkey delete\ndrag Rotation ~30,0");
  editor->picture("viewer");
  CHECK(text_of(report, "selection") == R"(["Red"])");
  CHECK(text_of(report, "hash") == hash);
  CHECK(editor->widget("handle:rotate").empty());
}

TEST_CASE_METHOD(Studio, "A shortcut counts even when its Ctrl comes up within the same frame") {
  const auto editor = join("ann");
  editor->really_point_at({100, 100});
  editor->real({"click", "1", "keydown", "ctrl"});
  editor->process().signal(SIGSTOP);
  editor->press_blindly({"key", "d", "keyup", "ctrl"});
  editor->process().signal(SIGCONT);
  CHECK(eventually([&] { return text_of(editor->play(), "undo") == R"(Duplicate "Red")"; }));
}

TEST_CASE_METHOD(Studio, "The rulers mark where a dragged object is") {
  const auto editor = join("ann");
  editor->play("click @100,100");
  const Box before = editor->widget("extent:x");
  editor->play("move @100,100\ndown\nmove @180,200 2");
  const Box during = editor->widget("extent:x");
  CHECK(during.min.x > before.max.x);
  editor->play("up\nwait saved");
  CHECK(editor->widget("extent:x") == during);
}

TEST_CASE_METHOD(Studio, "A drag takes the selected object through a larger one but not a selected backdrop") {
  set("$blue", {{"position", JsonArray{100, 100}}, {"size", JsonArray{300, 300}}});
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click row:Red\ndrag @110,110 @130,110"), "undo") == R"(Move "Red")");
  editor->play("key ctrl+]\nclick row:Blue");
  CHECK(text_of(editor->play("drag @130,110 @110,110"), "undo") == R"(Move "Red")");
}

TEST_CASE_METHOD(Studio,
                 "A new object lands clear of marks or at the context menu and can be dragged from under a mark") {
  const auto editor = join("ann");
  editor->play("double-click row:Holder\nkey 1\nkey escape\nclick Add\nclick \"Add text\"");
  CHECK(text_of(editor->record("Text"), "position") == "[200,356]");
  CHECK(text_of(editor->play("drag @200,356 @200,300\ndrag @200,300 @260,300\nclick Edit\nkey escape"), "selection") ==
        R"(["Text"])");
  CHECK(text_of(editor->record("Text"), "position") == "[260,300]");
  editor->play("right-click @50,400\nclick menu:Add\nclick \"Add ellipse\"");
  CHECK(length(*as_vec2(member(editor->record("Ellipse"), "position")) - Vec2{50, 400}) < 2);
}

TEST_CASE_METHOD(Studio, "A copied scene opens and undo goes to the scene that it changes") {
  const auto editor = join("ann");
  CHECK(text_of(editor->play("click row:Level\nkey ctrl+d"), "scene") == "Level 2");
  const Json deleted = editor->play("click \"row:Level 2\"\nkey delete");
  CHECK(text_of(deleted, "scene") == "Level");
  CHECK(text_of(deleted, "undo") == R"(Delete the scene "Level 2")");
  CHECK(text_of(editor->play("key ctrl+z"), "scene") == "Level 2");
  editor->play("resize 700,480\nwait 0.5");
  editor->picture("small");
  CHECK(editor->widget("Scene view").size().x >= 270);
}
