#include "client/editor/graphs/plans.hpp"

#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/plan.hpp"
#include "core/graphs/layout.hpp"
#include "core/graphs/shapes.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

const std::string& id_of(const Diagram& diagram, Socket socket) { return diagram.cards()[socket.card].id().text(); }

JsonObject connect_step(std::string_view from, std::string_view output, std::string_view to, std::string_view input) {
  return {{"command", "connect"}, {"from", from}, {"output", output}, {"to", to}, {"input", input}};
}

JsonObject create_step(const Record& parent, std::string_view kind, JsonObject values) {
  return {{"command", "create"}, {"kind", kind}, {"parent", parent.id.text()}, {"values", std::move(values)}};
}

JsonObject transition_step(const Diagram& diagram, std::string_view from, std::string_view to) {
  // With nothing to wait for it would be taken at once, and two of them would pass the machine to and fro.
  return create_step(diagram.holder(), "transition",
                     {{props::from_state.key, from}, {props::to_state.key, to}, {props::after_seconds.key, 1}});
}

JsonObject removal_step(const Diagram& diagram, const Wire& wire) {
  if (wire.transition != nullptr) return {{"command", "delete"}, {"ids", JsonArray{Json(wire.transition->id.text())}}};
  const Socket single = wire.flow ? wire.from : wire.to;
  return {{"command", "disconnect"},
          {"id", id_of(diagram, single)},
          {wire.flow ? "output" : "input", diagram.port(single).key}};
}

std::string title_of(const Diagram& diagram, Socket socket) { return in_quotes(diagram.cards()[socket.card].title); }

/// The top left corner of a new node, such that the port for a loose wire comes near `at`.
Vec2 corner_for(const Diagram& diagram, const Offer& offer, Vec2 at, bool output) {
  JsonObject keys;
  for (const auto& [key, value] : offer.values) keys[std::string(value_prefix).append(key)] = value;
  const graphs::Node node = graphs::shaped_node(diagram.model(), *offer.kind, &diagram.holder(), keys);
  const Vec2 size = graphs::node_size(node);
  const double row = output ? node.output(offer.port).value_or(0) : 0;
  const bool titled = graphs::look_of(node) == graphs::Look::card;
  return at - Vec2{output ? size.x : 0, titled ? metrics::header + metrics::row * (row + 0.5) : size.y / 2};
}

/// The first place straight down from `at` where something of that size covers no card.
Vec2 free_spot(const Diagram& diagram, Vec2 at, Vec2 size) {
  at = on_grid(at);
  const auto covered = [&](const Card& card) { return card.handle().overlaps(Box{at, at + size}.grown(4)); };
  for (int tries = 0; tries < 24 && std::ranges::any_of(diagram.cards(), covered); ++tries) at.y += metrics::grid;
  return at;
}

}  // namespace

Json plan_with(std::string_view label, JsonArray steps) {
  return JsonObject{{"label", label}, {"steps", std::move(steps)}};
}

std::string free_name(const Model& model, const Record* parent, std::string_view stem) {
  return FreeNames(children_of(model, parent)).take(stem);
}

Vec2 on_grid(Vec2 point) {
  const auto snapped = [](double value) {
    const Range& range = props::graph_position.range;
    return std::clamp(std::round(value / metrics::grid) * metrics::grid, range.min, range.max) + 0.0;
  };
  return {snapped(point.x), snapped(point.y)};
}

Json wiring_plan(const Diagram& diagram, Socket one, Socket other, const Wire* replaced) {
  const Socket from = one.output ? one : other;
  const Socket to = one.output ? other : one;
  JsonArray steps;
  if (replaced != nullptr) steps.push_back(removal_step(diagram, *replaced));
  steps.push_back(diagram.is_machine() ? transition_step(diagram, id_of(diagram, from), id_of(diagram, to))
                                       : connect_step(id_of(diagram, from), diagram.port(from).key, id_of(diagram, to),
                                                      diagram.port(to).key));
  return plan_with(fmt::format("{} {} to {}", diagram.is_machine() ? "Add a transition from" : "Connect",
                               title_of(diagram, from), title_of(diagram, to)),
                   std::move(steps));
}

Json unwiring_plan(const Diagram& diagram, std::span<const Wire* const> wires) {
  JsonArray steps;
  for (const Wire* wire : wires) steps.push_back(removal_step(diagram, *wire));
  return plan_with("Remove " + counted(wires.size(), diagram.is_machine() ? "transition" : "wire"), std::move(steps));
}

std::vector<const Wire*> wires_at(const Diagram& diagram, Socket socket) {
  std::vector<const Wire*> found;
  for (const Wire& wire : diagram.wires()) {
    if (wire.to == socket || (wire.from == socket && !wire.from_any)) found.push_back(&wire);
  }
  return found;
}

Json node_plan(const Diagram& diagram, const Offer& offer, Vec2 at, std::optional<Socket> loose) {
  JsonArray steps;
  steps.push_back(
      JsonObject{{"command", "add_node"},
                 {"as", "$node"},
                 {"parent", diagram.holder().id.text()},
                 {"type", offer.kind->name},
                 {"position", to_json(on_grid(loose ? corner_for(diagram, offer, at, !loose->output) : at))},
                 {"values", offer.values}});
  if (loose && loose->output) {
    steps.push_back(connect_step(id_of(diagram, *loose), diagram.port(*loose).key, "$node", offer.port));
    for (const Wire* wire : wires_at(diagram, *loose)) {
      if (!wire->flow || offer.onward.empty()) continue;
      steps.push_back(connect_step("$node", offer.onward, id_of(diagram, wire->to), diagram.port(wire->to).key));
    }
  } else if (loose) {
    steps.push_back(connect_step("$node", offer.port, id_of(diagram, *loose), diagram.port(*loose).key));
  }
  return plan_with("Add " + in_quotes(offer.title), std::move(steps));
}

Json state_plan(const Diagram& diagram, Vec2 at, std::optional<Socket> from) {
  const std::string name = free_name(diagram.model(), &diagram.holder(), "State");
  const Json corner = to_json(on_grid(at - graphs::state_size / 2));
  JsonObject state =
      create_step(diagram.holder(), "state", {{props::name.key, name}, {props::graph_position.key, corner}});
  state["as"] = "$state";
  JsonArray steps;
  steps.push_back(std::move(state));
  if (from) steps.push_back(transition_step(diagram, id_of(diagram, *from), "$state"));
  return plan_with("Add " + in_quotes(name), std::move(steps));
}

Json group_plan(const Diagram& diagram, std::span<const RecordId> ids, Vec2 at) {
  Box box = diagram.bounds(ids);
  box = box.empty() ? Box{at, at + props::group_size.initial} : Box{box.min - Vec2{32, 64}, box.max + Vec2{32, 32}};
  return plan_of(create_step(diagram.holder(), "node_group",
                             {{props::graph_position.key, to_json(on_grid(box.min))},
                              {props::group_size.key, to_json(on_grid(box.size()))}}),
                 "Add a group");
}

Json note_plan(const Diagram& diagram, Vec2 at) {
  return plan_of(create_step(diagram.holder(), "note", {{props::graph_position.key, to_json(on_grid(at))}}),
                 "Add a note");
}

Json port_plan(const Diagram& diagram, std::string_view side) {
  const Record& graph = diagram.holder();
  const std::string name = free_name(diagram.model(), &graph, side);
  JsonArray steps;
  steps.push_back(create_step(graph, "port", {{props::name.key, name}, {props::port_side.key, side}}));
  const bool input = side == props::port_sides[0];
  const std::string_view kind = input ? graphs::known::inputs : graphs::known::outputs;
  const auto shows_it = [&](const graphs::Node& node) { return node.kind != nullptr && node.kind->name == kind; };
  if (std::ranges::none_of(diagram.graph().nodes, shows_it)) {
    const Box all = diagram.cards().empty() ? Box{{}, {}} : diagram.bounds();
    const Vec2 at = input ? all.min - Vec2{0, 160} : Vec2{all.max.x + 96, all.min.y};
    steps.push_back(JsonObject{
        {"command", "add_node"}, {"parent", graph.id.text()}, {"type", kind}, {"position", to_json(on_grid(at))}});
  }
  return plan_with(fmt::format("Add the {} {}", side, in_quotes(name)), std::move(steps));
}

Json promoting_plan(const Diagram& diagram, Socket input) {
  const graphs::Port& port = diagram.port(input);
  const Record& owner = *diagram.holder().home();
  const std::string name = free_name(diagram.model(), &owner, port.word());
  const auto type = std::ranges::find_if(props::value_types, [&](Text word) {
    const graphs::Type named = graphs::type_named(word);
    return named.sort == port.type.sort && named.kind == port.type.kind;
  });
  JsonObject values{{props::name.key, name}, {props::is_list.key, port.type.list}};
  values[props::value_type.key] = type != props::value_types.end() ? *type : "any";
  if (port.type.structure) values[props::struct_type.key] = port.type.structure.text();
  if (values[props::value_type.key] != "any" || port.type.sort == graphs::Sort::any)
    values[value_key] = diagram.node(input.card).constant(input.port);
  JsonObject variable = create_step(owner, "variable", std::move(values));
  variable["as"] = "$variable";
  JsonArray steps;
  steps.push_back(std::move(variable));
  steps.push_back(
      JsonObject{{"command", "add_node"},
                 {"as", "$node"},
                 {"parent", diagram.holder().id.text()},
                 {"type", graphs::known::get_variable},
                 {"position", to_json(free_spot(diagram, diagram.anchor(input) - Vec2{176, 16}, {128, 32}))},
                 {"values", JsonObject{{"variable", "$variable"}}}});
  steps.push_back(connect_step("$node", "value", id_of(diagram, input), port.key));
  return plan_with("Add the variable " + in_quotes(name), std::move(steps));
}

Json moving_plan(const Diagram& diagram, std::span<const Shift> shifts, std::string_view verb) {
  JsonObject each;
  std::vector<RecordId> ids;
  for (const Shift& shift : shifts) {
    const Record& record = *diagram.cards()[shift.card].record;
    each[record.id.text()] =
        JsonObject{{props::graph_position.key, to_json(tidy(record.get(props::graph_position) + shift.by))}};
    ids.push_back(record.id);
  }
  return plan_of({{"command", "set_each"}, {"values", std::move(each)}},
                 fmt::format("{} {}", verb, drawn_subject(diagram, ids)));
}

Json deleting_plan(const Diagram& diagram, std::span<const RecordId> ids) {
  std::unordered_set<RecordId> doomed(ids.begin(), ids.end());
  JsonArray list;
  for (const RecordId& id : ids) list.emplace_back(id.text());
  for (const Wire& wire : diagram.wires()) {
    if (wire.transition == nullptr || doomed.contains(wire.transition->id)) continue;
    if (doomed.contains(diagram.cards()[wire.from.card].id()) || doomed.contains(diagram.cards()[wire.to.card].id()))
      list.emplace_back(wire.transition->id.text());
  }
  return plan_of({{"command", "delete"}, {"ids", std::move(list)}}, "Delete " + drawn_subject(diagram, ids));
}

std::string drawn_subject(const Diagram& diagram, std::span<const RecordId> ids) {
  std::string noun;
  for (const RecordId& id : ids) {
    const Record* record = diagram.model().find(id);
    const std::string own = record != nullptr && record->kind != nullptr ? lowered(record->kind->label) : "thing";
    noun = noun.empty() || noun == own ? own : "thing";
  }
  const auto only = ids.size() == 1 ? diagram.find(ids[0]) : std::nullopt;
  return only && noun != "note" ? in_quotes(diagram.cards()[*only].title) : counted(ids.size(), noun);
}

Json retyping_plan(const Record& declared, std::string_view type, const RecordId& structure, bool list) {
  JsonObject values{{props::value_type.key, type}, {props::is_list.key, list && type != props::port_types[0]}};
  values[props::struct_type.key] = structure ? Json(structure.text()) : Json();
  graphs::Port port{.type = structure ? graphs::types::structure(structure) : graphs::type_named(type)};
  port.type.list = list;
  const Json* first = declared.values.if_contains(value_key);
  const bool same_sort = graphs::type_of(declared).element() == port.type.element();
  const bool plain = first != nullptr && !first->is_string() && !first->is_object();
  if (first != nullptr && !(graphs::accepts(port, *first) && (plain || same_sort))) values[value_key] = nullptr;
  return plan_of({{"command", "set"}, {"id", declared.id.text()}, {"values", std::move(values)}},
                 "Change the type of " + in_quotes(declared.title()));
}

}  // namespace troupe::editor
