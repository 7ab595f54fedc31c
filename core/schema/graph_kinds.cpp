#include "core/schema/declaring.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe::declaring {
namespace {

constexpr std::array node_prefixes{value_prefix, in_prefix, next_prefix};
constexpr std::array value_keys{value_key};

Kind part(std::string_view name, std::string_view label, std::string_view part_of, std::string_view help,
          std::string_view example, std::span<const std::string_view> open = {}) {
  return {.name = name,
          .label = label,
          .family = Family::part,
          .help = help,
          .example = example,
          .part_of = part_of,
          .open_prefixes = open};
}

}  // namespace

std::vector<Kind> graph_kinds() {
  using namespace props;
  return {
      kind_with({.name = "behaviour",
                 .label = "Behaviour",
                 .family = Family::object,
                 .help = "Runs a graph or a state machine for the object above it.",
                 .example = R"({"enabled": true})",
                 .bare = true,
                 .open_prefixes = exposed_prefixes},
                behaviour_graph, behaviour_enabled),
      kind_with(
          {"graph", "Graph", Family::asset, "Nodes that say what an object does. `write_graph` writes one.", "{}"},
          about),
      kind_with(part("node", "Node", "graph or state or particles or shader",
                     "One event, action or calculation of a graph.", R"({"type": "on_start"})", node_prefixes),
                node_type, graph_position),
      kind_with(part("node_group", "Group", "graph or state or machine or particles or shader",
                     "A titled frame around nodes.", R"({"size": [480, 320]})"),
                graph_position, group_size, group_color),
      kind_with(part("note", "Note", "graph or state or machine or particles or shader", "A remark in a graph.",
                     R"({"text": "Jumping"})"),
                note_text, graph_position, note_size),
      kind_with(part("port", "Port", "graph", "An input or output of a graph that is nested as a node.",
                     R"({"side": "output", "type": "number"})", value_keys),
                port_side, port_type, struct_type, is_list, about),
      kind_with(
          {"variables", "Variables", Family::asset, "Variables that every graph can use.", R"({"scope": "scene"})"},
          variables_scope, about),
      kind_with(part("variable", "Variable", "variables or graph or machine or particles or shader",
                     "A value that a game changes.", R"({"type": "number", "value": 3})", value_keys),
                value_type, struct_type, is_list, exposed, saved, about),
      kind_with({"struct", "Struct", Family::asset, "A type of value that is made of named fields.", "{}"}, about),
      kind_with(part("field", "Field", "struct", "One part of a struct.", R"({"type": "text"})", value_keys),
                value_type, struct_type, is_list, about),
      kind_with({.name = "machine",
                 .label = "State machine",
                 .family = Family::asset,
                 .help = "States, of which one runs at a time. `write_graph` writes one.",
                 .example = "{}",
                 .stands_for = "graph"},
                machine_scope, start_state, about),
      kind_with(part("state", "State", "machine", "Holds the nodes that run while it is the current state.", "{}"),
                graph_position),
      kind_with(part("transition", "Transition", "machine", "Leads to another state once all that it asks for holds.",
                     R"({"message": "hit"})", value_keys),
                from_state, to_state, on_message, after_seconds, when_variable, when_test),
  };
}

}  // namespace troupe::declaring
