#include <random>

#include "core/commands/arranging/clipping.hpp"
#include "core/commands/references.hpp"
#include "core/graphs/layout.hpp"
#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"
#include "tests/core/graphs/scribe.hpp"

namespace troupe::test {
namespace {

constexpr std::string_view three_steps = "on start:\n  wait(time() + 1)\n  log(\"a\")\n  destroy()\n";

JsonObject setting(const RecordId& id, std::string_view key, const Json& value) {
  return {{"command", "set"}, {"id", id.text()}, {"values", JsonObject{{key, value}}}};
}

TEST_CASE("A wire lives at its single end, and is checked however it is written") {
  Scribe ada;
  const RecordId id = ada.create("graph", "G");
  const RecordId start = ada.add(id, "on_start");
  const RecordId wait = ada.add(id, "wait", {{"seconds", 2}});
  const RecordId sum = ada.add(id, "add");
  const RecordId other = ada.add(id, "add");
  const RecordId self = ada.add(id, "self");
  ada.run({{"command", "connect"}, {"from", start.text()}, {"to", wait.text()}});
  ada.run({{"command", "connect"}, {"from", sum.text()}, {"to", wait.text()}});
  ada.run(Scribe::wire(other, "value", sum, "a"));
  CHECK(ada[start].values.at("next/then") == JsonArray{wait.text(), "in"});
  CHECK(ada[wait].values.at("in/seconds") == JsonArray{sum.text(), "value"});

  CHECK_THAT(ada.refusal(Scribe::wire(self, "object", wait, "seconds")),
             ContainsSubstring("gives an object, but \"seconds\" takes a number"));
  CHECK_THAT(ada.refusal(Scribe::wire(start, "then", wait, "seconds")), ContainsSubstring("passes control"));
  CHECK_THAT(ada.refusal(Scribe::wire(sum, "value", other, "b")), ContainsSubstring("its own result"));
  CHECK_THAT(ada.refusal(Scribe::wire(sum, "value", wait, "second")), ContainsSubstring("Did you mean \"seconds\""));
  CHECK_THAT(ada.refusal(Scribe::wire(sum, "value", ada.add(ada.create("graph", "H"), "add"), "a")),
             ContainsSubstring("another"));
  CHECK_THAT(ada.refusal(setting(wait, "in/seconds", JsonArray{self.text(), "object"})),
             ContainsSubstring("takes a number"));
  CHECK_THAT(ada.refusal(setting(wait, "in/in", JsonArray{start.text(), "then"})), ContainsSubstring("wrong end"));
  CHECK_THAT(ada.refusal(setting(wait, "value/seconds", "long")), ContainsSubstring("takes a number"));
  CHECK_THAT(ada.refusal(setting(wait, "type", "wiat")), ContainsSubstring("\"wait\""));

  ada.run({{"command", "disconnect"}, {"id", sum.text()}, {"output", "value"}});
  ada.run({{"command", "disconnect"}, {"id", wait.text()}, {"input", "in"}});
  CHECK_FALSE(ada[start].values.contains("next/then"));
  CHECK_THAT(ada.text(id), ContainsSubstring("detached:\n  wait(2)"));
  CHECK(ada[sum].values.contains("in/a"));
}

TEST_CASE("Undoing the deletion of a node brings its wires back") {
  Scribe ada;
  const RecordId id = ada.write("G", three_steps);
  ada.remove(ada.part(id, "log"));
  CHECK(ada.text(id) == "on start:\n  wait(time() + 1)\ndetached:\n  destroy()\n");
  CHECK(ada.problems().empty());
  REQUIRE(ada.undo());
  CHECK(ada.text(id) == three_steps);
}

TEST_CASE("Deleting a state deletes its transitions, until that is undone") {
  Scribe ada;
  const RecordId id = ada.write("M", "start B\nstate A:\nstate B:\nA -> B\nB -> A\nany -> A on \"x\"");
  const std::string whole = ada.text(id);
  ada.remove(ada.part(id, "B"));
  CHECK(ada.text(id) == "scope instance\n\nstate A:\n\nany -> A on \"x\"\n");
  CHECK(ada.problems().empty());
  REQUIRE(ada.undo());
  CHECK(ada.text(id) == whole);
}

TEST_CASE("Copied nodes keep the wires among themselves and lose the others") {
  Scribe ada;
  const RecordId id = ada.write("G", three_steps);
  const RecordId wait = ada.part(id, "wait");
  const RecordId log = ada.part(id, "log");
  const Planned copies =
      ada.run({{"command", "duplicate"}, {"ids", list_of({wait, log})}, {"offset", JsonArray{0, 300}}});
  CHECK(ada.text(id) == std::string(three_steps) + "detached:\n  wait()\n  log(\"a\")\n");
  CHECK(ada[copies.made.at(0)].get(props::graph_position) == ada[wait].get(props::graph_position) + Vec2{0, 300});

  const RecordId other = ada.create("graph", "H");
  const JsonObject records{{wait.text(), ada[wait].values}, {log.text(), ada[log].values}};
  ada.run({{"command", "paste"}, {"parent", other.text()}, {"records", records}});
  CHECK(ada.text(other) == "detached:\n  wait()\n  log(\"a\")\n");
}

struct Shop : Scribe {
  RecordId item = write("Item", "field price = 3\nfield label: text");
  RecordId pay = write("Pay", "input go\ninput sum: number\nexposed fee = 1\non inputs as i: log(i.sum + fee)");
  RecordId shop = write("Shop", R"(exposed stock: Item = {price: 5}
on start:
  stock = make_struct("Item", price: stock.price + 1, label: "x")
  nested("Pay", sum: stock.price, fee: 2).go
)");
  RecordId keeper = create("group", "Keeper", create("scene", "Level"));
  RecordId behaviour = run({{"command", "create"},
                            {"kind", "behaviour"},
                            {"parent", keeper.text()},
                            {"values", JsonObject{{"value/stock", JsonObject{{"price", 8}}}, {"graph", shop.text()}}}})
                           .made.at(0);
};

TEST_CASE_METHOD(Shop, "A new name for a field, a variable or a port carries through every use") {
  const RecordId price = part(item, "price");
  CHECK(set(price, "name", "cost").change.records.size() == 1);
  set(part(shop, "stock"), "name", "goods");
  set(part(pay, "sum"), "name", "total");
  CHECK(text(shop) == R"(exposed goods: Item = {cost: 5}

on start:
  goods = make_struct("Item", cost: goods.cost + 1, label: "x")
  nested("Pay", total: goods.cost, fee: 2).go
)");
  CHECK((*this)[behaviour].values.at("value/" + part(shop, "goods").text()) == JsonObject{{price.text(), 8.0}});
  CHECK(problems().empty());
  CHECK(uses_of(model(), std::array{&(*this)[price]}).size() == 3);
  CHECK(uses_of(model(), std::array{&(*this)[part(shop, "nested")]}).empty());
}

TEST_CASE_METHOD(Shop, "An object pasted into another project brings its graphs and structs, under new ids") {
  Scribe bo;
  const RecordId level = bo.create("scene", "Other");
  const JsonObject records = copied_records(model(), std::array{&(*this)[keeper]});
  const RecordId copy = bo.run({{"command", "paste"}, {"parent", level.text()}, {"records", records}}).made.at(0);
  const Record& pasted = **bo[copy].children.begin();
  const RecordId graph = pasted.get(props::behaviour_graph);
  CHECK(graph != shop);
  CHECK(bo.text(graph) == text(shop));
  const Record& stock = bo[bo.part(graph, "stock")];
  const graphs::Value value =
      graphs::value_from(bo.model(), graphs::type_of(stock), pasted.values.at("value/" + stock.id.text()));
  CHECK(graphs::display_text(bo.model(), value) == "{price: 8, label: }");
  CHECK(bo.problems().empty());
}

TEST_CASE_METHOD(Shop, "A behaviour's values are set by name and checked, on an instance too") {
  CHECK_THAT(refusal(setting(behaviour, "value/stok", 1)), ContainsSubstring("Did you mean \"stock\""));
  CHECK_THAT(refusal(setting(behaviour, "value/stock", JsonObject{{"price", "high"}})),
             ContainsSubstring("takes a number"));
  const RecordId prefab = create("prefab", "Till");
  const RecordId inner = create("behaviour", "Pay", prefab);
  set(inner, "graph", Json(pay.text()));
  const RecordId instance = create("instance", "Till", keeper);
  set(instance, "prefab", Json(prefab.text()));
  set(instance, "override/" + inner.text() + "/value/fee", 4);
  CHECK((*this)[instance].values.at(fmt::format("override/{}/value/{}", inner, part(pay, "fee"))) == 4.0);
  CHECK(problems().empty());
}

TEST_CASE_METHOD(Shop, "Validate points at the nodes that an edit elsewhere has spoilt") {
  const RecordId sum = part(pay, "sum");
  set(sum, "type", "object");
  REQUIRE(problems().size() == 1);
  CHECK(problems().at(0).record == part(shop, "nested"));
  CHECK_THAT(problems().at(0).message, ContainsSubstring("takes an object"));
  REQUIRE(undo());
  remove(part(pay, "fee"));
  CHECK(problems().at(0).record == part(pay, "get_variable"));
  CHECK_THAT(problems().at(0).message, ContainsSubstring("deleted"));
}

TEST_CASE("Validate points at a node that waits for an input action which the project lacks") {
  Scribe ada;
  const RecordId id = ada.write("G", "on press(\"jmup\"):\n  log(axis())");
  REQUIRE(ada.problems().size() == 1);
  CHECK(ada.problems().at(0).record == ada.part(id, "on_press"));
  CHECK_THAT(ada.problems().at(0).message, ContainsSubstring(R"("jmup" is not an input action)"));
}

TEST_CASE("A graph cannot be nested in itself, and a ring that two people make does not run") {
  Scribe ada(1);
  Scribe bo(2);
  const RecordId a = ada.create("graph", "A");
  const RecordId b = ada.create("graph", "B");
  exchange(ada, bo);
  ada.add(a, "nested", {{"graph", b.text()}});
  CHECK_THAT(
      ada.refusal(
          {{"command", "add_node"}, {"parent", b.text()}, {"type", "nested"}, {"values", JsonObject{{"graph", "A"}}}}),
      ContainsSubstring("hold itself"));
  CHECK_THAT(ada.refusal({{"command", "write_graph"}, {"id", b.text()}, {"text", "nested(\"A\")"}}),
             ContainsSubstring("Line 1"));
  const RecordId closing = bo.add(b, "nested", {{"graph", a.text()}});
  exchange(ada, bo);
  CHECK(ada.graph(a).nodes.at(0).broken);
  CHECK(ada.graph(b).nodes.at(0).broken);
  CHECK(ada.problems().size() == 2);
  ada.remove(closing);
  CHECK_FALSE(ada.graph(a).nodes.at(0).broken);
}

TEST_CASE("Two people who wire at once leave one source an input, and the same ring cut") {
  Scribe ada(1);
  Scribe bo(2);
  const RecordId id = ada.create("graph", "G");
  const RecordId one = ada.add(id, "add");
  const RecordId two = ada.add(id, "add");
  const RecordId three = ada.add(id, "time");
  const RecordId four = ada.add(id, "delta");
  exchange(ada, bo);
  ada.run(Scribe::wire(one, "", two, "a"));
  bo.run(Scribe::wire(two, "", one, "a"));
  ada.run(Scribe::wire(three, "", one, "b"));
  bo.run(Scribe::wire(four, "", one, "b"));
  exchange(ada, bo);
  CHECK(ada.text(id) == bo.text(id));
  CHECK(ada.graph(id).nodes.at(0).sources.at(1).has_value());
  REQUIRE(ada.problems().size() == 1);
  CHECK_THAT(ada.problems().at(0).message, ContainsSubstring("its own result"));
}

TEST_CASE("Nodes that are extracted get a port for each wire that crosses their edge") {
  Scribe ada;
  const RecordId id = ada.write("G", three_steps);
  const JsonArray chosen = list_of({ada.part(id, "wait"), ada.part(id, "add"), ada.part(id, "log")});
  const RecordId node = ada.run({{"command", "extract_graph"}, {"ids", chosen}, {"name", "Pause"}}).made.at(0);
  CHECK(ada.text(id) == "on start:\n  nested(\"Pause\", seconds: time()).in\n  destroy()\n");
  CHECK_THAT(ada.text(RecordId(text_at(ada[node].values, "value/graph"))),
             ContainsSubstring("on inputs as inputs:\n  in:\n    wait(inputs.seconds + 1)\n    log(\"a\")\n"
                               "    outputs().then\n"));
  CHECK(ada.problems().empty());
  REQUIRE(ada.undo());
  CHECK(ada.text(id) == three_steps);

  const RecordId sums = ada.write("Sums", "let a = abs(sin(cos(1)))");
  CHECK_THAT(
      ada.refusal({{"command", "extract_graph"}, {"ids", list_of({ada.part(sums, "abs"), ada.part(sums, "cos")})}}),
      ContainsSubstring("comes back"));
}

TEST_CASE("Tidying runs control left to right in a line, and a group closes around its nodes") {
  Scribe ada;
  const RecordId id = ada.write("G", three_steps);
  const RecordId log = ada.part(id, "log");
  const RecordId group = ada.create("node_group", "Say", id);
  ada.set(log, "position", JsonArray{5010, 5010});
  ada.set(group, "position", JsonArray{5000, 5000});
  ada.run({{"command", "tidy_graph"}, {"id", id.text()}});
  const auto at = [&](std::string_view name) { return ada[ada.part(id, name)].get(props::graph_position); };
  for (const auto& [first, second] : {std::pair{"on_start", "wait"}, {"wait", "log"}, {"log", "destroy"}})
    CHECK((at(first).y == at(second).y && at(first).x < at(second).x));
  CHECK(at("add").x < at("wait").x);
  CHECK(Box{at("Say"), at("Say") + ada[group].get(props::group_size)}.contains(at("log")));
  CHECK(ada.run({{"command", "tidy_graph"}, {"id", id.text()}}).change.empty());
}

TEST_CASE("Any stored content reads, prints, lays out and validates") {
  std::mt19937 random(7);
  const auto kinds = runtime::behaviour_nodes().all();
  const auto any_of = [&](const auto& list) { return list[random() % list.size()]; };
  const auto id = [&] { return fmt::format("r{}", random() % 40); };
  const std::array parts{"variable", "field", "port", "state", "transition", "note", "behaviour"};
  const std::array ports{"in",    "then",     "value",  "a",     "true",   "condition",
                         "graph", "variable", "struct", "count", "object", ""};
  const auto junk = [&] {
    return any_of(JsonArray{Json(id()), JsonArray{id(), any_of(ports)}, JsonArray{id(), id()}, 1e300, nullptr, true,
                            JsonObject{{"struct", id()}, {"fields", 1}}, JsonObject{{"asset", id()}}, JsonArray()});
  };
  std::size_t problems = 0;
  for (int round = 0; round < 60; ++round) {
    JsonObject records{{"r0", {{"kind", "graph"}}},
                       {"r1", {{"kind", "graph"}}},
                       {"r2", {{"kind", "machine"}}},
                       {"r3", {{"kind", "struct"}}}};
    for (int n = 4; n < 40; ++n) {
      const bool node = random() % 3 != 0;
      const auto common = std::to_array<std::string_view>({"nested", "get_variable", "set_variable", "branch", "add",
                                                           "inputs", "split_struct", "later", any_of(kinds)->name});
      JsonObject record{{"kind", node ? "node" : any_of(parts)},
                        {"type", node ? any_of(common) : any_of(props::port_types)},
                        {"place", {{"parent", fmt::format("r{}", random() % 5)}, {"order", "a0"}}}};
      for (const char* key : {"value", "struct", "from", "to", "variable", "graph", "list", "exposed"})
        record[key] = junk();
      for (int key = 0; key < 20; ++key)
        record[std::string(any_of(std::array{value_prefix, in_prefix, next_prefix})) +
               (key % 4 == 0 ? id() : any_of(ports))] = junk();
      records[fmt::format("r{}", n)] = std::move(record);
    }
    const Model model = Model::from_json(records);
    problems += validate(model, [](std::string_view) { return true; }).size();
    for (const auto& entry : model.records()) graphs::short_form(model, runtime::behaviour_nodes(), entry.second);
    const graphs::Graph graph = graphs::read_graph(model, runtime::behaviour_nodes(), *model.find(RecordId("r0")));
    CHECK(graphs::tidy_positions(graph).size() == graph.nodes.size());
  }
  CHECK(problems > 60);
}

}  // namespace
}  // namespace troupe::test
