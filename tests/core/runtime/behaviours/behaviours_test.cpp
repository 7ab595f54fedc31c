// The order of events, waits, variables, state machines, nested graphs, edits and watching.
#include <catch2/generators/catch_generators.hpp>

#include "core/runtime/scenes.hpp"
#include "tests/core/runtime/behaviours/scripted.hpp"

using namespace troupe;
using test::Scripted;

TEST_CASE("A step's events run in the documented order, with messages after each kind") {
  Scripted game;
  game.actor("A", R"(
on destroy:
  log("destroy")
on change(1):
  log("change")
  destroy()
on late_update:
  log("late")
on update:
  log("update")
on timer(0):
  log("timer")
on message("m") as m:
  log("message " + m.value)
on press("jump"):
  send("m", 1)
  log("press")
on start:
  log("start"))");
  game.actor("B", "on press(\"jump\"):\n  log(\"B press\")\non update:\n  log(\"B update\")");
  game.hold("jump");
  CHECK(game.said() == "start | press | B press | message 1 | timer | update | B update | late | change | destroy");
}

TEST_CASE("The pointer, waits and transitions come before the update, and collisions and animations after it") {
  Scripted game;
  game.add("texture", "Sheet", "", fmt::format(R"({{"file": "{}", "size": [16, 16]}})", std::string(64, 'a')));
  game.add("frame", "Only", "Sheet", R"({"size": [16, 16], "duration": 10})");
  game.add("animation", "Blink", "Sheet", R"({"first": "$Only", "last": "$Only", "loops": 1})");
  game.add("collider", "Zone", "level", R"({"position": [300, 100], "size": [40, 40], "sensor": true})");
  game.add("body", "Ball", "level", R"({"type": "dynamic", "position": [100, 100], "gravityScale": 0})");
  game.add("collider", "Skin", "Ball");
  game.add("sprite", "Look", "Ball", R"({"texture": "$Only"})");
  game.write("Main", R"(
on late_update:
  log("late")
on animation_end:
  log("animation")
on collision:
  log("collision")
on update:
  log("update")
on start:
  wait(0)
  log("wait")
  move_to([300, 100])
  play_animation("Sheet.Blink")
on pointer_enter:
  log("pointer"))");
  game.write("Mood", "state A:\nstate B:\n  on enter: log(\"transition\")\nA -> B after 0.01");
  game.attach("Main", "Ball");
  game.attach("Mood", "Ball");
  game.step();
  game.step(1, {.pointer = Vec2{100, 100}});
  CHECK(game.said() == "update | late | pointer | wait | transition | update | collision | animation | late");
}

TEST_CASE("What is spawned starts before its first message, and updates in the same step if that is still to come") {
  Scripted game;
  game.add("prefab", "Shot", "");
  game.actor("Core",
             "var power = 1\non start:\n  log(\"start \" + power)\non message(\"go\"):\n  log(\"go\")\non update:\n  "
             "log(\"update\")",
             "Shot");
  game.actor(
      "Gun",
      "on start:\n  spawn(\"Shot\") as s\n  send(\"go\", to: s.spawned)\n  set_by_name(\"power\", 5, s.spawned)");
  game.step();
  CHECK(game.said() == "start 5 | go | update");
}

TEST_CASE("Each run of an event keeps its own values through a wait, and a loop waits with its body") {
  Scripted game;
  game.actor("A", R"(
on start:
  send("m", "a")
  send("m", "b")
on message("m") as m:
  repeat(2) as r:
    wait(0.05)
    log(m.value + r.index + "@" + time().steps))");
  game.step(10);
  CHECK(game.said() == "a0@4 | b0@4 | a1@7 | b1@7");
}

TEST_CASE("Waits, tweens and timers stand still in a pause, unless their object ignores it") {
  Scripted game;
  const std::string text =
      "on start:\n  meanwhile():\n    tween(\"rotation\", 60, 1)\n  wait(0.5)\n  log(self + \" waited\")\non "
      "timer(0.75, false):\n  log(self + \" timed\")";
  game.actor("Still", text);
  game.actor("Free", text);
  game.set("Free", R"({"ignoresPause": true})");
  game.step(11);
  game.world().set_paused(true);
  game.step(100);
  CHECK(game.said() == "Free waited | Free timed");
  CHECK(tidy(game["Still"].pose.rotation) == 10);
  game.world().set_paused(false);
  game.world().set_time_scale(2);
  game.step(10);
  CHECK(game.said() == "Free waited | Free timed | Still waited");
  CHECK(tidy(game["Still"].pose.rotation) == 30);
}

TEST_CASE("An unscaled wait ends while time stands still, and a paused behaviour still hears messages") {
  Scripted game;
  game.actor("A",
             "on start:\n  set_time_scale(0)\n  wait(0.1, true)\n  pause_game()\n  broadcast(\"m\")\non "
             "message(\"m\"):\n  log(time().steps)");
  game.step(10);
  CHECK(game.said() == "7");
}

TEST_CASE("A cooldown runs out in a pause for an object that ignores it") {
  Scripted game;
  game.actor("Menu", "on update:\n  pause_game()\n  cooldown(0.05):\n    log(time().steps)");
  game.set("Menu", R"({"ignoresPause": true})");
  game.step(5);
  CHECK(game.said() == "1 | 4");
}

TEST_CASE("A later tween of a property takes over from an earlier one") {
  Scripted game;
  game.actor("A",
             "on start:\n  tween(\"rotation\", 600, 10)\n  log(\"first\")\non press(\"jump\"):\n  tween(\"rotation\", "
             "0, 0.1)\n  log(\"second\")");
  game.step(11);
  game.hold("jump", 30);
  CHECK(game.said() == "first | second");
  CHECK(game["A"].pose.rotation == 0);
}

TEST_CASE("An instance with one body is that body, with the instance's name and place") {
  Scripted game;
  game.add("prefab", "Slime", "");
  game.add("body", "Blob", "Slime", R"({"type": "kinematic", "position": [0, -8]})");
  game.add("shape", "Shadow", "Slime");
  game.add("instance", "Fred", "level", R"({"prefab": "$Slime", "position": [100, 50]})");
  game.write("Mind",
             "on start:\n  self.position += [5, 0]\n  log(self + \" \" + self.position + \" \" + (find(\"Slime\") == "
             "self) + \" \" + self.type)\n  wait(0)\n  destroy()");
  game.attach("Mind", GENERATE("Blob", "Fred"));
  game.step(2);
  CHECK(game.said() == "Fred [105, 42] true kinematic");
  CHECK(game.world().objects().size() == 1);
}

TEST_CASE("Exposed variables take each behaviour's own values, objects too") {
  Scripted game;
  game.actor("A", "exposed speed = 1\nexposed target: object\non start:\n  log(speed + \" \" + target)");
  game.add("group", "B");
  game.attach("AGraph", "B");
  game.set("B_AGraph", R"({"value/speed": 9, "value/target": "$A"})");
  game.step();
  CHECK(game.said() == "1 none | 9 A");
}

TEST_CASE("Variables live by behaviour, object, scene or run") {
  Scripted game;
  game.write("Each", "scope instance\nvar mine = 0");
  game.write("Here", "scope scene\nvar ours = 0");
  game.write("Game", "scope run\nvar total = 0\nvar unused = 4");
  const std::string text = "var own = 0\non start:\n  own += 1\n  mine += 1\n  ours += 1\n  total += 1";
  game.actor("A", text);
  game.write("Second", text);
  game.attach("Second", "A");
  game.actor("B", text);
  game.step();
  CHECK(to_text(game.world().behaviours().variables(game["A"])) == R"({"own":1,"mine":2})");
  CHECK(game.variable("B", "mine") == "1");
  CHECK(game.variable("B", "ours") == "3");
  CHECK(game.variable("B", "missing") == "null");
  game.world().scenes().restart();
  game.step(2);
  CHECK(to_text(game.world().behaviours().variables()) == R"({"ours":3,"total":6,"unused":4})");
}

TEST_CASE("Saved variables survive a restart and a new name, and others do not") {
  Scripted game;
  game.write("Game", "scope run\nsaved best: list of number\nvar lives = 3");
  game.actor("A", "on start:\n  lives -= 1\n  append(best, count(best))");
  const std::uint64_t before = game.world().behaviours().saved_revision();
  game.step();
  CHECK(game.world().behaviours().saved_revision() > before);
  JsonObject saved = game.world().behaviours().saved();
  REQUIRE(saved.size() == 1);
  game.edit(fmt::format(R"({{"command": "set", "id": "{}", "values": {{"name": "scores"}}}})",
                        std::string(saved.begin()->key())));
  saved["from a later version"] = 1;
  game.start({.saved = saved});
  game.step();
  CHECK(to_text(game.world().behaviours().variables()) == R"({"scores":[0,1],"lives":2})");
  CHECK(game.world().behaviours().saved().contains("from a later version"));
}

TEST_CASE("A struct's field keeps its value under a new name, in a running game and in a saved one") {
  Scripted game;
  game.write("Item", "field price = 3");
  game.write("Game", "scope run\nsaved held: Item");
  game.actor("A", "on update:\n  held = with_field(\"Item.price\", held, held.price + 1)");
  game.step();
  const JsonObject saved = game.world().behaviours().saved();
  const Record& price = **game.model().find(game.id("$Item"))->children.begin();
  game.edit(fmt::format(R"({{"command": "set", "id": "{}", "values": {{"name": "cost"}}}})", price.id.text()));
  game.step(2);
  CHECK(game.variable("A", "held") == R"({"cost":6})");
  game.start({.saved = saved});
  game.step();
  CHECK(game.variable("A", "held") == R"({"cost":5})");
}

TEST_CASE("A state machine follows messages, times and variables, and leaving a state ends its waits") {
  Scripted game;
  game.actor("A", R"(
var health = 2
state Calm:
  on start:
    log("calm")
    wait(0.5)
    log("bored")
state Hurt:
  on enter:
    health -= 1
    log("hurt")
state Dead:
  on enter as e:
    log("dead after " + e.from)
any -> Dead when health <= 0
Calm -> Hurt on "hit"
Hurt -> Calm after 0.1)");
  runtime::Behaviours& behaviours = game.world().behaviours();
  for (int hit = 0; hit < 2; ++hit) {
    game.step(20);
    behaviours.send("hit", nullptr, &game["A"]);
  }
  game.step(60);
  CHECK(game.said() == "calm | hurt | calm | hurt | dead after Hurt");
  CHECK(game.variable("A", "AGraph") == "\"Dead\"");
  const auto state = behaviours.state_of(game.id("$AGraph"));
  REQUIRE(state);
  CHECK(game.model().find(state->previous)->title() == "Hurt");
  CHECK(state->entered_at == 41);
}

TEST_CASE("A state machine's state is each behaviour's, the scene's or the run's") {
  const auto [scope, said] = GENERATE(table<std::string, std::string>(
      {{"instance", "A on"}, {"scene", "A on | B on"}, {"run", "A on | B on | A on | B on"}}));
  Scripted game;
  game.actor("A", "scope " + scope +
                      "\nstate Off:\n  on update:\n    pass\nstate On:\n  on enter:\n    log(self + \" on\")\nOff -> "
                      "On on \"flip\"\nOn -> Off on \"flip\"");
  game.add("group", "B");
  game.attach("AGraph", "B");
  game.step();
  game.world().behaviours().send("flip", nullptr, scope == "instance" ? &game["A"] : nullptr);
  game.step();
  game.world().scenes().restart();
  game.step(2);
  CHECK(game.said() == said);
}

TEST_CASE("A nested graph has variables of its own for each use, takes its inputs once, and may wait") {
  Scripted game;
  game.write("Health", R"(
input hurt
input amount: number = 1
output died
output left: number
exposed health = 3
on inputs as given:
  hurt:
    wait(0)
    health -= given.amount
    if health <= 0:
      outputs(left: health).died)");
  game.write("Ticker", "exposed word = \"tick\"\non start:\n  log(word)");
  game.actor("A", R"(
nested("Ticker", word: "tock")
on press("jump"):
  nested("Health", amount: time().steps, health: 4).hurt as small:
    died:
      log("small " + small.left)
on press("jump"):
  nested("Health", amount: 1, health: 100).hurt:
    died:
      log("large"))");
  for (int press = 0; press < 2; ++press) {
    game.hold("jump");
    game.step(2);
  }
  CHECK(game.said() == "tock | small -1");
}

TEST_CASE("An edited graph reaches the running game, and variables, timers and waits go on") {
  Scripted game;
  const auto text = [](int step, std::string_view more) {
    return fmt::format(
        "var n = 0\n{}on start:\n  wait(0.2)\n  log(\"waited \" + n)\non update:\n  n += {}\non timer(0.25):\n  "
        "log(time().steps)",
        more, step);
  };
  game.actor("A", text(1, ""));
  game.step(10);
  game.rewrite("AGraph", text(100, "var fresh = 7\non late_update:\n  fresh += 1\n"));
  game.step(7);
  CHECK(game.said() == "waited 210 | 16");
  CHECK(game.variable("A", "fresh") == "14");
}

TEST_CASE("An edited value reaches a variable that is exposed or untouched, and leaves the others") {
  Scripted game;
  game.write("Game", "scope run\nvar score = 0\nvar limit = 1");
  game.actor("A", "exposed speed = 1\nvar n = 0\non update:\n  n += speed * limit\n  score += 1");
  game.step(2);
  game.set("A_AGraph", R"({"value/speed": 10})");
  game.rewrite("Game", "scope run\nvar score = 50\nvar limit = 2");
  game.step();
  CHECK(game.variable("A", "n") == "22");
  CHECK(game.variable("A", "score") == "3");
  game.rewrite("AGraph", "exposed speed = 5\nvar n: text\non update:\n  n += speed");
  game.step();
  CHECK(game.variable("A", "n") == "\"2210\"");
}

TEST_CASE("Edits to a nested graph, a machine's states and a behaviour's own keys reach the running game") {
  Scripted game;
  game.write("Inner", "on update:\n  log(\"a\")");
  game.actor("A", "nested(\"Inner\")");
  game.step();
  game.rewrite("Inner", "on update:\n  log(\"b\")");
  game.step();
  game.set("A_AGraph", R"({"enabled": false})");
  game.step();
  game.write("Mood",
             "state One:\n  on enter:\n    log(\"one\")\n    wait(1)\nstate Two:\n  on enter:\n    log(\"two\")");
  game.set("A_AGraph", R"({"enabled": true, "graph": "$Mood"})");
  game.step();
  game.rewrite("Mood", "state Two:\n  on enter:\n    log(\"two\")");
  game.step();
  game.remove("Mood");
  game.step();
  game.edit(R"({"command": "restore", "ids": ["$Mood"]})");
  game.step();
  game.remove("A");
  game.step();
  CHECK(game.said() == "a | b | one | two | two");
}

TEST_CASE("Watching gives the pulses and values of one object, and changes nothing") {
  const auto play = [](Scripted& game, bool watch) {
    game.actor("A",
               "exposed n = 1\nvar l: list of number\non update:\n  append(l, random())\n  if n * 2 > 5 and count(l) > "
               "0:\n    turn(1)");
    game.add("group", "B");
    game.attach("AGraph", "B");
    game.set("B_AGraph", R"({"value/n": 4})");
    if (watch) game.world().behaviours().watch(game.id("$AGraph"), game["B"].serial);
    game.step(10);
    return game.world().hash();
  };
  Scripted plain;
  Scripted game;
  CHECK(play(plain, false) == play(game, true));
  CHECK(plain.world().behaviours().watched().nodes.empty());

  runtime::Behaviours& behaviours = game.world().behaviours();
  CHECK(behaviours.users_of(game.id("$AGraph")) == std::vector{&game["A"], &game["B"]});
  const auto seen = [&] {
    std::set<std::string> lines;
    for (const auto& [port, step] : behaviours.watched().pulses)
      lines.insert(fmt::format("{}.{}@{}", game.kind_of(port.first), port.second, step));
    for (const auto& [port, text] : behaviours.watched().values)
      lines.insert(fmt::format("{}={}", game.kind_of(port.first), text.substr(0, 8)));
    return lines;
  };
  for (const char* line : {"branch.true@10", "multiply=8", "get_variable=10 items"}) CHECK(seen().contains(line));
  game.world().destroy(game["B"]);
  game.step(2);
  CHECK(behaviours.watched().object == game["A"].serial);
  for (const char* line : {"branch.false@12", "multiply=2"}) CHECK(seen().contains(line));
  behaviours.watch({});
  game.step();
  CHECK(seen().empty());
}

TEST_CASE("Chance follows the seed, and the hash follows variables") {
  const auto hash_of = [](std::uint64_t seed, std::string_view value) {
    Scripted game;
    game.actor("A", fmt::format("var n = 0\non update:\n  n = {}", value));
    game.start({.seed = seed});
    game.step(3);
    return game.world().hash() + game.variable("A", "n");
  };
  CHECK(hash_of(1, "random()") == hash_of(1, "random()"));
  CHECK(hash_of(1, "random()").substr(16) != hash_of(2, "random()").substr(16));
  CHECK(hash_of(1, "1").substr(0, 16) != hash_of(1, "2").substr(0, 16));
}
