// The parts of `short_form`, and the conventions that it shares with the reader.
#pragma once

#include "core/graphs/graph.hpp"
#include "core/graphs/text/directory.hpp"

namespace troupe::graphs::text {

/// A stored constant of `type`, with names for ids. Null is written as the type's zero where that has a spelling.
std::string constant_text(Directory& directory, const Type& type, const Json& stored);

/// A variable as an expression names it: `speed`, or `Game.score`.
std::string variable_text(Directory& directory, const Record& variable);

/// The statements and notes of a graph, each line indented by `depth` blocks.
std::string statements_text(Directory& directory, const Graph& graph, std::size_t depth);

/// The keys that may follow an object and a dot, in order.
std::span<const std::string_view> property_keys();
bool is_property_key(std::string_view key);

/// The control output that `KIND(…):` gives its block to, and the one that the next line follows.
std::optional<std::uint32_t> block_output(const Node& node);
std::optional<std::uint32_t> onward_output(const Node& node);
/// The output that a node stands for in an expression.
std::optional<std::uint32_t> main_output(const Node& node);
/// Where control enters unless the text says otherwise.
std::optional<std::uint32_t> main_input(const Node& node);

}  // namespace troupe::graphs::text
