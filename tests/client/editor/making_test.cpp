#include "tests/client/editor/editor.hpp"

#include <catch2/catch_test_macros.hpp>

namespace troupe::test {

TEST_CASE_METHOD(Studio, "The library is clicked or dragged from, and a sheet is placed as its first animation") {
  const auto ann = join("ann");
  const Json taken = ann->play("click row:Red\nclick tab:Library\nclick library:Puff\nwait saved");
  CHECK(text_of(taken, "selection") == R"(["Red"])");
  CHECK_FALSE(ann->widget("library:Fox").empty());
  CHECK(text_of(ann->play("drag library:Sparkle @200,200 8"), "selection") == R"(["Sparkle"])");
  ann->play(
      "click \"Search the library\"\ntype \"fox art\"\ndrag \"library:Fox art\" @250,200 8\nwait saved\nwait loaded");
  ann->picture("library");
  const JsonObject records = server.records(project);
  const auto placed = std::ranges::find_if(records, [](const auto& entry) {
    return text_at(entry.value(), "kind") == "sprite" && text_at(entry.value(), "name") == "Fox art";
  });
  REQUIRE(placed != records.end());
  CHECK(text_at(records.at(text_at(placed->value(), "texture")), "kind") == "animation");
}

TEST_CASE_METHOD(Studio, "A new scene has a camera, an anchor keeps an object in its place, and F5 ends typing") {
  const auto ann = join("ann");
  ann->play("click Add\nclick \"Add scene\"\nwait row:Camera");
  CHECK(text_of(ann->record("Camera"), "position") == "[480,270]");
  CHECK(text_of(ann->play("key ctrl+k\ntype \"add button\"\nkey enter"), "selection") == R"(["Button"])");
  ann->play("click \"Position X\"\ntype 900\nkey enter\nclick \"Position Y\"\ntype 40\nkey f5\nwait step:1\nkey f8");
  CHECK(text_of(ann->record("Button"), "position") == "[900,40]");
  ann->play("move \"Position X\"\nmove ~-60,0\nscroll -30\nclick Anchor\nclick \"Top right\"");
  ann->picture("anchored");
  CHECK(text_of(ann->record("Button"), "position") == "[-60,40]");
}

TEST_CASE_METHOD(Studio, "The palette keeps the keys after Enter on nothing, and a row takes a behaviour") {
  const auto ann = join("ann");
  ann->play("key ctrl+k\ntype zzqq\nkey enter\nkey ctrl+a\ntype \"add button\"\nkey enter\nwait row:Button");
  ann->play("click tab:Library\nclick \"Search the library\"\ntype pickup\ndrag library:Pickup row:Red 8\nwait saved");
  const JsonObject records = server.records(project);
  const auto given =
      std::ranges::find_if(records, [](const auto& entry) { return text_at(entry.value(), "kind") == "behaviour"; });
  REQUIRE(given != records.end());
  CHECK(text_at(records.at(text_at(given->value().at("place"), "parent")), "name") == "Red");
}

}  // namespace troupe::test
