#include "core/commands/graphs/keys.hpp"

#include "core/base/text.hpp"
#include "core/commands/graphs/constants.hpp"
#include "core/document/prefab.hpp"
#include "core/document/storable.hpp"
#include "core/graphs/shapes.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe::graphs {
namespace {

using runtime::nodes_for;

bool is_declaration(const Record& record) { return record.is("variable") || record.is("field") || record.is("port"); }

Result<> set_constant(Step& step, const Record& record, const std::string& key, const Port& port, const Json& given) {
  TROUPE_TRY(check_storable(key, given));
  const Record* home = record.home();
  auto stored = Constants(step, home != nullptr ? *home : record).read(given, port);
  TROUPE_TRY(stored);
  const bool left_out = stored->is_null() || *stored == inherited_value(step.model(), record, key);
  step.draft().set(record, key, left_out ? std::nullopt : std::optional(std::move(*stored)));
  return {};
}

Result<> set_first_value(Step& step, const Record& record, std::string_view key, const Json& given) {
  if (key != value_key)
    return unknown_word(key, fmt::format("a key of a {}", record.kind_name()), std::array{value_key});
  const Record* typed = record.is("transition") ? step.model().find_live(record.get(props::when_variable)) : &record;
  if (typed == nullptr) return fail(R"(A transition needs a "variable" to compare its "value" with.)");
  return set_constant(step, record, std::string(key), {std::string(value_key), type_of(*typed)}, given);
}

/// The keys that name the assets whose exposed variables an object sets.
std::vector<Text> graph_keys(const Record& object) {
  std::vector<Text> keys;
  if (object.is("behaviour")) return {props::behaviour_graph.key};
  for (const Text key : {props::particles.key, props::shader.key}) {
    if (object.is(Family::object) && object.kind->field(key) != nullptr) keys.push_back(key);
  }
  return keys;
}

/// On a behaviour or what shows an effect, or as an instance's override of one.
Result<> set_exposed(Step& step, const Record& record, std::string_view key, const Json& given) {
  const auto inner = OverrideKey::parse(key);
  const std::string_view name = (inner ? inner->key : key).substr(value_prefix.size());
  const std::string start(key.substr(0, key.size() - name.size()));
  const Record& owner = inner ? *overridden_record(step.model(), record, inner->path) : record;
  const std::vector<Text> keys = graph_keys(owner);
  const Record* first = nullptr;
  Node exposed;
  for (const Text own : keys) {
    const std::string graph_key = inner ? OverrideKey{inner->path, own}.text() : std::string(own);
    const Record* graph =
        step.model().find_live(read(&value_of(step.model(), record, graph_key), Property<Reference>{}));
    if (graph == nullptr) continue;
    step.draft().count_reads(graph->children.size() / 8);
    exposed.inputs.append_range(exposed_ports(*graph));
    if (first == nullptr) first = graph;
  }
  if (first == nullptr)
    return fail(R"({} needs the {} to have a "{}".)", in_quotes(key), owner.kind_name(), keys.front());
  if (const auto port = exposed.input(step.id_of(name).text()))
    return set_constant(step, record, start + exposed.inputs[*port].key, exposed.inputs[*port], given);
  std::vector<std::string_view> known;
  for (const Port& port : exposed.inputs) known.emplace_back(port.name);
  return fail("{}", unknown_text(name, "an exposed variable of " + in_quotes(first->title()), known));
}

Result<> check_nested(Step& step, const Record& node, const Json& given, const Port& port) {
  const auto id = Constants(step, node).read(given, port);
  const Record* nested = id ? step.model().find_live(read(&*id, Property<Reference>{})) : nullptr;
  if (nested == nullptr || node.parent == nullptr) return {};
  if (nested->is("machine")) return fail("A state machine cannot be nested. Run it by a behaviour of its own.");
  step.draft().count_reads(nested->children.size());
  if (!nests_itself(step.model(), *nested, *node.parent)) return {};
  return fail("{} cannot be nested here, since it would hold itself.", in_quotes(nested->title()));
}

Result<> set_wire(Step& step, const Record& record, std::string_view key, const Json& given) {
  const std::string_view port = key.substr(key.find('/') + 1);
  const auto link = Link::read(&given);
  if (!link)
    return fail("{} must be [node, port], not {}. The command \"connect\" writes it.", in_quotes(key), shown(given));
  const auto other = step.resolve(key, Json(link->node.text()));
  TROUPE_TRY(other);
  const Node node = read_node(step.model(), nodes_for(record), record);
  const bool reads = key.starts_with(in_prefix);
  const auto own = port_named(step, node, reads, port);
  TROUPE_TRY(own);
  if ((reads ? node.inputs : node.outputs)[*own].is_flow() == reads)
    return fail(
        R"({} is the wrong end: "in/" is for a value that a node reads, and "next/" for control that it passes on.)",
        in_quotes(key));
  return reads ? connect(step, **other, link->port, record, port) : connect(step, record, port, **other, link->port);
}

Result<> set_port(Step& step, const Record& record, std::string_view key, const Json& given) {
  const std::string_view prefix = key.substr(0, key.find('/') + 1);
  if (prefix != value_prefix && !given.is_null()) return set_wire(step, record, key, given);
  const Node node = read_node(step.model(), nodes_for(record), record);
  const auto index = port_named(step, node, prefix != next_prefix, key.substr(prefix.size()));
  TROUPE_TRY(index);
  const Port& port = (prefix != next_prefix ? node.inputs : node.outputs)[*index];
  if (node.kind->name == known::nested && port.key == "graph") TROUPE_TRY(check_nested(step, record, given, port));
  return set_constant(step, record, std::string(prefix) + port.key, port, given);
}

/// Whether a key is a constant on which a node's ports may depend.
bool is_setting(const NodeKind* kind, std::string_view key) {
  return kind != nullptr && key.starts_with(value_prefix) && std::ranges::any_of(kind->inputs, [&](const Port& port) {
           return port.key == key.substr(value_prefix.size()) && (port.setting || port.names == Names::property);
         });
}

void drop_misfits(Step& step, const Record& record, std::string_view key, const Port& port) {
  const Json* stored = record.values.if_contains(key);
  if (stored != nullptr && !accepts(port, *stored)) step.draft().set(record, key, std::nullopt);
}

Result<> check_states(const Model& model, const Record& record, const JsonObject& all) {
  const Record* machine = record.is("machine") ? &record : record.parent;
  for (const auto& property : {props::from_state, props::to_state, props::start_state}) {
    const Record* state = all.contains(property.key) ? model.find_live(record.get(property)) : nullptr;
    if (state != nullptr && state->parent != machine)
      return fail("{} names {}, which is a state of another machine.", in_quotes(property.key),
                  in_quotes(state->title()));
  }
  return {};
}

}  // namespace

bool is_port_key(const Model& model, const Record& record, std::string_view key) {
  if (const auto inner = record.is("instance") ? OverrideKey::parse(key) : std::nullopt) {
    const Record* owner =
        inner->key.starts_with(value_prefix) ? overridden_record(model, record, inner->path) : nullptr;
    return owner != nullptr && !graph_keys(*owner).empty();
  }
  if (key.starts_with(value_prefix) && !graph_keys(record).empty()) return true;
  const bool ours = record.is("node") || record.is("transition") || is_declaration(record);
  return ours && std::ranges::any_of(record.kind->open_prefixes, [&](Text prefix) { return key.starts_with(prefix); });
}

std::vector<Error> assign_ports(Step& step, const Record& record, const JsonObject& keys, const JsonObject& all) {
  std::vector<Error> errors;
  const auto note = [&](const Result<>& result) {
    if (!result) errors.push_back(result.error());
  };
  const Text type = record.is("node") ? record.get(props::node_type) : Text();
  const NodeKind* kind = type.empty() ? nullptr : nodes_for(record).find(type);
  if (record.is("node") && kind == nullptr && all.contains(props::node_type.key))
    return {unknown_node_kind(nodes_for(record), type).error()};
  if (record.is("transition") || record.is("machine")) note(check_states(step.model(), record, all));
  bool reshaped = false;
  for (const bool settings : {true, false}) {
    for (const auto& [key, given] : keys) {
      if (is_setting(kind, key) != settings || errors.size() >= most_faults) continue;
      reshaped = reshaped || settings;
      if (given.is_null() && record.values.contains(key)) {
        step.draft().set(record, key, std::nullopt);
      } else if (record.is("node")) {
        note(set_port(step, record, key, given));
      } else if (record.is(Family::object)) {
        note(set_exposed(step, record, key, given));
      } else if (!given.is_null()) {
        note(set_first_value(step, record, key, given));
      }
    }
  }
  if (is_declaration(record)) drop_misfits(step, record, value_key, {.type = type_of(record)});
  if (!reshaped) return errors;
  for (const Node node = shaped_node(step.model(), *kind, record.parent, record.values); const Port& port : node.inputs)
    drop_misfits(step, record, std::string(value_prefix) + port.key, port);
  return errors;
}

Result<std::uint32_t> port_named(const Step& step, const Node& node, bool input, std::string_view name) {
  const std::string key = step.id_of(name).text();
  if (const auto found = input ? node.input(key) : node.output(key)) return *found;
  std::vector<std::string_view> known;
  for (const Port& port : input ? node.inputs : node.outputs) known.emplace_back(port.word());
  return fail("{}",
              unknown_text(name, fmt::format("an {} of {}", input ? "input" : "output", in_quotes(node.title)), known));
}

Result<> connect(Step& step, const Record& from, std::string_view output, const Record& to, std::string_view input) {
  const Model& model = step.model();
  for (const Record* end : {&from, &to}) {
    if (!end->is("node"))
      return fail("A wire joins two nodes, but {} is a {}.", in_quotes(end->title()), printable(end->kind_name(), 40));
  }
  if (from.parent != to.parent) return fail("A wire cannot lead from one graph into another.");
  const Node source = read_node(model, nodes_for(from), from);
  const Node target = read_node(model, nodes_for(to), to);
  const auto candidates = [&](const Node& node, bool in, std::string_view name) -> Result<std::span<const Port>> {
    const std::span<const Port> ports = in ? node.inputs : node.outputs;
    if (name.empty()) return ports;
    return port_named(step, node, in, name).transform([&](std::uint32_t index) { return ports.subspan(index, 1); });
  };
  const auto outputs = candidates(source, false, output);
  const auto inputs = candidates(target, true, input);
  TROUPE_TRY(outputs);
  TROUPE_TRY(inputs);
  if (outputs->size() == 1 && inputs->size() == 1) TROUPE_TRY(check_wire(model, outputs->front(), inputs->front()));
  for (const auto& [out, in] : std::views::cartesian_product(*outputs, *inputs)) {
    if (in.setting || !fits(out.type, in.type)) continue;
    if (out.is_flow()) {
      step.draft().set(from, std::string(next_prefix) + out.key, Link{to.id, in.key}.json());
      return {};
    }
    const auto looked_at = check_no_ring(model, nodes_for(from), from, to);
    TROUPE_TRY(looked_at);
    step.draft().count_reads(*looked_at * 8);
    step.draft().set(to, std::string(in_prefix) + in.key, Link{from.id, out.key}.json());
    return {};
  }
  return fail("No output of {} fits an input of {}.", in_quotes(source.title), in_quotes(target.title));
}

void drop_transitions(Step& step, const Records& deleted) {
  std::unordered_set<RecordId> states;
  std::set<RecordId> machines;
  for (const Record* record : deleted) {
    if (record->is("state") && record->parent != nullptr)
      states.insert(record->id), machines.insert(record->parent->id);
  }
  for (const RecordId& id : machines) {
    const Record& machine = *step.model().find(id);
    step.draft().count_reads(machine.children.size());
    if (states.contains(machine.get(props::start_state)))
      step.draft().set(machine, props::start_state.key, std::nullopt);
    for (const Record* transition : parts_of(machine, "transition")) {
      if (states.contains(transition->get(props::from_state)) || states.contains(transition->get(props::to_state)))
        step.draft().set(*transition, "deleted", Json(true));
    }
  }
}

}  // namespace troupe::graphs
