// Whole graphs at once: written from the short form, tidied, and cut out of another.
#pragma once

#include "core/commands/step.hpp"
#include "core/graphs/text/syntax.hpp"

namespace troupe::graphs {

class Constants;

/// Makes `record`, which has a short form, what the statements say. An error names up to `most_faults` lines.
Result<> write(Step& step, const Record& record, std::span<const text::Statement> statements);

/// Makes the nodes and notes of a graph or a state what the statements say, unless it adds to `mistakes`.
Result<> write_nodes(Step& step, Constants& constants, const Record& graph, std::span<const text::Statement> statements,
                     std::vector<text::Mistake>& mistakes);

/// Lays out a graph, a state or a machine, or with `only`, those of its nodes or states where they are.
void tidy(Step& step, const Record& graph, const Records& only);

/// Moves nodes of one graph into `nested`, which is empty, and returns the node that takes their place.
Result<const Record*> extract(Step& step, const Records& nodes, const Record& nested);

/// Last under `parent`, which may be null.
const Record* add_record(Step& step, const Record* parent, std::string_view kind, JsonObject values,
                         const RecordId& id = {});
void delete_records(Step& step, const Records& records);
/// Of a node, a state, a group or a note.
void move_to(Step& step, const Record& part, Vec2 position);
/// Moves siblings so that they stand in this order.
void put_in_order(Step& step, const Records& records);

}  // namespace troupe::graphs
