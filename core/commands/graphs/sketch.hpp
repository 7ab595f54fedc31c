// The nodes that a text asks for, before they have ids, and how they line up with those that a graph has.
#pragma once

#include "core/commands/graphs/constants.hpp"
#include "core/graphs/graph.hpp"

namespace troupe::graphs {

/// In one text.
inline constexpr std::size_t most_nodes = 10'000;

struct Sketch {
  struct Note {
    std::string text;
    /// The event that it was written before.
    std::optional<std::uint32_t> beside;
  };
  /// With no records.
  std::deque<Node> nodes;
  /// For each node, the keys `value/PORT` and `name`.
  std::deque<JsonObject> values;
  /// The nodes that stand alone at the top of the text, in its order.
  std::vector<std::uint32_t> roots;
  std::vector<Note> notes;
};

/// Reads the events, `let`s and notes among `statements`, and skips the rest. What is wrong goes into `mistakes`, up to
/// `most_faults`.
Sketch sketch_of(const Model& model, const NodeTable& table, Constants& constants, const Record& graph,
                 std::span<const text::Statement> statements, std::vector<text::Mistake>& mistakes);

/// For each node of the sketch, the node of `graph` that it is, going by labels, constants and wires.
std::vector<std::optional<std::uint32_t>> match(const Sketch& sketch, const Graph& graph);

}  // namespace troupe::graphs
