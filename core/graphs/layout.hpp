// Lays a graph or a state machine out tidily: control runs left to right, and what a node reads stands before it.
#pragma once

#include "core/graphs/graph.hpp"
#include "core/graphs/machine.hpp"

namespace troupe::graphs {

/// Positions are multiples of this.
inline constexpr double layout_grid = 16;

/// Whether an input has no row: the title says it, or it is the object of a variable or a reading, left as it is.
bool is_folded(const Node& node, std::uint32_t input);
/// A `chip` is one line, for a value that needs no input. A `sign` is an operator, with no title.
enum class Look : std::uint8_t { card, chip, sign };
Look look_of(const Node& node);

/// About the room that a node takes when it is drawn, and no less.
Vec2 node_size(const Node& node);
inline constexpr Vec2 state_size{176, 56};

/// The top left corner of each node, with no two overlapping.
std::vector<Vec2> tidy_positions(const Graph& graph);
/// Keeps the positions that are given, and puts each other node in free space near those that it is wired to.
std::vector<Vec2> filled_positions(const Graph& graph, std::span<const std::optional<Vec2>> kept);
/// The top left corner of each state.
std::vector<Vec2> tidy_positions(const Machine& machine);

}  // namespace troupe::graphs
