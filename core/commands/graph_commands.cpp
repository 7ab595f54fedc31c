// The commands for graphs and state machines.
#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/graphs/keys.hpp"
#include "core/commands/graphs/writing.hpp"
#include "core/commands/placement.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/graphs/short_form.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe {
namespace {

using graphs::text::Statement;

std::string title_of(const Step& step, const Record& node) {
  return in_quotes(graphs::read_node(step.model(), runtime::nodes_for(node), node).title);
}

std::unexpected<Error> wrong_kind(std::string_view argument, std::string_view wanted, const Record& record) {
  return fail("\"{}\" must be {}, but {} is a {}.", argument, wanted, in_quotes(record.title()),
              printable(record.kind_name(), 40));
}

Result<const Record*> new_asset(Step& step, std::string_view kind, const Record* folder) {
  TROUPE_TRY(check_parent(find_kind(kind), folder));
  const Siblings& siblings = children_of(step.model(), folder);
  step.draft().count_reads(siblings.size());
  const std::string_view given = step.text("name");
  const std::string name = given.empty() ? FreeNames(siblings).take(find_kind(kind)->label) : std::string(given);
  const Record& asset = *graphs::add_record(step, folder, kind, {});
  TROUPE_TRY(step.assign(asset, JsonObject{{props::name.key, name}}));
  return &asset;
}

Result<std::string_view> kind_to_write(const Step& step, std::span<const Statement> statements) {
  constexpr auto kinds =
      std::to_array<std::string_view>({"graph", "machine", "variables", "struct", "particles", "shader"});
  if (const std::string_view kind = step.text("kind"); !kind.empty()) {
    if (std::ranges::contains(kinds, kind)) return kind;
    return unknown_word(kind, "a kind that has a short form", kinds);
  }
  if (std::ranges::contains(statements, Statement::Form::state, &Statement::form)) return "machine";
  const auto says = [&](std::string_view word) { return std::ranges::contains(statements, word, &Statement::word); };
  if (std::ranges::contains(statements, Statement::Form::event, &Statement::form)) return "graph";
  return says("field") ? "struct" : says("scope") || says("saved") ? "variables" : "graph";
}

Result<std::string> write_graph(Step& step) {
  const auto statements = graphs::text::parse(step.text("text"));
  TROUPE_TRY(statements);
  Result<const Record*> record = step.record("id");
  TROUPE_TRY(record);
  if (*record != nullptr) {
    if (!graphs::has_short_form(**record))
      return wrong_kind("id", "a graph, a machine, a state, variables, a struct, particles or a shader", **record);
    if (const Json* name = step.argument("name"))
      TROUPE_TRY(step.assign(**record, JsonObject{{props::name.key, *name}}));
    TROUPE_TRY(step.name("as", **record));
  } else {
    const auto kind = kind_to_write(step, *statements);
    const auto folder = step.record("parent");
    TROUPE_TRY(kind);
    TROUPE_TRY(folder);
    record = new_asset(step, *kind, *folder);
    TROUPE_TRY(record);
    TROUPE_TRY(step.made(**record));
  }
  TROUPE_TRY(graphs::write(step, **record, *statements));
  return "Write " + subject({*record});
}

Result<std::string> add_node(Step& step) {
  const auto graph = step.record("parent");
  TROUPE_TRY(graph);
  TROUPE_TRY(check_parent(find_kind("node"), *graph));
  JsonObject values{{props::node_type.key, step.text("type")}};
  if (const Json* position = step.argument("position")) values[props::graph_position.key] = *position;
  if (const Json* given = step.argument("values")) {
    for (const auto& [port, value] : given->get_object()) values[std::string(value_prefix).append(port)] = value;
  }
  const Record& node = *graphs::add_record(step, *graph, "node", {});
  TROUPE_TRY(step.assign(node, values));
  TROUPE_TRY(step.made(node));
  return "Add " + title_of(step, node);
}

Result<std::string> connect(Step& step) {
  const auto from = step.record("from");
  const auto to = step.record("to");
  TROUPE_TRY(from);
  TROUPE_TRY(to);
  TROUPE_TRY(graphs::connect(step, **from, step.text("output"), **to, step.text("input")));
  return fmt::format("Connect {} to {}", title_of(step, **from), title_of(step, **to));
}

/// The wires at one side of a node: at the port `only`, or with none at all of them.
void cut_wires(Step& step, const Record& node, bool inputs, std::string_view only) {
  const std::string_view own = inputs ? in_prefix : next_prefix;
  const std::string_view far = inputs ? next_prefix : in_prefix;
  step.draft().count_reads(node.parent->children.size());
  for (const Record* other : graphs::parts_of(*node.parent, "node")) {
    std::vector<Draft::Key> cut;
    for (const auto& [key, value] : other->values) {
      const auto link = key.starts_with(far) ? graphs::Link::read(&value) : std::nullopt;
      const bool here = other == &node && key.starts_with(own) && (only.empty() || key.substr(own.size()) == only);
      if (here || (link && link->node == node.id && (only.empty() || link->port == only)))
        cut.emplace_back(key, std::nullopt);
    }
    if (!cut.empty()) step.draft().set(*other, std::move(cut));
  }
}

Result<std::string> disconnect(Step& step) {
  const auto record = step.record("id");
  TROUPE_TRY(record);
  if (!(*record)->is("node") || (*record)->parent == nullptr) return wrong_kind("id", "a node of a graph", **record);
  const graphs::Node node = graphs::read_node(step.model(), runtime::nodes_for(**record), **record);
  const bool all = step.argument("input") == nullptr && step.argument("output") == nullptr;
  for (const bool inputs : {true, false}) {
    const std::string_view side = inputs ? "input" : "output";
    if (all) cut_wires(step, **record, inputs, {});
    if (step.argument(side) == nullptr) continue;
    const auto port = graphs::port_named(step, node, inputs, step.text(side));
    TROUPE_TRY(port);
    cut_wires(step, **record, inputs, (inputs ? node.inputs : node.outputs)[*port].key);
  }
  return "Disconnect " + in_quotes(node.title);
}

Result<std::string> tidy_graph(Step& step) {
  const auto graph = step.record("id");
  const auto only = step.top_records("ids");
  TROUPE_TRY(graph);
  TROUPE_TRY(only);
  if (!(*graph)->is("graph") && !(*graph)->is("state") && !(*graph)->is("machine") && !is_effect(**graph))
    return wrong_kind("id", "a graph, a machine or a state", **graph);
  graphs::tidy(step, **graph, *only);
  return "Tidy " + subject({*graph});
}

Result<std::string> extract_graph(Step& step) {
  auto nodes = step.top_records("ids");
  TROUPE_TRY(nodes);
  std::erase_if(*nodes, [](const Record* record) { return !record->is("node") || record->home() == nullptr; });
  const auto elsewhere = [&](const Record* node) { return node->parent != nodes->front()->parent; };
  if (nodes->empty() || std::ranges::any_of(*nodes, elsewhere)) return fail("\"ids\" must be nodes of one graph.");
  if (is_effect(*nodes->front()->home())) return fail("Only behaviours nest graphs. Particles and shaders do not.");
  const auto nested = new_asset(step, "graph", nodes->front()->home()->parent);
  TROUPE_TRY(nested);
  const auto node = graphs::extract(step, *nodes, **nested);
  TROUPE_TRY(node);
  TROUPE_TRY(step.made(**node));
  return fmt::format("Make {} of {}", subject({*nested}), counted(nodes->size(), "node"));
}

}  // namespace

std::vector<Command> graph_commands() {
  return {
      {"write_graph",
       "Writes a whole behaviour from text in the short form: a graph, a state machine, variables or a struct. A "
       "`behaviour` under an object runs it. With a `kind`, it also writes particles or a shader.",
       {{"text", Takes::text, true, "The short form."},
        {"id", Takes::id, false, "What to rewrite; nodes that stay keep their ids and places. With none, a new asset."},
        {"name", Takes::text, false, "Its name."},
        {"kind", Takes::text, false,
         "`particles` or `shader`; else `graph`, `machine`, `variables` or `struct`, where the text does not tell."},
        {"parent", Takes::id, false, "The folder for a new one."},
        {"as", Takes::alias, false, "A name for it."}},
       R"json([{"command": "write_graph", "as": "$spin", "name": "Spin",
                "text": "exposed speed = 90\non update as frame:\n  self.rotation += speed * frame.delta"},
               {"command": "create", "kind": "behaviour", "parent": "$crate",
                "values": {"graph": "$spin", "value/speed": 180}}])json",
       write_graph},
      {"add_node",
       "Adds one node to a graph.",
       {{"parent", Takes::id, true, "The graph or state."},
        {"type", Takes::text, true, "The node kind."},
        {"position", Takes::vector, false, "Its top left corner."},
        {"values", Takes::object, false, "The constants of its inputs and settings, by port."},
        {"as", Takes::alias, false, "A name for it."}},
       R"([{"command": "add_node", "parent": "$spin", "type": "on_start", "as": "$started"},
           {"command": "add_node", "parent": "$spin", "type": "set_variable", "as": "$slow",
            "values": {"variable": "speed", "value": 45}}])",
       add_node},
      {"connect",
       "Leads a wire from an output of one node to an input of another.",
       {{"from", Takes::id, true, "The node that gives the value or passes control."},
        {"output", Takes::text, false, "Its port; by default the first that fits."},
        {"to", Takes::id, true, "The node that takes it."},
        {"input", Takes::text, false, "Its port; by default the first that fits."}},
       R"([{"command": "connect", "from": "$started", "to": "$slow"}])",
       connect},
      {"extract_graph",
       "Moves nodes into a new graph, which is nested in their place.",
       {{"ids", Takes::ids, true, "The nodes."},
        {"name", Takes::text, false, "The new graph's name."},
        {"as", Takes::alias, false, "A name for the node that takes their place."}},
       R"([{"command": "extract_graph", "ids": ["$slow"], "name": "Slow down", "as": "$slowing"}])",
       extract_graph},
      {"disconnect",
       "Removes the wires at one port of a node, or at all.",
       {{"id", Takes::id, true, "The node."},
        {"input", Takes::text, false, "One of its inputs."},
        {"output", Takes::text, false, "One of its outputs."}},
       R"([{"command": "disconnect", "id": "$started", "output": "then"}])",
       disconnect},
      {"tidy_graph",
       "Lays out a graph or a state machine.",
       {{"id", Takes::id, true, "The graph, machine or state."}, {"ids", Takes::ids, false, "Only these nodes."}},
       R"([{"command": "tidy_graph", "id": "$spin"}])",
       tidy_graph}};
}

}  // namespace troupe
