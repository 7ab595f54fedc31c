#include "core/graphs/shapes.hpp"

#include "core/graphs/graph.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

void retype(Shaping& node, std::string_view key, const Type& type, const Field* field = nullptr) {
  for (std::vector<Port>* side : {&node.inputs, &node.outputs}) {
    for (Port& port : *side) {
      if (port.key != key || port.is_flow()) continue;
      port.type = type;
      port.generic = false;
      if (field != nullptr) port.choices = field->choices;
      if (field != nullptr && accepts(port, field->initial)) port.initial = field->initial;
      if (!accepts(port, port.initial)) port.initial = nullptr;
    }
  }
}

/// "Get variable" becomes "Get speed".
void name_in_title(Shaping& node, std::string_view name) {
  node.title = fmt::format("{} {}", node.title.substr(0, node.title.find(' ')), name);
}

/// "animationSpeed" becomes "animation speed", and "flipX" "flip X".
std::string spaced(std::string_view key) {
  std::string words;
  for (std::size_t at = 0; at < key.size(); ++at) {
    const bool capital = key[at] >= 'A' && key[at] <= 'Z';
    if (capital && at > 0) words += ' ';
    words += capital && at + 1 < key.size() ? static_cast<char>(key[at] - 'A' + 'a') : key[at];
  }
  return words;
}

/// What every kind of object or scene that has a key agrees on; nothing where they differ in its type.
const std::unordered_map<std::string_view, std::optional<Field>>& shared_fields() {
  static const auto fields = [] {
    std::unordered_map<std::string_view, std::optional<Field>> found;
    for (const Kind& kind : all_kinds()) {
      if (kind.family != Family::object && kind.family != Family::scene) continue;
      for (const Field& field : kind.fields) {
        std::optional<Field>& shared = found.try_emplace(field.key, field).first->second;
        if (shared && type_of(*shared) != type_of(field)) shared.reset();
        if (shared && !std::ranges::equal(shared->choices, field.choices)) shared->choices = {};
      }
    }
    return found;
  }();
  return fields;
}

void add_fields(Shaping& node, std::vector<Port>& side) {
  const Record* structure = node.record("struct");
  if (structure == nullptr) return;
  retype(node, "value", types::structure(structure->id));
  name_in_title(node, structure->title());
  for (const Record* field : parts_of(*structure, "field")) side.push_back(port_of(*field));
}

void add_ports(const Record* graph, std::string_view which, std::vector<Port>& side) {
  if (graph == nullptr) return;
  const auto declared = parts_of(*graph, "port");
  for (const bool flow : {true, false}) {
    for (const Record* record : declared) {
      if (record->get(props::port_side) == which && type_of(*record).is(Sort::flow) == flow)
        side.push_back(port_of(*record));
    }
  }
}

}  // namespace

void variable_ports(Shaping& node) {
  const Record* variable = node.record("variable");
  if (variable == nullptr) return;
  retype(node, "value", type_of(*variable));
  name_in_title(node, variable->title());
}

void property_ports(Shaping& node) {
  const std::string key(read(&node.setting("property"), Property<Text>{}));
  if (key.empty()) return;
  name_in_title(node, key.contains('/') ? key.substr(key.find('/') + 1) : spaced(key));
  const auto found = shared_fields().find(key);
  if (found == shared_fields().end() || !found->second) return;
  const Field& field = *found->second;
  for (const std::string_view port : {"value", "from", "to"}) retype(node, port, type_of(field), &field);
}

void make_struct_ports(Shaping& node) { add_fields(node, node.inputs); }
void split_struct_ports(Shaping& node) { add_fields(node, node.outputs); }

void field_ports(Shaping& node) {
  const Record* field = node.record("field");
  if (field == nullptr || field->parent == nullptr) return;
  retype(node, "value", types::structure(field->parent->id));
  retype(node, "item", type_of(*field));
  name_in_title(node, field->title());
}

void list_ports(Shaping& node) {
  const auto count = static_cast<int>(std::clamp(as_number(&node.setting("count")).value_or(0), 0.0, 64.0));
  for (int item = 1; item <= count; ++item)
    node.inputs.push_back({.key = fmt::format("item{}", item), .generic = true});
}

void nested_ports(Shaping& node) {
  const Record* graph = node.record("graph");
  if (graph == nullptr) return;
  node.title = graph->title();
  add_ports(graph, "input", node.inputs);
  node.inputs.append_range(exposed_ports(*graph));
  add_ports(graph, "output", node.outputs);
}

void inputs_ports(Shaping& node) { add_ports(node.graph, "input", node.outputs); }
void outputs_ports(Shaping& node) { add_ports(node.graph, "output", node.inputs); }

Port port_of(const Record& declared) {
  Port port{.key = declared.id.text(),
            .type = type_of(declared),
            .help = declared.get(props::about),
            .name = std::string(declared.title())};
  const Json* initial = declared.values.if_contains(value_key);
  if (initial != nullptr && accepts(port, *initial)) port.initial = *initial;
  return port;
}

std::vector<Port> exposed_ports(const Record& graph) {
  std::vector<Port> ports;
  for (const Record* variable : parts_of(graph, "variable")) {
    if (variable->get(props::exposed)) ports.emplace_back(port_of(*variable)).setting = true;
  }
  return ports;
}

}  // namespace troupe::graphs
