#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "core/runtime/recording.hpp"
#include "core/runtime/scenes.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using namespace runtime;
using Catch::Matchers::ContainsSubstring;

constexpr std::string_view town = R"(
    {"command": "create", "as": "$house", "kind": "prefab", "name": "House"},
    {"command": "create", "as": "$wall", "kind": "shape", "name": "Wall", "parent": "$house", "values": {"position": [1, 2]}},
    {"command": "create", "as": "$eye", "kind": "camera", "name": "Eye", "parent": "$house", "values": {"follow": "$wall", "visible": false}},
    {"command": "create", "as": "$street", "kind": "group", "name": "Street", "parent": "$level", "values": {"position": [100, 0]}},
    {"command": "create", "as": "$first", "kind": "instance", "parent": "$street", "values": {"prefab": "$house", "override/$wall/fill": "#ff0000"}},
    {"command": "create", "as": "$sign", "kind": "text", "name": "Sign", "parent": "$street", "values": {"text": "Hello"}},
    {"command": "create", "as": "$cave", "kind": "scene", "name": "Cave"},
    {"command": "create", "as": "$rock", "kind": "shape", "name": "Rock", "parent": "$cave"})";

TEST_CASE("A game unpacks instances, and changes its own copy and never the project") {
  Game game(town);
  const std::string before = game.model().hash();
  World& world = game.world();
  CHECK(game.at("Wall") == Vec2{101, 2});
  CHECK(world.get(game["Wall"], "fill") == "#ff0000");
  CHECK(world.get(game["$first"], "prefab") == Json(game.id("$house").text()));
  CHECK(game.find("Rock") == nullptr);

  REQUIRE(world.set(game["Sign"], "text", "Bye"));
  REQUIRE(world.set(game["Sign"], "opacity", 7));
  REQUIRE(world.set(game["Street"], "position", to_json({5, 5})));
  CHECK(world.get(game["Sign"], "text") == "Bye");
  CHECK(world.get(game["Sign"], "opacity") == 1.0);
  CHECK(game.at("Wall") == Vec2{6, 7});
  CHECK_THAT(world.set(game["Sign"], "txet", "a").error().message, ContainsSubstring("no property \"txet\""));
  CHECK_THAT(world.set(game["Sign"], "text", 3).error().message, ContainsSubstring("must be"));
  CHECK_FALSE(world.set(game["Sign"], "rotation", std::nan("")));
  world.destroy(game["Street"]);
  game.step();
  CHECK(world.objects().size() == 1);
  CHECK(game.model().hash() == before);
}

TEST_CASE("A reference in a prefab means the object of the same instance, and spawning has a limit") {
  Game game(town);
  World& world = game.start({.most_spawned = 5});
  Object& root = *world.scenes().main().root;
  const Object& second = *world.spawn(game.id("$house"), root, {{50, 50}}).value();
  CHECK(world.resolve(*second.children.at(1), game.id("$wall")) == second.children.at(0));
  CHECK(world.resolve(game["Eye"], game.id("$wall")) == &game["Wall"]);
  CHECK(world.resolve(*second.children.at(1), game.id("$sign")) == &game["Sign"]);
  Object& third = *world.spawn(game.id("$house"), root, {}).value();
  CHECK_THAT(world.spawn(game.id("$house"), root, {}).error().message, ContainsSubstring("limit of 5"));
  world.destroy(third);
  game.step();
  CHECK(world.spawn(game.id("$house"), root, {}));
  CHECK_FALSE(world.spawn(game.id("$sign"), root, {}));
}

TEST_CASE("An edit reaches the running game, and leaves alone what the game has changed") {
  Game game(town);
  World& world = game.world();
  world.place(game["Sign"], {{7, 7}});
  const Object& spawned = *world.spawn(game.id("$house"), game["Street"], {}).value();
  game.edit(R"({"command": "set", "id": "$sign", "values": {"text": "Edited", "rotation": 90}},
               {"command": "set", "id": "$wall", "values": {"fill": "#00ff00", "size": [3, 3]}},
               {"command": "create", "kind": "shape", "name": "Door", "parent": "$house"},
               {"command": "create", "as": "$lamp", "kind": "shape", "name": "Lamp", "parent": "$street"})");
  CHECK(world.get(game["Sign"], "text") == "Edited");
  CHECK(game["Sign"].pose.position == Vec2{7, 7});
  CHECK(game["Sign"].pose.rotation == 90);
  CHECK(world.get(game["Wall"], "fill") == "#ff0000");
  CHECK(world.get(game["Wall"], "size") == to_json({3, 3}));
  CHECK(world.get(*spawned.children.at(0), "fill") == "#00ff00");
  CHECK(spawned.children.size() == 3);

  world.destroy(game["Lamp"]);
  game.step();
  game.edit(
      R"({"command": "set", "id": "$lamp", "values": {"fill": "#0000ff"}}, {"command": "delete", "ids": ["$sign", "$wall"]})");
  CHECK(game.find("Lamp") == nullptr);
  CHECK(game.find("Sign") == nullptr);
  CHECK(game.find("Wall") == nullptr);
  game.edit(R"({"command": "restore", "ids": ["$sign"]})");
  CHECK(game.find("Sign") != nullptr);
}

TEST_CASE("After any edits, a game that followed them has the objects of one that starts afresh") {
  const auto census = [](const World& world) {
    std::set<std::string> found;
    for (const Object* object : world.objects()) {
      found.insert(fmt::format("{} under {} at {}, {}", object->id(),
                               object->parent != nullptr ? object->parent->id() : RecordId(),
                               to_text(to_json(object->world().origin)), to_text(world.get(*object, "opacity"))));
    }
    return found;
  };
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    Game game(town);
    // A camera that follows is put in place at the start, and afterwards only by a step.
    game.edit(R"({"command": "set", "id": "$eye", "values": {"follow": null}})");
    game.start();
    for (int round = 0; round < 25; ++round) {
      std::vector<std::string> ids;
      for (const auto& [id, record] : game.model().records()) {
        if (record.holds_objects() && id != game.id("$level")) ids.push_back(id.text());
      }
      std::ranges::sort(ids);
      const auto any = [&] { return Json(ids[random() % ids.size()]); };
      const std::array<JsonObject, 7> steps{
          JsonObject{{"command", "move"}, {"id", any()}, {"parent", any()}},
          JsonObject{{"command", "move"}, {"id", any()}, {"parent", game.id("$level").text()}},
          JsonObject{{"command", "delete"}, {"ids", JsonArray{any()}}},
          JsonObject{{"command", "restore"}, {"ids", JsonArray{any()}}},
          JsonObject{{"command", "duplicate"}, {"ids", JsonArray{any()}}},
          JsonObject{{"command", "create"}, {"kind", "group"}, {"parent", any()}},
          JsonObject{{"command", "set"},
                     {"id", any()},
                     {"values", JsonObject{{"position", to_json({1.0 * round, 3})}, {"opacity", 0.5}}}}};
      const Json plan = JsonObject{{"steps", JsonArray{steps.at(random() % steps.size())}}};
      if (try_plan(game.document, plan)) game.edit_json(plan);
      INFO("seed " << seed << ", " << to_text(plan));
      REQUIRE(census(game.world()) == census(*World::start(game.model(), {game.id("$level")}).value()));
    }
  }
}

TEST_CASE("Loading a scene takes kept objects along, and a restart does not make them twice") {
  Game game(town);
  game.edit(R"({"command": "set", "id": "$sign", "values": {"kept": true}})");
  World& world = game.world();
  const Serial sign = game["Sign"].serial;
  world.destroy(game["$first"]);
  world.set_paused(true);
  world.scenes().restart();
  game.step();
  CHECK_FALSE(world.paused());
  CHECK(game["Sign"].serial == sign);
  CHECK(game.find("Wall") != nullptr);
  CHECK(world.objects().size() == 6);

  REQUIRE(world.scenes().load(game.id("$cave")));
  game.step();
  CHECK(game.find("Street") == nullptr);
  CHECK(game["Sign"].scene == game["Rock"].scene);
  CHECK(game.at("Sign") == Vec2{100, 0});
  CHECK_FALSE(world.scenes().load(game.id("$house")));
}

TEST_CASE("A transition covers the screen before the swap, whatever the time scale") {
  Game game(town);
  World& world = game.world();
  world.set_time_scale(0);
  REQUIRE(world.scenes().load(game.id("$cave"), {.style = Transition::Style::fade, .seconds = 1}));
  game.step(15);
  CHECK(world.scenes().cover() == 0.5);
  game.step(15);
  CHECK(world.scenes().swap_due());
  CHECK(game.find("Rock") == nullptr);
  game.step();
  CHECK(game.find("Rock") != nullptr);
  CHECK(world.scenes().cover() == 1);
  game.step(30);
  CHECK(world.scenes().cover() == 0);
  CHECK(world.time() == 0);
}

TEST_CASE("An overlay pauses what is under it until it closes, and chosen objects ignore the game's pause") {
  Game game(town);
  game.edit(R"({"command": "set", "id": "$first", "values": {"ignoresPause": true}})");
  World& world = game.world();
  for (int round = 0; round < 2; ++round) {
    REQUIRE(world.scenes().overlay(game.id("$cave"), true));
    game.step();
    CHECK(world.runs(game["Rock"]));
    CHECK_FALSE(world.runs(game["Wall"]));
    world.scenes().close(game.id("$cave"));
    game.step();
    CHECK(game.find("Rock") == nullptr);
    CHECK(world.runs(game["Sign"]));
  }
  world.set_paused(true);
  const double time = world.time();
  game.step(5);
  CHECK(world.time() == time);
  CHECK(world.runs(game["Wall"]));
  CHECK_FALSE(world.runs(game["Sign"]));
}

TEST_CASE("The hash tells runs apart by what happened in them") {
  Game game(town);
  const auto hash_after = [&](const std::function<void(World&)>& act) {
    act(game.start());
    game.step(3);
    return game.world().hash();
  };
  const std::set<std::string> hashes{hash_after([](World&) {}), hash_after([](World&) {}),
                                     hash_after([](World& world) { world.random(); }),
                                     hash_after([&](World& world) { world.place(game["Sign"], {{0, 1e-9}}); }),
                                     hash_after([&](World& world) { REQUIRE(world.set(game["Sign"], "text", "x")); })};
  CHECK(hashes.size() == 4);
}

TEST_CASE("Controls set off the standard actions and the project's, and a recording gives them back") {
  Game game(
      R"({"command": "create", "kind": "action", "name": "jump", "parent": "settings0000", "values": {"controls": ["Z"]}},
               {"command": "create", "kind": "action", "name": "fire", "parent": "settings0000", "values": {"controls": ["pad:rt"]}})");
  const std::vector<Binding> bindings = bindings_of(game.model());
  for (const Binding& binding : bindings) {
    for (const std::string& control : binding.controls) CHECK(std::ranges::contains(control_names(), control));
  }
  const Input input = read_controls(
      bindings, [](Text control) { return control == "Space"    ? 1
                                          : control == "pad:rt" ? 0.337
                                                                : 0; }, Vec2{3.3, 4});
  CHECK(input == Input{{{"accept", 1}, {"fire", 0.34}}, Vec2{3.25, 4}});

  Recording recording;
  recording.add({}, 2);
  recording.add(input);
  recording.add(input);
  CHECK(recording.json().as_array().size() == 2);
  const Recording read = Recording::parse(parse_json(to_text(recording.json())).value(), bindings).value();
  for (std::uint64_t step = 0; step < 6; ++step) CHECK(read.at(step) == (step == 2 || step == 3 ? input : Input{}));

  const auto error = [&](Text text) { return Recording::parse(parse_json(text).value(), bindings).error().message; };
  CHECK_THAT(error(R"([{}, {"hold": ["jmup"]}])"), ContainsSubstring("Entry 2") && ContainsSubstring("\"jump\""));
  CHECK_THAT(error(R"([{"frames": -1}])"), ContainsSubstring("whole number"));
  CHECK_THAT(error(R"([{"frame": 1}])"), ContainsSubstring("\"frames\""));
  CHECK_THAT(error("3"), ContainsSubstring("must be a list"));
}

}  // namespace
}  // namespace troupe::test
