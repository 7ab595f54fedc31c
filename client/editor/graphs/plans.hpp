// The edits of a drawing, each put as a plan. It needs no window.
#pragma once

#include "client/editor/graphs/offers.hpp"

namespace troupe::editor {

Json plan_with(std::string_view label, JsonArray steps);
/// `stem`, or with a number after it if a child of `parent` has that name. A null `parent` is the top level.
std::string free_name(const Model& model, const Record* parent, std::string_view stem);
Vec2 on_grid(Vec2 point);

/// Joins two ports, or two states with a transition, after removing `replaced` if there is one.
Json wiring_plan(const Diagram& diagram, Socket one, Socket other, const Wire* replaced = nullptr);
Json unwiring_plan(const Diagram& diagram, std::span<const Wire* const> wires);
std::vector<const Wire*> wires_at(const Diagram& diagram, Socket socket);

/// Adds a node near `at`, wired to `loose` by the offer's port. Control that led on from there now passes through it.
Json node_plan(const Diagram& diagram, const Offer& offer, Vec2 at, std::optional<Socket> loose = {});
/// With `from`, a transition leads to it from that state.
Json state_plan(const Diagram& diagram, Vec2 at, std::optional<Socket> from = {});
/// Around these records, or with none at `at`.
Json group_plan(const Diagram& diagram, std::span<const RecordId> ids, Vec2 at);
Json note_plan(const Diagram& diagram, Vec2 at);
/// Adds a `port` to the graph, on the `side` "input" or "output", and the node that shows such ports if it has none.
Json port_plan(const Diagram& diagram, std::string_view side);
/// Makes a variable that starts with an input's constant, and a node that reads it into that input.
Json promoting_plan(const Diagram& diagram, Socket input);

struct Shift {
  std::uint32_t card;
  Vec2 by;
};
Json moving_plan(const Diagram& diagram, std::span<const Shift> shifts, std::string_view verb = "Move");
/// A state takes its transitions with it.
Json deleting_plan(const Diagram& diagram, std::span<const RecordId> ids);
/// `"Branch"` for one record of the drawing; else "3 nodes", "2 states" or "5 things".
std::string drawn_subject(const Diagram& diagram, std::span<const RecordId> ids);

/// Gives a `variable`, `field` or `port` another type, and drops a first value that no longer fits. `structure` is for
/// the type "struct".
Json retyping_plan(const Record& declared, std::string_view type, const RecordId& structure, bool list);

}  // namespace troupe::editor
