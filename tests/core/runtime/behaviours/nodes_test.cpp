// One trial or more for each kind of node. A trial counts only if a node of its kind really ran in it.
#include "core/runtime/animation/animations.hpp"
#include "core/runtime/cameras.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/runtime/scenes.hpp"
#include "core/runtime/sound/sounds.hpp"
#include "tests/core/runtime/behaviours/trials.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

/// A hero on a floor between a roof and a wall, and one of most other things. The screen shows the scene as it is.
constexpr std::string_view playground = R"json(
  {"command": "create", "as": "$Sheet", "kind": "texture", "name": "Sheet", "values": {"file": "HASH", "size": [64, 16]}},
  {"command": "create", "as": "$one", "kind": "frame", "parent": "$Sheet", "values": {"size": [16, 16], "duration": 50}},
  {"command": "create", "as": "$two", "kind": "frame", "parent": "$Sheet", "values": {"size": [16, 16], "duration": 50}},
  {"command": "create", "kind": "animation", "name": "Run", "parent": "$Sheet", "values": {"first": "$one", "last": "$two", "loops": 1}},
  {"command": "create", "as": "$Tiles", "kind": "tileset", "name": "Tiles",
   "values": {"texture": "$Sheet", "tileSize": [16, 16], "tile/1,0/solid": true, "tile/1,0/class": "rock"}},
  {"command": "create", "as": "$Beep", "kind": "sound", "name": "Beep", "values": {"file": "HASH", "length": 0.1}},
  {"command": "create", "as": "$Tune", "kind": "music", "name": "Tune"},
  {"command": "create", "kind": "musiclayer", "parent": "$Tune", "name": "Drums", "values": {"sound": "$Beep"}},
  {"command": "create", "as": "$Coin", "kind": "prefab", "name": "Coin"},
  {"command": "create", "as": "$disc", "kind": "body", "parent": "$Coin", "values": {"type": "static"}},
  {"command": "create", "kind": "collider", "parent": "$disc", "values": {"size": [8, 8], "sensor": true}},
  {"command": "create", "as": "$Menu", "kind": "scene", "name": "Menu"},
  {"command": "create", "kind": "group", "name": "Title", "parent": "$Menu"},
  {"command": "write_graph", "name": "Item", "text": "field label: text\nfield price = 3"},
  {"command": "write_graph", "name": "Double", "text": "input x: number\noutput y: number\noutputs(y: inputs().x * 2)"},
  {"command": "write_graph", "as": "$Life", "name": "Life", "text": "var health = 3\non message(\"hi\") as m:\n  log(\"got \" + m.value + \" from \" + m.sender)"},
  {"command": "create", "as": "$Hero", "kind": "body", "name": "Hero", "parent": "$level", "values": {"type": "kinematic", "position": [0, 70]}},
  {"command": "create", "kind": "collider", "name": "Feet", "parent": "$Hero", "values": {"size": [32, 32]}},
  {"command": "create", "kind": "sprite", "name": "Look", "parent": "$Hero", "values": {"texture": "$one"}},
  {"command": "create", "kind": "collider", "name": "Floor", "parent": "$level", "values": {"position": [0, 100], "size": [400, 20], "oneWay": true}},
  {"command": "create", "kind": "collider", "name": "Roof", "parent": "$level", "values": {"position": [0, 0], "size": [100, 20]}},
  {"command": "create", "kind": "collider", "name": "Wall", "parent": "$level", "values": {"position": [110, 50], "size": [20, 80], "layer": "walls"}},
  {"command": "create", "as": "$Ball", "kind": "body", "name": "Ball", "parent": "$level",
   "values": {"type": "dynamic", "position": [-300, -400], "gravityScale": 0, "mass": 2, "class": "toy"}},
  {"command": "create", "kind": "collider", "parent": "$Ball", "values": {"shape": "circle", "radius": 10}},
  {"command": "create", "kind": "behaviour", "parent": "$Ball", "values": {"graph": "$Life"}},
  {"command": "create", "as": "$Shelf", "kind": "group", "name": "Shelf", "parent": "$level", "values": {"position": [400, 200], "rotation": 90}},
  {"command": "create", "as": "$Crate", "kind": "shape", "name": "Crate", "parent": "$Shelf", "values": {"position": [100, 0], "class": "toy", "property/worth": 7}},
  {"command": "create", "as": "$Play", "kind": "button", "name": "Play", "parent": "$level", "values": {"position": [700, 400]}},
  {"command": "create", "kind": "button", "name": "Quit", "parent": "$level", "values": {"position": [700, 480]}},
  {"command": "create", "kind": "camera", "name": "Eye", "parent": "$level", "values": {"position": [480, 270]}},
  {"command": "create", "as": "$Map", "kind": "tilemap", "parent": "$level", "values": {"position": [1600, 0], "cellSize": [16, 16]}},
  {"command": "create", "as": "$Ground", "kind": "tilelayer", "parent": "$Map"},
  {"command": "paint_tiles", "id": "$Ground", "rows": ["#"], "legend": {"#": "$Tiles:1,0"}})json";

std::string playground_steps() {
  std::string steps(playground);
  for (std::size_t at = 0; (at = steps.find("HASH")) != steps.npos;) steps.replace(at, 4, 64, 'a');
  return steps;
}

void attempt(const Trial& trial) {
  INFO(trial.kind << ":\n" << trial.graph);
  Scripted game(playground_steps());
  game.write("Trial", trial.graph);
  game.attach("Trial", trial.owner);
  // The ends of a nested graph run only in the graph that is nested.
  const bool inner = trial.kind == "inputs" || trial.kind == "outputs";
  const auto assets = game.model().listed(Family::asset);
  const Record* graph = *std::ranges::find(assets, inner ? "Double" : "Trial", &Record::title);
  game.world().behaviours().watch(graph->id);
  bool ran = false;
  const auto note = [&] {
    for (const auto& [node, step] : game.world().behaviours().watched().nodes)
      ran = ran || game.kind_of(node) == trial.kind;
  };
  for (int step = 0; step < trial.steps; ++step) {
    game.step(
        1, std::cmp_less(step, trial.inputs.size()) ? trial.inputs[static_cast<std::size_t>(step)] : runtime::Input{});
    note();
  }
  CHECK(game.said() == trial.said);
  // Its behaviour goes in the step in which it runs, and with it what was watched.
  CHECK((ran || trial.ends_itself));
  if (trial.after != nullptr) trial.after(game);
}

const runtime::Input jump{{{"jump", 1}}};
const runtime::Input over_crate{.pointer = Vec2{400, 300}};
const runtime::Input click_crate{{{"click", 1}}, Vec2{400, 300}};
const runtime::Input elsewhere{.pointer = Vec2{50, 500}};

std::vector<Trial> events() {
  return {
      {"on_start", "on start:\n  log(time().steps)", "1", 3},
      {"on_update", "on update as u:\n  log(u.delta * 60)", "1 | 1", 2},
      {"on_late_update", "on late_update as u:\n  log(\"late \" + u.delta * 60)\non update:\n  log(\"early\")",
       "early | late 1"},
      {"on_press", "on press(\"jump\"):\n  log(time().steps)", "2", 4, {{}, jump, jump}},
      {"on_release", "on release(\"jump\"):\n  log(time().steps)", "4", 5, {{}, jump, jump}},
      {"on_click",
       "on click as c:\n  log(c.object + \" \" + c.point)",
       "Crate [400, 300]",
       5,
       {over_crate, click_crate, click_crate, elsewhere, {{{"click", 1}}, Vec2{50, 500}}},
       "Shelf"},
      {"on_pointer_enter",
       "on pointer_enter:\n  log(time().steps)",
       "2",
       4,
       {elsewhere, over_crate, over_crate},
       "Crate"},
      {"on_pointer_leave",
       "on pointer_leave:\n  log(time().steps)",
       "4",
       5,
       {elsewhere, over_crate, over_crate},
       "Crate"},
      {"on_button",
       "on button(\"Play\") as b:\n  log(b.button)\non button(\"Quit\"):\n  log(\"quit\")\non button:\n  log(\"mine\")",
       "Play",
       4,
       {{.pointer = Vec2{700, 400}}, {{{"click", 1}}, Vec2{700, 400}}, {.pointer = Vec2{700, 400}}}},
      {"on_timer", "on timer(0.1):\n  log(time().steps)\non timer(0.05, false):\n  log(\"once\")", "once | 7 | 13 | 19",
       20},
      {"on_collision",
       "on start:\n  move_to([0, -60])\n  self.velocity = [0, 300]\non collision(\"Roof\") as c:\n  log(c.other + \" "
       "\" + round(c.normal) + \" \" + (c.impulse > 0))\non collision(\"Wall\"):\n  log(\"wall\")",
       "Roof [0, -1] true",
       20,
       {},
       "Ball"},
      {"on_collision_end",
       "on start:\n  spawn(\"Coin\", [-300, -400])\n  wait(0.05)\n  move([100, 0])\non collision as c:\n  log(\"in \" "
       "+ c.sensor)\non collision_end(\"Coin\") as e:\n  log(\"out of \" + e.other)",
       "in true | out of Coin",
       8,
       {},
       "Ball"},
      {"on_message",
       "on start:\n  send(\"b\", 5)\non message(\"a\"):\n  log(\"a\")\non message(\"b\") as m:\n  log(m.sender + \" \" "
       "+ m.value)",
       "Hero 5"},
      {"on_animation_end",
       "on start:\n  play_animation(\"Sheet.Run\")\non animation_end as e:\n  log(e.ended + \" on \" + e.object)",
       "Run on Look", 20},
      {"on_sound_end", "on start:\n  play_sound(\"Beep\")\non sound_end:\n  log(\"over\")", "over", 20},
      {"on_change", "on change(floor(time().steps / 3)) as c:\n  log(c.before + \">\" + c.value)", "0>0 | 0>1 | 1>2",
       7},
      {"on_true", "on true(time().steps % 4 >= 2):\n  log(time().steps)", "2 | 6", 8},
      {"on_enter",
       "state A:\n  on enter:\n    log(\"A\")\nstate B:\n  on enter as e:\n    log(\"from \" + e.from)\nA -> B after "
       "0.05",
       "A | from A", 6},
      {"on_exit",
       "state A:\n  on exit as e:\n    log(e.to + time().steps)\nstate B:\n  on exit:\n    log(\"never\")\nA -> B "
       "after 0.05",
       "B4", 6},
      {.kind = "on_destroy",
       .graph = "on start:\n  destroy()\non update:\n  log(\"never\")\non destroy:\n  log(\"bye \" + self)",
       .said = "bye Hero",
       .steps = 2,
       .ends_itself = true},
  };
}

std::vector<Trial> flow() {
  return {
      {"branch", "on update:\n  if time().steps == 2:\n    log(\"yes\")\n  else:\n    log(\"no\")", "no | yes", 2},
      starts("sequence", "sequence():\n    first:\n      log(1)\n    third:\n      log(3)\n  log(4)", "1 | 3 | 4"),
      starts("repeat",
             "repeat(2) as a:\n    repeat(2) as b:\n      log(a.index * 10 + b.index)\n  repeat(0):\n    "
             "log(\"never\")\n  log(\"done\")",
             "0 | 1 | 10 | 11 | done"),
      {"for_each",
       "var l: list of number = [5, 6, 7]\non start:\n  for_each(l) as e:\n    append(l, 0)\n    log(e.index + \":\" + "
       "e.item)",
       "0:5 | 1:6 | 2:7"},
      {"while", "var n = 1\non start:\n  while(n < 100):\n    n *= 3\n  log(n)", "243"},
      starts("break",
             "repeat(2):\n    repeat(9) as r:\n      if r.index == 1:\n        break()\n      log(r.index)\n    "
             "log(\"after\")",
             "0 | after | 0 | after"),
      starts("return", "repeat(9) as r:\n    if r.index == 2:\n      return()\n    log(r.index)\n  log(\"never\")",
             "0 | 1"),
      starts("wait", "wait(0.5)\n  log(time().steps)\n  wait(0)\n  log(time().steps)", "31 | 32", 40),
      starts("wait_until", "wait_until(time().steps >= 5)\n  wait_until(true)\n  log(time().steps)", "5", 8),
      starts("meanwhile", "meanwhile():\n    log(1)\n    wait(0)\n    log(3)\n  log(2)", "1 | 2 | 3", 4),
      {"once", "on update:\n  once():\n    log(\"first\")\n  log(\"each\")", "first | each | each", 2},
      {"cooldown", "on update:\n  cooldown(0.05):\n    log(time().steps)", "1 | 4 | 7", 8},
      {"tween", "on start:\n  tween(\"opacity\", 0, 4 / 60)\n  log(\"done\")\non update:\n  log(self.opacity)",
       "1 | 0.75 | 0.5 | 0.25 | done | 0 | 0", 6},
      starts("tween", "tween(\"tint\", \"#000000\", 0)\n  log(self.tint)", "#000000"),
      starts("tween_value", "tween_value(0, 8, 2 / 60, \"in\") as t:\n    log(t.value)\n  log(time().steps)",
             "0 | 2 | 8 | 3", 5),
      gives("nested", "nested(\"Double\", 4) + nested(\"Double\", 10)", "28"),
      gives("inputs", "nested(\"Double\", 1 + 2)", "6"),
      gives("outputs", "nested(\"Double\", nested(\"Double\", 5))", "20"),
  };
}

std::vector<Trial> variables() {
  const std::string two_states = "state B:\n  on enter:\n    log(\"in B\")";
  return {
      {"get_variable", "var at: vector = [1, 2]\non start:\n  log(at)", "[1, 2]"},
      {"set_variable", "var words: text\non start:\n  words = 1 + 2\n  log(words + 4)", "34"},
      gives("get_by_name", "get_by_name(\"health\", \"Ball\")", "3"),
      starts("set_by_name", "set_by_name(\"health\", \"8\", \"Ball\")\n  log(get_by_name(\"health\", \"Ball\") + 1)",
             "9"),
      gives("make_struct", "make_struct(\"Item\", label: \"Axe\")", "{label: Axe, price: 3}"),
      {"split_struct", "var held: Item = {price: 9}\non start:\n  log(held.price)", "9"},
      {"with_field",
       "var held: Item = {label: \"Axe\"}\non start:\n  log(with_field(\"Item.price\", held, 5))\n  log(held.price)",
       "{label: Axe, price: 5} | 3"},
      {"go_to_state", "state A:\n  on update:\n    go_to_state(\"B\")\n    log(\"in A\")\n" + two_states, "in A | in B",
       3},
      {"in_state",
       "state A:\n  on timer(0.5, false):\n    log(in_state(\"B\") + \" \" + in_state(\"A\") + \" \" + "
       "round(in_state(\"A\").seconds, 0.1))\n" +
           two_states,
       "false true 0.5", 32},
  };
}

std::vector<Trial> objects() {
  return {
      gives("self", "\"I am \" + self()", "I am Hero"),
      gives("get_property",
            "get_property(\"worth\", \"Crate\") + \" \" + get_property(\"size\", \"Crate\") + \" \" + self.flipX",
            "7 [64, 64] false"),
      starts("set_property",
             "self.flipX = true\n  self.opacity = 7\n  log(child(\"Look\").flipX + \" \" + self.opacity)", "true 1"),
      gives("position", "position(\"Crate\") + \" \" + position(\"Crate\").rotation", "[400, 300] 90"),
      starts("move", "move([10, 0], \"Crate\")\n  move([1, 2])\n  log(position(\"Crate\") + \" \" + position())",
             "[410, 300] [1, 72]"),
      starts("move_to", "move_to([5, 6], \"Crate\")\n  log(position(\"Crate\"))", "[5, 6]"),
      starts("turn", "turn(30)\n  turn(15)\n  log(self.rotation)", "45"),
      starts("look_at", "look_at([300, 200], \"Crate\")\n  log(direction(position(\"Crate\").rotation, sqrt(2)))",
             "[-1, -1]"),
      starts(
          "spawn",
          "spawn(\"Coin\", [5, 6], 30) as a\n  spawn(\"Coin\", [10, 70], attach: true) as b\n  log(a.spawned.position "
          "+ \" \" + a.spawned.rotation + \" \" + b.spawned.position + \" \" + parent(b.spawned))",
          "[5, 6] 30 [10, 0] Hero"),
      checked(starts("destroy", "destroy(\"Shelf\")", ""),
              [](Scripted& game) { CHECK(game.find("Crate") == nullptr); }),
      starts("exists", "log(exists(\"Ball\"))\n  destroy(\"Ball\")\n  log(exists(\"Ball\"))", "true | false"),
      gives("is", "\"\" + is(\"Ball\", \"Ball\") + is(\"Ball\", \"toy\") + is(\"Ball\", \"Life\") + is(self, \"toy\")",
            "truetruetruefalse"),
      gives("find", "find(\"toy\") + \" \" + find(\"nobody\")", "Ball none"),
      starts("find_all", "log(find_all(\"toy\"))\n  destroy(\"Ball\")\n  log(find_all(\"toy\"))",
             "[Ball, Crate] | [Crate]"),
      gives("find_nearest", "find_nearest(\"toy\") + \" \" + round(find_nearest(\"toy\").distance)", "Crate 461"),
      gives("child", "child(\"sprite\") + \" \" + child(\"Feet\") + \" \" + child(\"Crate\")", "Look Feet none"),
      gives("children", "children()", "[Feet, Look]"),
      gives("parent", "parent(\"Crate\") + \" \" + parent()", "Shelf Level"),
      starts("send", "send(\"hi\", 1, \"Crate\")\n  send(\"hi\", 2, \"Ball\")\n  log(\"sent\")",
             "sent | got 2 from Hero"),
      starts("broadcast", "broadcast(\"hi\", [1, 2])", "got [1, 2] from Hero"),
      starts("enable",
             "enable(\"Life\", false, \"Ball\")\n  broadcast(\"hi\", 1)\n  wait(0)\n  enable(\"Life\", true, "
             "\"Ball\")\n  broadcast(\"hi\", 2)",
             "got 2 from Hero", 2),
  };
}

std::vector<Trial> input() {
  const auto each_step = [](std::string_view kind, std::string_view value, std::string_view said,
                            std::vector<runtime::Input> inputs) {
    return Trial{kind, fmt::format("on update:\n  log({})", value), said, static_cast<int>(inputs.size()),
                 std::move(inputs)};
  };
  return {
      each_step("held", "held(\"jump\") + \" \" + held(\"jump\").strength", "true 1 | false 0.25",
                {jump, {{{"jump", 0.25}}}}),
      each_step("pressed", "pressed(\"jump\")", "true | false", {jump, jump}),
      each_step("released", "released(\"jump\")", "false | true | false", {jump, {}, {}}),
      each_step("axis", "axis()", "-1 | 0.5", {{{{"left", 1}}}, {{{"right", 0.5}}}}),
      each_step("stick", "round(stick(), 0.1)", "[0.7, -0.7] | [0, 0.5]",
                {{{{"right", 1}, {"up", 1}}}, {{{"down", 0.5}}}}),
      each_step("pointer", "pointer() + \" \" + pointer().present", "[400, 300] true | [0, 0] false", {over_crate, {}}),
      each_step("under_pointer", "under_pointer() + \" \" + under_pointer().body", "Crate none | Look Hero",
                {over_crate, {.pointer = Vec2{2, 70}}}),
      {"focus",
       "on start:\n  focus(\"Quit\")\non button(\"Quit\"):\n  log(\"quit\")",
       "quit",
       4,
       {{}, {{{"accept", 1}}}}},
  };
}

std::vector<Trial> physics() {
  return {
      starts("force", "force([120, 0], object: \"Ball\")\n  wait(0.1)\n  log(round(find(\"Ball\").velocity, 0.01))",
             "[1, 0]", 8),
      starts("impulse", "impulse([0, -100], object: \"Ball\")\n  log(round(find(\"Ball\").velocity))", "[0, -50]"),
      starts("torque", "torque(6000, \"Ball\")\n  wait(0)\n  log(round(find(\"Ball\").spin))", "57", 2),
      gives("mass", "round(mass(\"Ball\"), 0.01)", "2"),
      gives("gravity", "gravity()", "[0, 980]"),
      starts("move_and_slide",
             "move_and_slide([600, 600]) as m\n  log(m.on_floor + \" \" + round(m.velocity) + \" \" + "
             "round(position().x))",
             "true [600, 0] 10"),
      starts("is_on_floor",
             "log(is_on_floor())\n  move_and_slide([0, 600])\n  log(is_on_floor().floor + \" \" + "
             "round(is_on_floor().normal))",
             "false | Floor [0, -1]"),
      starts("is_on_wall", "move_and_slide([6000, 0])\n  log(is_on_wall().wall + \" \" + round(is_on_wall().normal))",
             "Wall [-1, 0]"),
      starts("is_on_ceiling", "log(is_on_ceiling())\n  move_and_slide([0, -6000])\n  log(is_on_ceiling())",
             "false | true"),
      starts("drop_through",
             "move_and_slide([0, 600])\n  drop_through() as d\n  move_and_slide([0, 600])\n  log(d.dropped + \" \" + "
             "is_on_floor())",
             "true false"),
      starts("ray",
             "let r = ray([-50, 70], [500, 70])\n  log(r.object + \" \" + round(r.point) + \" \" + round(r.distance) + "
             "\" \" + ray([-50, 70], [500, 70], \"a, b\") + \" \" + ray([-50, 70], [500, 70], \"a, walls\"))",
             "Wall [100, 70] 150 false true"),
      gives("overlapping", "overlapping([0, 70], 105) + \" \" + overlapping([-300, -400]).first",
            "[Floor, Roof, Wall] Ball"),
      {"touching",
       "on start:\n  spawn(\"Coin\", [-300, -400])\n  wait(0.05)\n  log(touching() + \" \" + touching(\"Wall\").first)",
       "[Coin] none",
       5,
       {},
       "Ball"},
      starts("tile_at",
             "let t = tile_at([1603, 3])\n  log(t.tile + t.class + t.solid + t.center + tile_at([1599, 3]) + "
             "tile_at([1599, 3]).cell)",
             "[1, 0]rocktrue[1608, 8]false[-1, 0]"),
      starts("set_tile", "set_tile([1620, 3], \"Tiles\", [2, 0])\n  log(tile_at([1620, 3]).tile)", "[2, 0]"),
      starts("erase_tile",
             "log(ray([1608, -20], [1608, 8]))\n  erase_tile([1603, 3])\n  log(tile_at([1603, 3]))\n  wait(0)\n  "
             "log(ray([1608, -20], [1608, 8]))",
             "true | false | false", 2),
  };
}

std::vector<Trial> game() {
  Trial load = checked(starts("load_scene", "load_scene(\"Menu\", \"iris\", 2, \"#ff0000\", [0.25, 0.5])", "", 10),
                       [](Scripted& game) {
                         const runtime::Transition& transition = game.world().scenes().transition();
                         CHECK(transition.style == runtime::Transition::Style::iris);
                         CHECK(transition.color == Color{255, 0, 0});
                         CHECK(transition.center == Vec2{0.25, 0.5});
                         game.step(60);
                         CHECK(game.world().scenes().main().root->id() == game.id("$Menu"));
                       });
  return {
      std::move(load),
      starts("restart_scene", "log(time().steps)\n  if time().steps == 1:\n    restart_scene(\"fade\", 0.2)", "1 | 8",
             20),
      checked(starts("open_overlay", "open_overlay(\"Menu\", true)", ""),
              [](Scripted& game) {
                CHECK(game.world().scenes().running().size() == 2);
                CHECK(game.world().scenes().main().paused);
              }),
      checked(
          starts("close_overlay",
                 "open_overlay(\"Menu\")\n  wait(0.05)\n  log(find(\"Title\"))\n  close_overlay(\"Menu\")", "Title", 4),
          [](Scripted& game) { CHECK(game.world().scenes().running().size() == 1); }),
      {"pause_scene", "on update:\n  log(\"ran\")\n  pause_scene()", "ran", 4},
      gives("scene", "scene() + \" \" + scene().own.gravity", "Level [0, 980]"),
      {"pause_game", "on update:\n  log(\"ran\")\n  pause_game()", "ran", 4},
      starts("is_paused", "log(is_paused())\n  pause_game()\n  log(is_paused())", "false | true"),
      starts("set_time_scale", "set_time_scale(0.5)\n  wait(0.1)\n  log(time().steps + \" \" + time().scale)", "13 0.5",
             15),
      starts("time", "wait(1)\n  log(round(time(), 0.1) + \" \" + time().steps)", "1 61", 62),
      gives("delta", "delta() * 120", "2"),
      gives("screen_size", "screen_size()", "[960, 540]"),
      gives("camera", "camera()", "Eye"),
      starts("camera_follow", "camera_follow(\"Ball\")\n  wait(0)\n  log(round(position(camera())))", "[-300, -400]",
             2),
      checked(starts("camera_shake", "camera_shake(20, 1)", "", 3),
              [](Scripted& game) {
                CHECK(shots_of(game.world(), game.world().scenes().main()).front().to_screen.origin != Vec2{});
              }),
      checked(starts("log", "log(\"<b>{}</b>\")", "<b>{}</b>"),
              [](Scripted& game) {
                CHECK(game.world().log().back().object == game.id("$Hero"));
                CHECK(game.kind_of(game.world().log().back().node) == "log");
              }),
      checked(starts("quit", "quit()", ""),
              [](Scripted& game) { CHECK((game.world().ended() && !game.world().halted())); }),
  };
}

std::vector<Trial> media() {
  return {
      starts("play_animation", "play_animation(\"Sheet.Run\")\n  log(self.texture)", "Run"),
      starts("pause_animation", "play_animation(\"Sheet.Run\")\n  pause_animation()\n  log(is_animating())", "false"),
      {"stop_animation",
       "on start:\n  play_animation(\"Sheet.Run\")\n  stop_animation()\n  log(is_animating())\non animation_end:\n  "
       "log(\"never\")",
       "false", 20},
      starts("is_animating", "play_animation(\"Sheet.Run\")\n  log(is_animating())\n  wait(0.2)\n  log(is_animating())",
             "true | false", 15),
      checked(starts("play_sound",
                     "play_sound(\"Beep\", loop: true)\n  play_sound(\"Beep\", object: \"Crate\", loop: true)\n  "
                     "destroy(\"Crate\")",
                     "", 30),
              [](Scripted& game) { CHECK(game.world().sounds().voices().size() == 1); }),
      starts("stop_sound",
             "play_sound(\"Beep\", loop: true)\n  stop_sound(\"Beep\", everywhere: false, object: \"Ball\")\n  "
             "log(is_sounding(\"Beep\"))\n  stop_sound()\n  log(is_sounding(\"Beep\"))",
             "true | false"),
      starts("is_sounding",
             "play_sound(\"Beep\")\n  log(is_sounding(\"Beep\"))\n  wait(0.2)\n  log(is_sounding(\"Beep\"))",
             "true | false", 15),
      checked(starts("set_volume", "set_volume(\"music\", 0.25)", ""),
              [](Scripted& game) { CHECK(game.world().sounds().bus_volume("music") == 0.25); }),
      checked(starts("fade_layer", "play_sound(\"Tune\", loop: true)\n  fade_layer(\"Drums\", 0, 0.1)", "", 10),
              [](Scripted& game) {
                REQUIRE(game.world().sounds().voices().size() == 1);
                CHECK(game.world().sounds().voices().front().layers.at(0).gain == 0);
              }),
  };
}

void attempt_all(const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) attempt(trial);
}

}  // namespace

TEST_CASE("Each event node starts when its help says") { attempt_all(events()); }
TEST_CASE("Each flow node passes control as its help says") { attempt_all(flow()); }
TEST_CASE("Each node of variables, structs and states does what its help says") { attempt_all(variables()); }
TEST_CASE("Each node of objects does what its help says") { attempt_all(objects()); }
TEST_CASE("Each input node reads what its help says") { attempt_all(input()); }
TEST_CASE("Each node of physics and tiles does what its help says") { attempt_all(physics()); }
TEST_CASE("Each node of scenes, time and cameras does what its help says") { attempt_all(game()); }
TEST_CASE("Each node of animation and sound does what its help says") { attempt_all(media()); }
TEST_CASE("Each node of logic, maths and vectors gives what its help says") { attempt_all(number_trials()); }
TEST_CASE("Each node of chance, texts and lists gives what its help says") { attempt_all(collection_trials()); }

TEST_CASE("Every kind of node has a trial") {
  std::set<std::string_view> tried;
  for (const auto trials :
       {events, flow, variables, objects, input, physics, game, media, number_trials, collection_trials}) {
    for (const Trial& trial : trials()) tried.insert(trial.kind);
  }
  for (const graphs::NodeKind* kind : runtime::behaviour_nodes().all()) {
    INFO(kind->name);
    CHECK(tried.erase(kind->name) == 1);
  }
  CHECK(tried.empty());
}
