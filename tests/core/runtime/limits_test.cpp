// No project may crash the program that plays it, or take all its memory.
#include "core/runtime/scenes.hpp"
#include "tests/core/runtime/behaviours/scripted.hpp"

namespace troupe::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Scripted, "Editing a folder of scenes leaves the running game and its next scene whole") {
  add("folder", "Shelf", "");
  add("scene", "Next", "Shelf");
  add("shape", "Rock", "Next");
  add("shape", "Tree");
  step();
  edit(R"({"command": "move", "id": "$level", "parent": "$Shelf"})");
  set("Shelf", R"({"name": "Levels"})");
  step();
  CHECK(find("Tree") != nullptr);
  REQUIRE(world().scenes().load(id("$Next")));
  step(2);
  CHECK((find("Rock") != nullptr && find("Tree") == nullptr));
}

TEST_CASE_METHOD(Scripted, "What is kept outlives the body that it was under") {
  add("scene", "Next", "");
  add("body", "Cart");
  add("collider", "Bumper", "Cart", R"({"kept": true})");
  add("body", "Rider", "Cart", R"({"kept": true})");
  add("collider", "Boots", "Rider");
  step(2);
  REQUIRE(world().scenes().load(id("$Next")));
  step(5);
  CHECK((find("Cart") == nullptr && find("Bumper") != nullptr && find("Boots") != nullptr));
}

TEST_CASE_METHOD(Scripted,
                 "A behaviour whose graph a timeline sets from the start runs once, and ends with its scene") {
  actor("Door", "on update:\n  log(\"a\")");
  write("Other", "on update:\n  log(\"b\")");
  add("scene", "Next", "");
  add("timeline", "Switch", "");
  edit(R"({"command": "set_keys", "id": "$Switch", "path": "Door_DoorGraph", "property": "graph",
           "keyframes": [{"time": 0, "value": "$Other"}]})");
  add("animator", "Mover", "Door", R"({"timeline": "$Switch"})");
  REQUIRE(world().scenes().load(id("$Next")));
  step(5);
  CHECK(said() == "b");
}

TEST_CASE_METHOD(Scripted, "A spawned object never takes the id of one that was destroyed") {
  add("prefab", "Ball", "");
  edit(
      R"({"command": "put", "records": {"spawn-1": {"kind": "shape", "name": "Old", "place": {"parent": "$level"}}}})");
  world().destroy((*this)["Old"]);
  step();
  CHECK(world().spawn(id("$Ball"), *world().scenes().main().root, {}).value()->id() == RecordId("spawn-2"));
}

TEST_CASE("Colliders that are heaped on one spot stop the game") {
  for (const auto& [count, values] : {std::pair(500, "{}"), {2500, "{}"}, {500, R"({"sensor": true})"}}) {
    Scripted game;
    game.add("prefab", "Crate", "");
    game.add("body", "Box", "Crate");
    game.add("collider", "Sides", "Box", values);
    game.actor("Heaper", fmt::format("on start:\n  repeat({}):\n    spawn(\"Crate\")", count));
    game.step(2);
    CHECK_THAT(game.said(), ContainsSubstring("Too many colliders"));
    CHECK(game.world().ended());
  }
}

TEST_CASE_METHOD(Scripted, "Large objects count as many, whether they are spawned or come with the scene") {
  add("prefab", "Book", "");
  add("text", "Pages", "Book", fmt::format(R"({{"text": "{}"}})", std::string(20'000, 'x')));
  actor("Printer", "on start:\n  repeat(100):\n    spawn(\"Book\")");
  start({.most_weight = 500}).step();
  CHECK_THAT(said(), ContainsSubstring("limit"));
  CHECK((world().ended() && world().objects().size() < 60));

  for (const char* name : {"One", "Two", "Three"}) add("instance", name, "level", R"({"prefab": "$Book"})");
  CHECK(start({.most_weight = 30}).ended());
  CHECK_THAT(said(), ContainsSubstring("limit of 30 objects"));
}

TEST_CASE_METHOD(Scripted,
                 "A long value that many variables share is reported only so often, and hashed by its content") {
  write("Shared", "scope run\nvar big: list of number = [1, 2, 3]\nvar copy: list of number\nvar small = 4");
  actor("Grower", "on start:\n  repeat(18):\n    big = big + big\n  copy = big");
  step();
  const JsonObject variables = world().behaviours().variables();
  CHECK(variables.at("big").is_array() != variables.at("copy").is_array());
  CHECK(number_at(variables, "small") == 4);
  const std::string hash = world().hash();
  rewrite("GrowerGraph", "on start:\n  repeat(18):\n    big = big + big\n  copy = big\n  set_item(copy, 7, 9)");
  start().step();
  CHECK(world().hash() != hash);
}

TEST_CASE_METHOD(Scripted, "A behaviour on an instance acts on the prefab's object again once that is restored") {
  add("prefab", "Lamp", "");
  add("shape", "Bulb", "Lamp");
  add("instance", "Light", "level", R"({"prefab": "$Lamp"})");
  write("Turn", "on update:\n  self.opacity = 0.5");
  attach("Turn", "Light");
  step();
  remove("Bulb");
  edit(R"({"command": "restore", "ids": ["$Bulb"]})");
  step();
  CHECK(world().get((*this)["Bulb"], "opacity") == 0.5);
}

}  // namespace troupe::test
