// Behaviours that go wrong: mistakes that the game outlives, and runaways that stop it.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/core/runtime/behaviours/scripted.hpp"

using namespace troupe;
using Catch::Matchers::ContainsSubstring;
using test::Scripted;

namespace {

void check_stopped(Scripted& game, std::string_view kind, const std::string& words, int steps = 1) {
  game.step(steps);
  REQUIRE(game.world().halted());
  CHECK_THAT(game.world().halted()->text, ContainsSubstring(words));
  CHECK(game.kind_of(game.world().halted()->node) == kind);
}

void check_stopped(std::string_view graph, std::string_view kind, const std::string& words, int steps = 1) {
  INFO(graph);
  Scripted game;
  game.actor("A", graph);
  check_stopped(game, kind, words, steps);
  CHECK(game.world().halted()->object == game.id("$A"));
  CHECK_THAT(game.world().halted()->text, ContainsSubstring("\"AGraph\""));
}

}  // namespace

TEST_CASE("An endless loop stops the game at the loop that is endless") {
  check_stopped("on start:\n  while(true):\n    repeat(5):\n      log(\"again\")", "while", "endless loop");
  check_stopped("on start:\n  repeat(2):\n    log(\"again\") as top\n    goto top", "repeat", "endless loop");
  check_stopped("on start:\n  log(\"again\") as top\n  goto top", "log", "endless loop");
  check_stopped("on start:\n  repeat(2) as top:\n    goto top", "repeat", "leads back into itself");
}

TEST_CASE("A loop with a wait in it goes on for ever, and a long one finishes") {
  Scripted game;
  game.actor("A",
             "var n = 0\nvar l: list of number\non start:\n  while(count(l) < 50000):\n    append(l, 1)\n  "
             "while(true):\n    n += 1\n    wait(0)");
  game.step(100);
  CHECK(game.said().empty());
  CHECK(game.variable("A", "n") == "100");
}

TEST_CASE("Endless messages and changes of state stop the game at the node that sends them") {
  check_stopped("on start:\n  send(\"m\")\non message(\"m\"):\n  broadcast(\"m\")", "broadcast", "endless exchange");
  check_stopped("on start:\n  send(\"m\")\non message(\"m\"):\n  repeat(9):\n    broadcast(\"m\")", "broadcast",
                "waiting to arrive");
  check_stopped("state One:\n  on enter:\n    go_to_state(\"One\")", "go_to_state", "endless exchange");
}

TEST_CASE("Runaway spawning stops the game at the spawn") {
  for (const std::string_view event : {"start", "update", "destroy"}) {
    Scripted game;
    game.add("prefab", "Rabbit", "");
    game.actor(
        "Body",
        fmt::format("on {}:\n  spawn(\"Rabbit\")\non start:\n  if {}:\n    destroy()", event, event == "destroy"),
        "Rabbit");
    game.add("instance", "First", "level", R"({"prefab": "$Rabbit"})");
    game.start({.most_spawned = 300});
    check_stopped(game, "spawn", "runaway spawning", 10);
  }
}

TEST_CASE("Texts, lists and waits that grow without end stop the game at their node") {
  check_stopped("var t = \"ab\"\non update:\n  t += t", "add", "passed the limit", 30);
  check_stopped("var l: list\non update:\n  append(l, l)", "append", "passed the limit", 30);
  check_stopped("var t = \"aaaa\"\non update:\n  t = replace(t, \"a\", t)", "replace", "passed the limit", 30);
  check_stopped("on update:\n  repeat(500):\n    meanwhile():\n      wait(1000)", "wait", "waits going at once", 30);
}

TEST_CASE("Memory is limited for all behaviours together") {
  Scripted game;
  game.add("prefab", "Hoarder", "");
  game.actor("Body", "var t = \"a\"\non start:\n  repeat(19):\n    t += t", "Hoarder");
  game.actor("A", "on update:\n  spawn(\"Hoarder\")");
  game.step(5);
  CHECK_FALSE(game.world().halted());
  check_stopped(game, "add", "all behaviours hold more", 10);
}

TEST_CASE("Graphs that multiply by nesting stop the game before they fill its memory") {
  Scripted game;
  game.write("N0", "on update:\n  turn(1)");
  for (int level = 1; level <= 8; ++level) {
    std::string text;
    for (int use = 0; use < 10; ++use) text += fmt::format("nested(\"N{}\")\n", level - 1);
    game.write(fmt::format("N{}", level), text);
  }
  game.attach("N8", "level");
  REQUIRE(game.world().halted());
  CHECK_THAT(game.world().halted()->text, ContainsSubstring("too large"));
  CHECK(game.kind_of(game.world().halted()->node) != "no node");
}

TEST_CASE("A calculation that many nodes share is worked out once") {
  std::string text = "on start:\n  let v0 = time().steps\n";
  for (int level = 1; level <= 40; ++level) text += fmt::format("  let v{0} = v{1} + v{1}\n", level, level - 1);
  Scripted game;
  game.actor("A", text + "  log(v40)");
  game.step();
  CHECK(game.said() == "1099511627776");
}

TEST_CASE("A host can interrupt a long step") {
  Scripted game;
  game.actor("A", "on start:\n  while(true):\n    turn(1)");
  game.start({.interrupt = [] { return std::optional<std::string>("Out of time."); }});
  game.step();
  CHECK(game.said() == "Out of time.");
}

TEST_CASE("A mistake is logged once with its node, and the game goes on") {
  struct Case {
    std::string_view line;
    std::string_view kind;
    std::string words;
  };
  for (const auto& [line, kind, words] : std::vector<Case>{
           {"turn(1, find(\"nobody\"))", "turn", "is no object"},
           {"turn(1 / 0)", "divide", "no number"},
           {"turn(item([1, 2, 3], 3))", "item", "has no index 3"},
           {"self.fontSize = 3", "set_property", "has no property \"fontSize\""},
           {"set_property(\"anchor\", \"no\" + \"where\")", "set_property", "must be"},
           {"impulse([1, 0])", "impulse", "has no body"},
           {"set_by_name(\"luck\", 1)", "set_by_name", "has no variable \"luck\""},
           {"append(n, 1)", "append", "is no list"},
           {"erase_tile([0, 0])", "erase_tile", "no tile layer"},
           {"destroy(parent())", "destroy", "scene cannot"},
       }) {
    INFO(line);
    Scripted game;
    game.actor("A", fmt::format("var n = 0\non update:\n  {}\n  n += 1", line));
    game.add("group", "B");
    game.attach("AGraph", "B");
    game.step(3);
    CHECK(game.variable("A", "n") == "3");
    REQUIRE(game.world().log().size() == 1);
    const runtime::LogLine& logged = game.world().log().front();
    CHECK((logged.count == 1 && logged.level == runtime::LogLine::Level::warning));
    CHECK_THAT(logged.text, ContainsSubstring(words));
    CHECK(game.kind_of(logged.node) == kind);
  }
}
