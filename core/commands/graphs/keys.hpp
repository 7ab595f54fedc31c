// Checks and writes the keys that no field describes: a node's constants and wires, a behaviour's values, and what a
// variable starts with.
#pragma once

#include "core/commands/step.hpp"
#include "core/graphs/graph.hpp"

namespace troupe::graphs {

bool is_port_key(const Model& model, const Record& record, std::string_view key);

/// Writes `keys`, which may name a port by its key, its name or an alias, once the rest of `all` is written. It drops
/// constants that no longer have the right type, and returns what it refused.
std::vector<Error> assign_ports(Step& step, const Record& record, const JsonObject& keys, const JsonObject& all);

/// Leads a wire between two nodes, in place of the one that its single end had. A port left empty is the first that
/// fits.
Result<> connect(Step& step, const Record& from, std::string_view output, const Record& to, std::string_view input);

/// The port that a key, a name or an alias means.
Result<std::uint32_t> port_named(const Step& step, const Node& node, bool input, std::string_view name);

/// Deletes the transitions from and to the states among `deleted`.
void drop_transitions(Step& step, const Records& deleted);

}  // namespace troupe::graphs
