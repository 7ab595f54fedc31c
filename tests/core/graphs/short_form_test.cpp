#include <fmt/ranges.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <random>

#include "core/base/files.hpp"
#include "core/graphs/layout.hpp"
#include "core/schema/graph_properties.hpp"
#include "tests/core/graphs/scribe.hpp"

namespace troupe::test {
namespace {

constexpr std::string_view drift = R"(about "Drifts."
exposed speed: number = 60 "Pixels a second."
var `way to go`: number = 1
var names: list of text = ["a", "b\n"]

note "Turning"
on start:
  repeat(3) as round:
    wait(2)
    `way to go` = -`way to go`
    log("Turn " + round.index)
  destroy()

on update as frame:
  let step = speed * (`way to go` - 1) * frame.delta
  self.position += [step, 0]
  if self.position.x > 400 and not (step < 0):
    self.tint = "#ff8080"
  else if step == 0:
    stop
  else:
    sequence():
      first:
        log("one")
      third:
        goto again
  wait(1) as again
)";

std::string repeated(std::string_view piece, std::size_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

std::map<RecordId, Vec2> places(Scribe& ada, const RecordId& id) {
  std::map<RecordId, Vec2> found;
  for (const graphs::Node& node : ada.graph(id).nodes) found[node.record->id] = node.record->get(props::graph_position);
  return found;
}

std::size_t overlaps(const graphs::Graph& graph) {
  std::vector<Box> boxes;
  std::size_t count = 0;
  for (const graphs::Node& node : graph.nodes) {
    const Vec2 at = node.record->get(props::graph_position);
    const Box box{at, at + graphs::node_size(node)};
    count +=
        static_cast<std::size_t>(std::ranges::count_if(boxes, [&](const Box& other) { return other.overlaps(box); }));
    boxes.push_back(box);
  }
  return count;
}

/// Equal for graphs that differ only in ids, labels and order: each node with all that is within six wires of it.
std::multiset<std::size_t> shape_of(const graphs::Graph& graph) {
  std::vector<std::string> marks(graph.nodes.size());
  for (int round = 0; round < 6; ++round) {
    std::vector<std::string> next;
    for (const graphs::Node& node : graph.nodes) {
      std::string text(node.kind->name);
      for (const auto* ends : {&node.sources, &node.targets}) {
        for (const auto& end : *ends) text += end ? fmt::format("{}.{};", marks[end->node], end->port) : ";";
      }
      next.push_back(std::to_string(std::hash<std::string>{}(text)));
    }
    marks = std::move(next);
  }
  return std::ranges::to<std::multiset>(marks | std::views::transform(std::hash<std::string>{}));
}

TEST_CASE("A graph reads back as it was written, and writing that again changes nothing") {
  Scribe ada;
  const RecordId id = ada.write("Drift", drift);
  CHECK(ada.text(id) == drift);
  CHECK(ada.rewrite(id, drift).change.empty());
  CHECK(ada.problems().empty());
  CHECK(overlaps(ada.graph(id)) == 0);
}

TEST_CASE("Other spellings give the same graph") {
  Scribe ada;
  const auto [loose, tidy] = GENERATE(table<std::string_view, std::string_view>(
      {{"\xEF\xBB\xBF  on start: log('hi')  # greets\r\n", "on start:\n  log(\"hi\")\n"},
       {"on start\n\twait(\n seconds = .5,\n)\n\tdestroy", "on start:\n  wait(0.5)\n  destroy()\n"},
       {"var a = true\non start:\n  while a && !a: a = false",
        "var a: flag = true\n\non start:\n  while(a and not a):\n    a = false\n"},
       {"on start:\n  for it in [1, 2, 3]: log(it)", "on start:\n  for_each([1, 2, 3]) as it:\n    log(it.item)\n"},
       {"var it: object\non start: if it != null: it = null",
        "var it: object\n\non start:\n  if it != none:\n    it = none\n"},
       {"input go\non inputs: destroy", "input go: flow\n\non inputs:\n  go:\n    destroy()\n"},
       {"on update:\n  let v = m.velocity + gravity()\n  move_and_slide(v) as m",
        "on update:\n  let v = m.velocity + gravity()\n  move_and_slide(v) as m\n"},
       {"on start:\n  for i in range(2): log(i)", "on start:\n  repeat(2) as i:\n    log(i.index)\n"},
       {"on start:\n  self.velocity.y = -3", "on start:\n  self.velocity = [self.velocity.x, -3]\n"},
       {"var at = [1, 2]\non start: at.x *= 2", "var at: vector = [1, 2]\n\non start:\n  at = [at.x * 2, at.y]\n"},
       {"on start: log((1 < 2) == true)", "on start:\n  log((1 < 2) == true)\n"},
       {"let k = 3\non start:\n  wait(k)\n  self.scale = k", "on start:\n  wait(3)\n  self.scale = [3, 3]\n"}}));
  CHECK(ada.text(ada.write("G", loose)) == tidy);
}

TEST_CASE("Machines, variables, structs and nested graphs read back as they were written") {
  Scribe ada;
  ada.create("prefab", "Gold coin");
  const auto round_trip = [&](std::string_view name, std::string_view kind, std::string_view text) {
    const RecordId id = ada.write(name, text);
    CHECK(ada[id].kind_name() == kind);
    CHECK(ada.text(id) == text);
    CHECK(ada.rewrite(id, text).change.empty());
  };
  round_trip("Item", "struct", "field label: text\nfield price: number = 3\nfield drop: prefab = \"Gold coin\"\n");
  round_trip("Game", "variables",
             "scope run\nsaved best: number\nvar score: number\nvar bag: list of Item = [{label: \"Axe\", price: 9}]\n"
             "var other: any = {struct: \"Item\", fields: {price: 1}}\nvar tone: any = {color: \"#ff0000\"}\n");
  round_trip("Health", "graph", R"(input hurt: flow
input amount: number = 1
output died: flow
output left: number
var score: number = 3

on inputs as given:
  hurt:
    score -= given.amount
    Game.score += 1
    if score <= 0:
      outputs(left: score).died
)");
  round_trip("Guard", "machine", R"(scope scene
var alert: flag
start `On watch`

state Calm:
  on enter:
    for_each(bag) as it:
      log(it.item.price)
    nested("Health", amount: 2).hurt as health
    log(health.left)

state `On watch`:
  on update:
    go_to_state("Calm")

Calm -> `On watch` on "hit" after 0.5 when score >= 3
any -> Calm when alert
)");
  CHECK(ada.problems().empty());
}

TEST_CASE("The manual's examples can be written") {
  const std::string page = read_file(TROUPE_SOURCE_DIR "/docs/behaviours.md").value();
  constexpr std::string_view opening = "```python\n";
  Scribe ada;
  for (std::size_t at = 0; (at = page.find(opening, at)) != page.npos;) {
    at += opening.size();
    ada.write("Example", page.substr(at, page.find("```", at) - at));
  }
  CHECK(ada.model().listed(Family::asset).size() == 4);
  CHECK(ada.problems().empty());
}

TEST_CASE("A rewritten graph keeps the ids and places of the nodes that stay") {
  Scribe ada;
  const RecordId id =
      ada.write("G", "on start:\n log(\"a\")\n wait(1)\n log(\"a\")\n destroy()\non update:\n log(\"a\")");
  const RecordId wait = ada.part(id, "wait");
  ada.set(wait, "position", JsonArray{900, -500});
  ada.set(wait, "property/mine", true);
  auto before = places(ada, id);
  before.erase(ada.part(id, "destroy"));
  const RecordId last_log = ada.part(id, "log", 2);

  ada.rewrite(id, "on update:\n log(\"a\")\non start:\n log(\"new\")\n log(\"a\")\n wait(2 + 3)\n log(\"a\")");
  const auto after = places(ada, id);
  CHECK(after.size() == before.size() + 2);
  for (const auto& [node, at] : before) CHECK((after.contains(node) && after.at(node) == at));
  CHECK(ada[wait].values.contains("property/mine"));
  CHECK(ada[ada.part(id, "on_update")].values.at("next/then").at(0) == Json(last_log.text()));
  CHECK(ada.text(id).starts_with("on update"));
  CHECK(overlaps(ada.graph(id)) == 0);
}

TEST_CASE("A teammate's edit survives a rewrite of another part of the graph") {
  Scribe ada(1);
  Scribe bo(2);
  const RecordId id = ada.write("G", "on start:\n  wait(1)\n  log(\"a\")\n");
  exchange(ada, bo);
  bo.set(bo.part(id, "wait"), "value/seconds", 5);
  ada.rewrite(id, "on start:\n  wait(1)\n  log(\"b\")\n  destroy()\n");
  exchange(ada, bo);
  CHECK(bo.text(id) == "on start:\n  wait(5)\n  log(\"b\")\n  destroy()\n");
}

TEST_CASE("A mistake is told with its line and the nearest valid word") {
  Scribe ada;
  ada.create("prefab", "Coin");
  ada.write("Item", "field price = 3");
  ada.create("graph", "Wave");
  ada.write("One", "scope run\nvar twin = 1");
  ada.write("Two", "scope run\nvar twin = 1");
  for (const auto& [text, sentence] : std::vector<std::pair<std::string, std::string>>{
           {"on updat:\n  destroy()", R"(Line 1: "updat" is not an event. Did you mean "update"?)"},
           {"on start:\n\n  destory()", R"(Line 3: "destory" is not a node kind. Did you mean "destroy")"},
           {"on start:\n  wait(secnds: 1)", R"(Line 2: "secnds" is not an input of "wait". Did you mean "seconds"?)"},
           {"var speed = 1\non start:\n  log(sped)",
            R"(Line 3: "sped" is not a variable or a label. Did you mean "speed"?)"},
           {"on start:\n  self.postion = [1, 2]", R"(Did you mean "position")"},
           {"on start:\n  log(position.x)\n  log(rotation)", "write `self.rotation`"},
           {"on start:\n  spawn(\"Con\")", R"("Con" is not a prefab of this project. Did you mean "Coin"?)"},
           {"on start:\n  spawn()", R"("spawn" needs its "prefab")"},
           {"on start:\n  log(spawn(\"Coin\"))", "needs a line of its own"},
           {"on update as u:\n  log(u.dleta)", R"(Did you mean "delta"?)"},
           {"on start:\n  wait(self)", "takes a number, but \"Self\" gives an object"},
           {"on start:\n  wait(\"long\")", "takes a number, not \"long\""},
           {"on start:\n  log(twin)", R"(Write "One.twin" or "Two.twin")"},
           {"var a: bool", R"(Did you mean "flag"?)"},
           {"output y: number\non start:\n  outputs(y: 1)", "Line 3: No output passes control"},
           {"input x: number\non inputs:\n  log(1)", "Line 2: No input passes control"},
           {"input n: number\non start: log(n)", "`inputs().n`"},
           {"on start: log(0 < time() < 3)", "Comparisons do not chain"},
           {"on start: self.x = 1", "`self.position.x = …`"},
           {"on start: self.position = (1, 2)", "`[x, y]`"},
           {"on start: log([1, 2, 3][0])", "`item(LIST, INDEX)`"},
           {"on start: log(len(\"a\"))", R"(Did you mean "count"?)"},
           {"on start: log(True)", "Write `true`"},
           {"on start: self.destroy()", "`destroy(OBJECT)`"},
           {"on start:\n  var n = 1", "declared at the top"},
           {"on start:\n  repeat(2): continue", "write `stop`"},
           {"on collision(other): destroy", "`on collision as it:`, and then `it.other`"},
           {"state A:\n  on update: goto B\nstate B:", R"(`go_to_state("B")`)"},
           {"on start: log(Item(1))", R"(`make_struct("Item", …)`)"},
           {"var held: Item\non start: held.price = 1", "`held = with_field("},
           {"on start: Wave()", R"(`nested("Wave", …)`)"},
           {"log(1)", "Line 1: Nothing runs this line"},
           {"on start:\n  stop\n  log(1)", "Line 3: Nothing leads to this line"},
           {"on start:\n    log(1)\n  log(2)", "Line 3: The indentation"},
           {"on start:\n  if 1 = 2:", R"(To compare, write "==")"},
           {"on start:\n  log((1)\n  log(2)", R"(Line 2: This "(" is never closed)"},
           {"on start:\n  log(\"a)", "no closing"},
           {"let a = b + 1\nlet b = a + 1", "need its own result"},
           {"state A:\nA -> B", R"(Line 2: "B" is not a state)"},
           {"state A:\non start:", "belongs in a graph or state, not in a machine"},
           {"on start:\n  nope()\n  log(1)\n  nix = 2", "Line 4"}}) {
    CAPTURE(text);
    CHECK_THAT(ada.mistake_in(text), ContainsSubstring(sentence));
  }
}

TEST_CASE("Text that is too deep or too large is refused") {
  Scribe ada;
  const auto value = [&](const std::string& expression) { return ada.mistake_in("let a = " + expression); };
  CHECK_THAT(value(repeated("(", 20'000) + "1" + repeated(")", 20'000)), ContainsSubstring("more than 64 deep"));
  CHECK_THAT(value(repeated("not ", 20'000) + "1"), ContainsSubstring("more than 64 deep"));
  CHECK_THAT(value("1" + repeated("+1", 20'000)), ContainsSubstring("more than 64 deep"));
  CHECK_THAT(value("self" + repeated(".x", 20'000)), ContainsSubstring("more than 64 deep"));
  CHECK_THAT(value("1e999"), ContainsSubstring("out of range"));
  CHECK_THAT(ada.mistake_in("on start:" + repeated(" if 1:", 20'000)), ContainsSubstring("nested more than 64"));
  CHECK_THAT(ada.mistake_in(repeated("#", 1'100'000)), ContainsSubstring("over the limit"));
  CHECK_THAT(ada.mistake_in("on start:\n" + repeated(" destroy\n", 10'001)), ContainsSubstring("at most 10000 nodes"));
  std::string fields;
  for (int field = 0; field < 500; ++field) fields += fmt::format("field f{} = 1\n", field);
  ada.write("Wide", fields);
  CHECK_THAT(ada.mistake_in(repeated("make_struct(\"Wide\")\n", 5000)), ContainsSubstring("too many ports"));
  std::string chain;
  for (int link = 0; link < 2000; ++link) chain += fmt::format("let a{} = a{}\n", link, link + 1);
  CHECK_THAT(ada.mistake_in(chain), ContainsSubstring("wait for each other"));
  CHECK_THAT(
      ada.mistake_in(fmt::format("let a = \"{}\"\non start:\n{}", repeated("x", 500'000), repeated(" log(a)\n", 100))),
      ContainsSubstring("constants come to more than"));
}

TEST_CASE("Any graph that can be drawn survives the short form") {
  // The last two have a ring through the outputs of a node that acts.
  const std::uint32_t seed = GENERATE(range(0U, 40U), 139U, 614U);
  CAPTURE(seed);
  std::mt19937 random(seed);
  const auto kinds = runtime::behaviour_nodes().all();
  const auto common = std::to_array<std::string_view>({"branch", "branch", "branch", "wait", "on_start", "add", "not",
                                                       "repeat", "split_vector", "vector", "self", "negate"});
  Scribe ada;
  const RecordId id =
      ada.write("G", "var count = 1\nvar at = [1, 2]\ninput go\ninput amount: number\noutput a\noutput b");
  for (int node = 0; node < 24; ++node)
    ada.add(id, random() % 3 == 0 ? kinds[random() % kinds.size()]->name : common[random() % common.size()]);
  for (const std::string_view kind : {"get_variable", "set_variable"})
    ada.add(id, kind, {{"variable", seed % 2 == 0 ? "count" : "at"}});
  for (const std::string_view kind : {"get_property", "set_property"}) ada.add(id, kind, {{"property", "position"}});
  for (int wire = 0; wire < 300; ++wire) {
    const graphs::Graph graph = ada.graph(id);
    const graphs::Node& from = graph.nodes[random() % graph.nodes.size()];
    const graphs::Node& to = graph.nodes[random() % graph.nodes.size()];
    if (from.outputs.empty() || to.inputs.empty()) continue;
    const std::string output = from.outputs[random() % from.outputs.size()].key;
    std::ignore = ada.attempt(
        plan_of(Scribe::wire(from.record->id, output, to.record->id, to.inputs[random() % to.inputs.size()].key)));
  }
  // A later wire can change the type that an earlier one was checked against.
  for (bool clean = false; !std::exchange(clean, true);) {
    for (const Problem& problem : ada.problems()) {
      if (problem.message.contains("left out"))
        ada.run({{"command", "disconnect"}, {"id", problem.record.text()}}), clean = false;
    }
  }
  const std::string text = ada.text(id);
  const RecordId copy = ada.write("Copy", text);
  INFO(text);
  CHECK(shape_of(ada.graph(copy)) == shape_of(ada.graph(id)));
  CHECK(overlaps(ada.graph(copy)) == 0);
  const auto before = places(ada, id);
  ada.rewrite(id, text);
  CHECK(places(ada, id) == before);
}

TEST_CASE("Branches and calculations deeper than a text may be are written in pieces") {
  Scribe ada;
  std::string text = "let v0 = time()\non start:\n goto b0\n";
  for (int n = 0; n < 150; ++n)
    text += fmt::format("let v{} = v{} + 1\ndetached:\n if true as b{}:\n  goto b{}\n", n + 1, n, n, n + 1);
  const RecordId id = ada.write("Deep", text + "detached:\n log(v150) as b150");
  for (const graphs::Node& node : ada.graph(id).nodes) ada.set(node.record->id, "name", nullptr);
  CHECK(shape_of(ada.graph(ada.write("Copy", ada.text(id)))) == shape_of(ada.graph(id)));
}

}  // namespace
}  // namespace troupe::test
