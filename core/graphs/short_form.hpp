// The short form: a graph, a state machine, variables or a struct as text. The command `write_graph` reads it back.
#pragma once

#include "core/graphs/node_kind.hpp"

namespace troupe::graphs {

/// Whether it is a graph, a state, a machine, a `variables` asset or a struct.
bool has_short_form(const Record& record);

/// All of it but positions and groups. Empty for a record that has none.
std::string short_form(const Model& model, const NodeTable& table, const Record& record);

/// How a node kind is called, as in `repeat(times: number = 1) -> body:, index: number`.
std::string signature(const NodeKind& kind);

}  // namespace troupe::graphs
