#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/graphs/short_form.hpp"
#include "core/runtime/nodes/table.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

using Catch::Matchers::ContainsSubstring;

struct Workshop : Studio {
  /// With `object`, an alias of the Studio, that is given it as a behaviour.
  void write(std::string_view name, std::string_view text, std::string_view object = {}) {
    JsonArray steps(1, JsonObject{{"command", "write_graph"}, {"as", "$graph"}, {"name", name}, {"text", text}});
    if (!object.empty()) {
      steps.emplace_back(JsonObject{{"command", "create"},
                                    {"kind", "behaviour"},
                                    {"parent", ids.at(object)},
                                    {"values", JsonObject{{"graph", "$graph"}}}});
    }
    server.edit(project, server.admin_token(), JsonObject{{"steps", std::move(steps)}});
  }
};

std::string opening(std::string_view asset) {
  return fmt::format("click tab:Assets\ndouble-click \"asset:{}\"\n", asset);
}

/// The asset in the short form, as that editor has it.
std::string written(Editor& editor, std::string_view name) {
  const Model model = Model::from_json(editor.records());
  const std::vector<const Record*> assets = model.listed(Family::asset);
  const auto asset = std::ranges::find(assets, name, &Record::title);
  return asset != assets.end() ? graphs::short_form(model, runtime::behaviour_nodes(), **asset) : "none";
}

bool shows(Editor& editor, std::string_view widget) { return !editor.widget(widget).empty(); }

}  // namespace

TEST_CASE_METHOD(Workshop,
                 "A behaviour is drawn from nothing with wires and the palette, and its variable is exposed") {
  const auto ann = join("ann");
  ann->play("click row:Red\nclick \"Add a behaviour\"\nclick \"option:New graph\"\nwait \"node:On update\"");
  ann->play("drag \"out:On update/then\" ~140,0\nwait \"Find a node\"");
  ann->picture("graph-palette");
  ann->play("type \"set rot\"\nkey enter\nwait \"node:Set rotation\"");
  ann->play("click \"value:Set rotation/value\"\ntype 45\nkey enter");
  CHECK_THAT(written(*ann, "Red behaviour"), ContainsSubstring("on update:\n  self.rotation = 45"));

  const Json refused = ann->play("drag \"out:On update/delta\" \"in:Set rotation/object\"");
  CHECK_THAT(text_of(refused, "log"), ContainsSubstring("number") && ContainsSubstring("object"));
  CHECK(text_of(refused, "undo") == "Set value of \"Set rotation\"");
  ann->play("drag \"out:On update/delta\" \"node:Set rotation\"\nwait \"wire:Set rotation/value\"");
  CHECK_THAT(written(*ann, "Red behaviour"), ContainsSubstring(".delta"));
  ann->play("hold alt\nclick \"wire:Set rotation/value\"\nrelease alt");
  CHECK_THAT(written(*ann, "Red behaviour"), ContainsSubstring("self.rotation = 45"));

  ann->play(
      "right-click \"value:Set rotation/value\"\nclick \"Make it a variable\"\nwait \"New name\"\ntype "
      "angle\nkey enter");
  ann->play("right-click declared:angle\nclick \"Exposed on the object\"");
  CHECK_THAT(written(*ann, "Red behaviour"),
             ContainsSubstring("exposed angle") && ContainsSubstring("self.rotation = angle"));
  ann->play("drag declared:angle @240,40\nclick \"offer:Set angle\"\nwait \"node:Set angle\"");
  ann->play("click \"value:Set angle/value\"\ntype many\nkey enter");
  CHECK_THAT(text_of(ann->play(), "log"), ContainsSubstring("is not a number"));
  ann->picture("graph-drawn");

  ann->play("click document:Level\nclick Angle\ntype 30\nkey enter\nwait reset:Angle");
  ann->picture("graph-exposed");
  ann->play(
      "key f5\nwait step:2\nclick \"document:Red behaviour\"\nwait \"live:Get angle/value=30\"\nwait \"pulse:On "
      "update\"");
  CHECK(shows(*ann, "now:angle=30"));
  CHECK_FALSE(shows(*ann, "pulse:On start"));
  ann->picture("graph-running");
  ann->play("key f8");
  CHECK_FALSE(shows(*ann, "pulse:On update"));
}

TEST_CASE_METHOD(Workshop, "Nodes are grouped, noted, copied to another graph, and nested as a node") {
  write("Count", "var total = 2\non start:\n  total += 1\n  log(total)");
  write("Other", "on update:\n  pass");
  const auto ann = join("ann");
  ann->play(opening("Count") + "wait node:Log");
  const std::string whole = written(*ann, "Count");
  ann->play("key ctrl+a\nkey ctrl+c\nkey ctrl+g\nwait \"Text in place\"\ntype Counting\nkey enter");
  const Box log = ann->widget("node:Log");
  CHECK(text_of(ann->play("drag node:Counting ~0,32"), "undo") == "Move 7 things");
  CHECK(ann->widget("node:Log").min.y > log.min.y);
  ann->play("move @0,260\nkey n\nwait \"Text in place\"\ntype \"100% ##sure\"\nkey enter\nwait \"node:100% ##sure\"");
  ann->picture("graph-group");

  ann->play(opening("Other") + "wait \"node:On update\"\nmove @200,240\nkey ctrl+v\nwait declared:total");
  CHECK_THAT(written(*ann, "Other"), ContainsSubstring(whole.substr(whole.find("on start"))));
  ann->play("key ctrl+z");
  CHECK_FALSE(written(*ann, "Other").contains("total"));

  ann->play("click document:Count\nright-click node:Log\nclick \"Make a behaviour of the nodes\"\nwait node:Behaviour");
  CHECK_THAT(written(*ann, "Count"), ContainsSubstring("nested(\"Behaviour\""));
  CHECK(text_of(ann->play("wait 0.4\ndouble-click node:Behaviour\nwait node:Log"), "tab") == "Behaviour");
  ann->play("click \"Add an output\"\nwait \"New name\"\ntype failed\nkey enter\nwait in:Outputs/failed");
  ann->picture("graph-nested");
  ann->play("click document:Count\nwait out:Behaviour/failed\nclick node:Behaviour\nkey delete");
  CHECK_FALSE(written(*ann, "Count").contains("nested"));
}

TEST_CASE_METHOD(Workshop, "Two people see each other's drags and wires in one graph, and each undoes their own") {
  write("Talk", "on start:\n  log(\"a\")\ndetached:\n  wait(1)");
  const auto ann = join("ann");
  const auto ben = join("ben");
  for (Editor* editor : {ann.get(), ben.get()}) editor->play(opening("Talk") + "wait node:Wait");
  const std::string hash = text_of(ann->play(), "hash");
  const Box before = ben->widget("node:Wait");
  ann->play("move node:Wait\ndown\nmove ~160,32 4");
  CHECK(eventually([&] { return ben->widget("node:Wait").min == before.min + Vec2{160, 32}; }));
  CHECK((shows(*ben, "held:ann") && text_of(ben->play(), "hash") == hash));

  // A wire lands on the node while it is still in the other's hand.
  ben->play("move out:Log/then\ndown\nmove node:Wait 4");
  ann->play("wait wiring:ben");
  ann->picture("graph-together");
  ben->play("up");
  ann->play("wait wire:Wait/in\nup\nkey ctrl+z");
  CHECK(eventually([&] { return text_of(ann->play(), "hash") == text_of(ben->play(), "hash"); }));
  CHECK(eventually([&] { return ben->widget("node:Wait").min == before.min; }));
  CHECK_THAT(written(*ben, "Talk"), ContainsSubstring("log(\"a\")\n  wait("));

  // What is being typed into, and what a wire is in hand from, are deleted by the other.
  ben->play("click value:Wait/seconds\ntype 5");
  ann->play("click node:Wait\nkey delete");
  CHECK(eventually([&] { return !shows(*ben, "Text in place"); }));
  ben->play("move out:Log/then\ndown\nmove ~80,80 3");
  ann->play("click node:Log\nkey delete");
  CHECK(eventually([&] { return !shows(*ben, "node:Log"); }));
  ben->play("move ~5,5\nup");
  CHECK_FALSE(shows(*ben, "Find a node"));
  ann->play("key ctrl+z\nkey ctrl+z");
  ben->play("wait wire:Wait/in");

  ann->play("right-click node:Log\nclick \"Comment on the selection\"\nwait 0.2\ntype Why?\nkey enter");
  ben->play("click pin:Why?\nwait Reply");
  ben->picture("graph-comment");
}

TEST_CASE_METHOD(Workshop, "A state machine is drawn as states and transitions, and shows the state that it is in") {
  const auto ann = join("ann");
  ann->play("click row:Red\nclick \"Add a behaviour\"\nclick \"option:New state machine\"\nwait node:Idle");
  ann->play("drag out:Idle ~300,60\nwait \"Text in place\"\ntype Angry\nkey enter\nclick transition:Idle/Angry");
  ann->play("click After\ntype 0.1\nkey enter\ndrag out:Angry node:Idle\nclick \"On message\"\ntype calm\nkey enter");
  CHECK_THAT(written(*ann, "Red states"),
             ContainsSubstring("Idle -> Angry after 0.1") && ContainsSubstring("Angry -> Idle on \"calm\""));
  ann->play(
      "double-click node:Angry\nwait inside:Angry\nmove \"Graph canvas\"\nkey a\nwait \"Find a node\"\ntype \"on "
      "enter\"\nkey enter");
  ann->play("drag \"out:On enter/then\" ~100,0\nwait \"Find a node\"\ntype log\nkey enter\nwait node:Log");
  ann->picture("machine-state");
  CHECK_THAT(written(*ann, "Red states"), ContainsSubstring("state Angry:\n  on enter:\n    log("));
  ann->play("click \"Back to the states\"\nkey f5\nwait step:10\nclick \"document:Red states\"\nwait current:Angry");
  ann->picture("machine");
  ann->play("key f8\nclick node:Angry\nkey delete");
  CHECK_FALSE(written(*ann, "Red states").contains("->"));
}

TEST_CASE_METHOD(Workshop, "Renaming a field or a variable in its table carries through every graph") {
  write("Item", "field price: number = 3");
  write("Game", "scope run\nvar prize: Item");
  write("Shop", "on start:\n  log(prize.price)", "$red");
  const auto ann = join("ann");
  ann->play(opening("Item") +
            "click name:price\ntype cost\nkey enter\nclick \"Add a field\"\nwait \"New name\"\ntype label\nkey enter");
  ann->play(
      "click \"Type of label\"\nclick type:Text\nclick \"Value of label\"\ntype Sword\nkey enter\nclick "
      "more:label\nclick \"Move up\"");
  CHECK_THAT(written(*ann, "Item"), ContainsSubstring("\"Sword\"\nfield cost"));
  ann->picture("struct");
  ann->play(opening("Game") + "click name:prize\ntype reward\nkey enter\nclick \"Save reward\"");
  ann->play("click \"Value of reward\"\nclick cost\ntype 7\nkey enter");
  ann->picture("variables");
  ann->play("click \"tab:Console\"\nkey f5\nwait step:1\nclick tab:Console\nwait line:7");
  CHECK_THAT(written(*ann, "Shop"), ContainsSubstring("log(reward.cost)"));
  CHECK_THAT(written(*ann, "Game"), ContainsSubstring("saved reward"));
}

TEST_CASE_METHOD(Workshop,
                 "A runaway's message leads to its node inside a state, which a viewer sees and cannot change") {
  write("Stuck",
        "state Calm:\n  on enter:\n    pass\nstate Busy:\n  on enter:\n    while true:\n      pass\nCalm -> Busy",
        "$red");
  const auto vic = join("vic", "viewer");
  const Json shown =
      vic->play("key f5\nwait banner:halted\nclick \"Show the node\"\nwait inside:Busy\nwait node:While");
  vic->picture("graph-runaway");
  CHECK((array_at(shown, "selection").size() == 1 &&
         vic->widget("Graph canvas").contains(vic->widget("node:While").center())));
  CHECK(shows(*vic, "halted:While"));
  const Json after =
      vic->play("drag node:While ~60,60\nkey delete\nclick value:While/condition\nkey a\ndrag out:While/body ~80,80");
  CHECK(text_of(after, "hash") == text_of(shown, "hash"));
  CHECK_FALSE(shows(*vic, "Find a node"));
}

TEST_CASE_METHOD(Workshop, "The game is steered from the corner of a graph, until the graph is clicked") {
  write("Hop", "var hops = 0\non press(\"jump\"):\n  hops += 1", "$red");
  const auto ann = join("ann");
  ann->play("key f5\nwait step:1\n" + opening("Hop") +
            "wait now:hops=0\nclick \"Game screen\"\nkey space\nwait now:hops=1");
  ann->picture("graph-steered");
  const Vec2 beside = ann->widget("Game screen").min - Vec2{20, -40};
  const Json report = ann->play(fmt::format("click {},{}\nkey space\nkey escape\nwait 0.3", beside.x, beside.y));
  CHECK((shows(*ann, "now:hops=1") && text_at(report, "tab") == "Hop"));
}

TEST_CASE_METHOD(Workshop, "A behaviour of the library is given to an object, and opens large enough to read") {
  const auto ann = join("ann");
  ann->play(
      "right-click row:Red\nclick \"Add a behaviour…\"\nwait \"Find an option\"\ntype platformer\nkey enter\nwait "
      "\"Jump height\"");
  const Json opened = ann->play("click \"behaviour:Platformer character\"\nwait \"Graph canvas\"");
  CHECK(number_at(opened.at("view"), "zoom") > 0.75);
  ann->play("click \"event:On late update\"\nwait \"node:On late update\"");
  ann->picture("graph-library");
}

TEST_CASE_METHOD(Workshop,
                 "An instance overrides what its prefab's behaviour exposes, and each instance can be watched") {
  JsonObject plan = parse_json(R"({"steps": [
    {"command": "write_graph", "as": "$spin", "name": "Spin", "text": "exposed speed = 1\non update:\n  self.rotation += speed"},
    {"command": "create", "as": "$wheel", "kind": "prefab", "name": "Wheel"},
    {"command": "create", "as": "$disc", "kind": "shape", "parent": "$wheel"},
    {"command": "create", "kind": "behaviour", "parent": "$disc", "values": {"graph": "$spin"}}]})")
                        .value()
                        .as_object();
  for (const char* name : {"Slow", "Fast"}) {
    plan["steps"].as_array().emplace_back(JsonObject{{"command", "create"},
                                                     {"kind", "instance"},
                                                     {"name", name},
                                                     {"parent", ids.at("$level")},
                                                     {"values", JsonObject{{"prefab", "$wheel"}}}});
  }
  server.edit(project, server.admin_token(), plan);
  const auto ann = join("ann");
  ann->play("click row:Fast\nclick Speed\ntype 9\nkey enter\nwait override:Speed");
  ann->picture("graph-instance");
  ann->play("key f5\nwait step:2\nclick behaviour:Spin\nwait now:speed=9");
  ann->play("click \"Watched object\"\nclick option:Slow\nwait now:speed=1");
  // An edit reaches the game that is running.
  ann->play("click declared:speed\nclick \"Starts as\"\ntype 4\nkey enter\nwait \"live:Get speed/value=4\"");
  CHECK_THAT(written(*ann, "Spin"), ContainsSubstring("= 4"));
}
