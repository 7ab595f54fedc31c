// The commands that give bodies, colliders and joints.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/schema/drawing_properties.hpp"
#include "tests/core/runtime/physics/yard.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Without what every record has.
std::string keys_of(const Record& record) {
  JsonObject values = record.values;
  for (const char* key : {"kind", "place", "name"}) values.erase(key);
  return to_text(canonical(values));
}

std::string refusal(Yard& yard, JsonObject step) {
  const auto planned = try_plan(yard.document, plan_of(std::move(step)));
  return planned ? "" : planned.error().message;
}

}  // namespace

TEST_CASE_METHOD(Yard, "Physics: add_body leaves a picture where it is, in a body whose collider fits it") {
  add("texture", "art", "", R"("size": [20, 30])");
  add("texture", "cut", "", R"("size": [20, 20], "outline": [[0, 20], [10, 0], [20, 20]])");
  add("sprite", "hero", "level",
      R"("texture": "$art", "position": [50, 60], "rotation": 90, "scale": [-2, 2], "pivot": [0.5, 1])");
  add("sprite", "spike", "level", R"("texture": "$cut")");
  add("shape", "ball", "level", R"("shape": "ellipse", "size": [30, 30])");
  add("group", "pair", "level");
  add("shape", "left", "pair", R"("size": [10, 10], "position": [-20, 0])");
  add("shape", "right", "pair", R"("size": [10, 10], "position": [40, 10])");
  const Transform before = model().find(id("$hero"))->world();
  edit(R"({"command": "add_body", "ids": ["$hero", "$spike", "$ball", "$pair"], "type": "kinematic"})");
  const auto body_over = [&](const std::string& alias) -> const Record& { return *model().find(id(alias))->parent; };
  const auto collider_by = [&](const std::string& alias) { return keys_of(**body_over(alias).children.rbegin()); };
  CHECK(model().find(id("$hero"))->world() == before);
  CHECK(body_over("$hero").title() == "hero");
  CHECK(keys_of(body_over("$hero")) == R"({"position":[50,60],"rotation":90,"type":"kinematic"})");
  CHECK(collider_by("$hero") == R"({"position":[0,-30],"size":[40,60]})");
  CHECK(collider_by("$spike") == R"({"points":[[-10,10],[0,-10],[10,10]],"shape":"polygon"})");
  CHECK(collider_by("$ball") == R"({"radius":15,"shape":"circle"})");
  CHECK(collider_by("$pair") == R"({"position":[10,5],"size":[70,20]})");
}

TEST_CASE_METHOD(Yard, "Physics: add_body gives the body its object's class and behaviours") {
  add("graph", "walking", "");
  add("shape", "hero", "level", R"("class": "player")");
  add("behaviour", "walks", "hero", R"("graph": "$walking")");
  edit(R"({"command": "add_body", "ids": ["$hero"]})");
  const Record& hero = *model().find(id("$hero"));
  CHECK(hero.parent->get(props::class_name) == "player");
  CHECK(hero.get(props::class_name).empty());
  CHECK(model().find(id("$walks"))->parent == hero.parent);
}

TEST_CASE_METHOD(Yard, "Physics: fit_collider keeps a collider's shape, and gives anything else a new one") {
  body("hero", {0, 0}, "", R"("shape": "capsule", "position": [9, 9])");
  CHECK_THAT(refusal(*this, {{"command", "fit_collider"}, {"ids", JsonArray{id("$hero_shape").text()}}}),
             ContainsSubstring("has no sprite or shape"));
  add("shape", "look", "hero", R"("size": [12, 40], "pivot": [0.5, 1])");
  add("shape", "rock", "level", R"("size": [50, 20], "position": [100, 0])");
  edit(R"({"command": "fit_collider", "ids": ["$hero_shape", "$rock"], "as": "$made"})");
  CHECK(keys_of(*model().find(id("$hero_shape"))) == R"({"position":[0,-20],"shape":"capsule","size":[12,40]})");
  CHECK(ray({50, 0}, {200, 0})->point == Vec2{75, 0});
}

TEST_CASE_METHOD(Yard, "Physics: join holds a body to another where they are, and refuses what is no body") {
  body("hook", {0, 0}, R"("type": "static")");
  body("lamp", {60, 80}, R"("rotation": 90, "drag": 5)");
  edit(R"({"command": "join", "id": "$lamp", "to": "$hook", "type": "distance"})");
  step(300);
  CHECK_THAT(at("lamp"), about({0, 100}, 0.5));

  const std::string lamp = id("$lamp").text();
  CHECK_THAT(refusal(*this, {{"command", "join"}, {"id", lamp}, {"to", lamp}}), ContainsSubstring("to itself"));
  CHECK_THAT(refusal(*this, {{"command", "join"}, {"id", lamp}, {"type", "hing"}}), ContainsSubstring("hinge"));
  CHECK_THAT(refusal(*this, {{"command", "join"}, {"id", id("$lamp_shape").text()}}),
             ContainsSubstring("must be a body"));
  CHECK_THAT(refusal(*this, {{"command", "add_body"}, {"ids", JsonArray{lamp}}}), ContainsSubstring("cannot be given"));
}
