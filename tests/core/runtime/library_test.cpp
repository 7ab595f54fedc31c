#include "core/commands/library.hpp"

#include "core/commands/validate.hpp"
#include "core/game/playtest.hpp"
#include "core/library/content.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/scenes.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

std::string taking(std::string_view name, std::string_view alias = "$taken") {
  return fmt::format(R"({{"command": "use_library", "name": "{}", "as": "{}"}})", name, alias);
}

/// A floor whose top is at 0, from -200 to 200.
struct Yard : Game {
  Yard() : Game(R"({"command": "create", "kind": "camera", "parent": "$level"})") { block({0, 10}, {400, 20}); }

  void block(Vec2 at, Vec2 size) {
    edit(fmt::format(R"({{"command": "create", "kind": "collider", "parent": "$level",
                          "values": {{"position": [{}, {}], "size": [{}, {}]}}}})",
                     at.x, at.y, size.x, size.y));
  }
  /// An instance of a prefab of the library, under its name.
  void put(std::string_view prefab, Vec2 at) {
    const std::string alias = fmt::format("$prefab{}", ++placed);
    edit(fmt::format(R"({}, {{"command": "create", "kind": "instance", "name": "{}", "parent": "$level",
                              "values": {{"prefab": "{}", "position": [{}, {}]}}}})",
                     taking(prefab, alias), prefab, alias, at.x, at.y));
  }
  Vec2 where(const std::string& name) { return runtime::mover_of((*this)[name]).world().origin; }
  double variable(std::string_view name) { return number_at(world().behaviours().variables(), name, -1); }

  int placed = 0;
};

}  // namespace

TEST_CASE("Everything in the library is copied whole, once, and without a problem") {
  Game game;
  for (const LibraryItem& item : library_items()) {
    INFO(item.record->title());
    CHECK(item.about.ends_with('.'));
    game.edit(taking(item.record->title(), fmt::format("${}", item.record->id)));
    CHECK(copy_in(game.model(), *item.record) != nullptr);
  }
  const auto held = [](std::string_view hash) { return library_file(hash).has_value(); };
  for (const Problem& problem : validate(game.model(), held)) FAIL_CHECK(problem.message);
  const Json again = parse_json(R"({"steps": [{"command": "use_library", "name": "Fox"}]})").value();
  CHECK(try_plan(game.document, again).value().change.empty());
  const Json misspelt = parse_json(R"({"steps": [{"command": "use_library", "name": "Patroll"}]})").value();
  CHECK_THAT(try_plan(game.document, misspelt).error().message, Catch::Matchers::ContainsSubstring("\"Patrol\""));
}

TEST_CASE_METHOD(Yard, "What comes from the library uses the project's changed copies") {
  edit(taking("Game") + R"(, {"command": "use_library", "name": "Game", "part": "score", "as": "$score"},
                             {"command": "set", "id": "$score", "values": {"name": "points"}})");
  put("Fox", {0, -40});
  put("Slime", {0, 0});
  step(30);
  CHECK(variable("points") == 2);
}

TEST_CASE_METHOD(Yard, "The library's patrol turns at a wall and at a ledge") {
  block({120, -20}, {20, 40});
  put("Slime", {-150, 0});
  Box roamed;
  for (int frame = 0; frame < 1200; ++frame) {
    step();
    roamed.add(where("Slime"));
  }
  CHECK((roamed.min.x > -200 && roamed.min.x < -188));
  CHECK((roamed.max.x > 102 && roamed.max.x < 105));
  CHECK(roamed.size().y < 2);
  CHECK(where("Slime").x < 0);
}

TEST_CASE_METHOD(Yard, "The library's platformer character runs, and jumps as high as jump is held") {
  put("Fox", {0, 0});
  hold("right", 60);
  CHECK((where("Fox").x > 95 && where("Fox").x < 105));
  const auto height = [&](int held) {
    double highest = 0;
    for (int frame = 0; frame < 60; ++frame) {
      frame < held ? hold("jump") : step();
      highest = std::max(highest, -where("Fox").y);
    }
    return highest;
  };
  CHECK(std::abs(height(40) - 54) < 4);
  CHECK(height(3) < 30);
  CHECK(log() == std::vector<std::string>{});
}

TEST_CASE_METHOD(Yard, "The library's top-down character is as fast on a diagonal, and slides along a wall") {
  put("Witch", {0, -100});
  step(30, {{{"right", 1.0}, {"down", 1.0}}});
  CHECK(std::abs(length(where("Witch") - Vec2{0, -100}) - 40) < 1);
  step(120, {{{"right", 1.0}, {"down", 1.0}}});
  CHECK((where("Witch").y < 0 && where("Witch").x > 135));
}

TEST_CASE_METHOD(Yard, "The library's pickup, damage and checkpoint work together") {
  put("Fox", {-100, 0});
  put("Coin", {-70, -8});
  put("Flag", {-40, 0});
  put("Spikes", {0, 0});
  block({16, -100}, {16, 200});
  hold("right", 45);
  CHECK((variable("score") == 1 && variable("best") == 1 && find("Coin") == nullptr));
  hold("right", 20);
  CHECK(variable("health") == 2);
  while (variable("health") < 3 && world().steps() < 600) hold("right");
  CHECK(std::abs(where("Fox").x + 40) < 3);
  CHECK(log() == std::vector<std::string>{});
}

TEST_CASE_METHOD(Yard, "A playtest sees a touch that is the end of what was touched") {
  put("Fox", {0, 0});
  put("Coin", {30, -8});
  const Json input = parse_json(R"([{"frames": 60, "hold": ["right"]}])").value();
  const auto played = runtime::playtest(model(), {.input = input, .until = {"Fox touches Coin"}}).value();
  CHECK((played.reached && text_at(played.collisions.back(), "a") != text_at(played.collisions.back(), "b")));
  CHECK(to_text(played.collisions.back()).contains(R"("Coin")"));
}

TEST_CASE_METHOD(Yard, "The library's slime is stomped from above, and hurts from the side") {
  put("Fox", {0, -40});
  put("Slime", {4, 0});
  put("Slime", {60, 0});
  step(30);
  CHECK((variable("score") == 2 && variable("health") == 3 && where("Fox").y < -10));
  while (variable("health") == 3 && world().steps() < 200) step();
  CHECK(variable("score") == 2);
  CHECK(variable("health") == 2);
}

TEST_CASE_METHOD(Yard, "The library's goal loads the scene that it is given") {
  put("Fox", {0, 0});
  edit(R"({"command": "create", "as": "$next", "kind": "scene", "name": "Next"},
          {"command": "use_library", "name": "Star", "part": "Goal", "as": "$goal"},
          {"command": "use_library", "name": "Star", "as": "$star"},
          {"command": "create", "kind": "instance", "parent": "$level",
           "values": {"override/$goal/value/next": "$next", "prefab": "$star", "position": [40, -10]}})");
  hold("right", 90);
  CHECK(world().scenes().main().root->id() == id("$next"));
  CHECK_FALSE(world().paused());
}

}  // namespace troupe::test
