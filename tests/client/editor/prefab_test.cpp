// Prefabs and custom properties in the real editor.
#include <catch2/catch_test_macros.hpp>

#include "core/schema/property.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

TEST_CASE_METHOD(Studio, "A prefab is made and overridden and applied and unpacked while a teammate watches") {
  const auto ada = join("ada");
  const auto ben = join("ben");
  const auto seen_at = [&](Editor& editor, Vec2 at) {
    editor.play("wait saved");
    const Box view = editor.widget("Scene view");
    const Json report = editor.play();
    return editor
        .pixel(view.center() +
               (at - *as_vec2(member(report.at("view"), "center"))) * number_at(report.at("view"), "zoom"))
        .text();
  };
  CHECK(text_of(ada->play("click row:Red\nkey ctrl+shift+m\nwait inner:Red"), "undo") == R"(Make the prefab "Red")");
  const std::string to_fill = "move tab:Inspector\nmove ~0,100\nscroll -4\n";
  ada->play(to_fill + "click \"Red: Fill\"\ntype 00ff00\nkey enter\nwait override:Fill\nwait saved");
  ada->picture("prefab-override");
  CHECK(stored("$red", "fill") != "#00ff00");
  ben->play("click row:Red\nwait inner:Red\n" + to_fill + "wait override:Fill\nkey escape");
  CHECK(seen_at(*ben, {90, 90}) == "#00ff00");

  ada->play("click override:Fill\nclick \"Reset to the prefab's value\"");
  CHECK(ada->widget("override:Fill").empty());
  ada->play("key ctrl+z\nclick override:Fill\nclick \"Apply to the prefab\"\nwait saved");
  CHECK(stored("$red", "fill") == "#00ff00");
  CHECK(ada->widget("override:Fill").empty());

  ada->play("move tab:Inspector\nmove ~0,100\nscroll 30\nclick Open\nclick row:Red");
  ada->picture("prefab-tab");
  ada->play("key ctrl+w\nclick row:Red\nclick Unpack\nwait saved");
  CHECK(text_of(ada->play(), "undo") == R"(Unpack "Red")");
  CHECK(seen_at(*ada, {90, 90}) == "#00ff00");
}

TEST_CASE_METHOD(Studio, "A prefab is nested by dragging and its instances follow and a comment leads into it") {
  const auto ada = join("ada");
  ada->play("click row:Red\nkey ctrl+shift+m\nclick row:Blue\nkey ctrl+shift+m\ndouble-click asset:Blue\nkey 1");
  CHECK(text_of(ada->play("drag asset:Red @0,120"), "undo") == R"(Add "Red")");
  ada->play("key c\nclick @-150,0\ntype Roomy\nkey enter\nwait pin:Roomy\nkey escape\ndouble-click asset:Red\nkey 1");
  const Json refused = ada->play("drag asset:Blue @150,0");
  CHECK(std::string(array_at(refused, "log").back().as_string()).contains("inside itself"));

  set("$red", {{"fill", "#00ff00"}});
  const Json view = ada->play("click document:Level").at("view");
  const Vec2 nested = ada->widget("Scene view").center() + Vec2{310, 230} - *as_vec2(member(view, "center"));
  CHECK(eventually([&] { return ada->pixel(nested) == Color{0, 255, 0}; }));
  CHECK(ada->widget("pin:Roomy").empty());
  CHECK(text_of(ada->play("click tab:Comments\nclick thread:Roomy\nwait pin:Roomy"), "tab") == "Blue");
}

TEST_CASE_METHOD(Studio, "Custom properties are added and typed and renamed and removed in the inspector") {
  const auto ada = join("ada");
  const std::string to_end = "move tab:Inspector\nmove ~0,100\nscroll -30\n";
  ada->play("click row:Holder\n" + to_end + "click \"Add a property\"\ntype lives\nclick \"Whole number\"\n" + to_end +
            "click lives\ntype 2.7\nkey enter\nclick \"Add a property\"\ntype target\nclick Reference\n" + to_end +
            "click target\ntype blu");
  ada->picture("custom-properties");
  ada->play("key enter\nwait saved");
  CHECK(to_text(stored("$holder", "property/lives")) == "3");
  CHECK(stored("$holder", "property/target") == ids.at("$blue"));
  ada->play(
      "click property:lives\nclick \"Property name\"\ntype health\nkey enter\nclick property:target\nclick \"Remove "
      "the property\"\nwait saved");
  CHECK(to_text(stored("$holder", "property/health")) == "3");
  CHECK(stored("$holder", "propertyType/health") == "int");
  for (const char* key : {"property/lives", "propertyType/lives", "property/target", "propertyType/target"})
    CHECK(stored("$holder", key).is_null());
}
