#include "client/editor/graphs/gestures.hpp"

#include "client/editor/graphs/plans.hpp"
#include "core/base/text.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using Part = Hit::Part;

/// The others see this many of the cards in view move, and the rest once they are let go.
constexpr std::size_t most_shared_moves = 100;

std::string constant_key(const PortName& port) { return std::string(value_prefix) + port.key; }

}  // namespace

PortName PortName::of(const Diagram& diagram, Socket socket) {
  return {diagram.cards()[socket.card].id(), diagram.is_machine() ? "" : diagram.port(socket).key, socket.output};
}

Previews LooseWire::previews() const {
  const JsonObject wire{
      {"port", from.key}, {"output", from.output}, {"to", to_json({std::round(to.x), std::round(to.y)})}};
  return {{from.node, JsonObject{{key, wire}}}};
}

std::optional<LooseWire> LooseWire::read(const RecordId& node, const JsonObject& keys) {
  const Json* wire = keys.if_contains(key);
  if (wire == nullptr) return std::nullopt;
  return LooseWire{{node, std::string(text_at(*wire, "port")), flag_at(*wire, "output")},
                   troupe::read(member(*wire, "to"), props::graph_position)};
}

void set_constant(Workspace& workspace, const Diagram& diagram, Socket input, const Json& value) {
  const Card& card = diagram.cards()[input.card];
  const graphs::Port& port = diagram.port(input);
  const JsonObject values{{std::string(value_prefix) + port.key, value}};
  workspace.land(plan_of(
      {{"command", "set"}, {"id", card.id().text()}, {"values", values}},
      fmt::format("{} {} of {}", value.is_null() ? "Reset" : "Set", lowered(port.label()), in_quotes(card.title))));
}

void Gestures::press(const Pointer& pointer) {
  from_ = to_ = pointer.at;
  shift_ = {};
  dragged_ = false;
  chosen_wire_.reset();
  const Hit& hit = pointer.hit;
  if (hit.part == Part::wire) {
    const Wire* wire = &diagram_.wires()[hit.index];
    if (pointer.alt) return void(workspace_.land(unwiring_plan(diagram_, std::span(&wire, 1))));
    return choose_wire(wire);
  }
  if (hit.part == Part::nothing) {
    mode_ = Mode::marquee;
    kept_ = pointer.shift || pointer.ctrl ? workspace_.selection.ids() : std::vector<RecordId>();
    return workspace_.selection.set(kept_);
  }
  pressed_ = diagram_.cards()[hit.socket.card].id();
  if (!workspace_.editable() || hit.part == Part::card || hit.part == Part::badge) return press_card(pointer);
  if (hit.part == Part::pin) return press_pin(pointer);
  workspace_.selection.set({pressed_});
  mode_ = hit.part == Part::grip ? Mode::resizing : Mode::scrubbing;
  if (mode_ == Mode::scrubbing) port_ = PortName::of(diagram_, hit.socket);
  part_ = hit.index;
}

void Gestures::press_card(const Pointer& pointer) {
  Selection& selection = workspace_.selection;
  if (pointer.shift || pointer.ctrl) {
    selection.toggle(pressed_);
  } else if (!selection.contains(pressed_)) {
    selection.set({pressed_});
  }
  if (!workspace_.editable() || !selection.contains(pressed_)) return;
  mode_ = Mode::moving;
  carried_ = diagram_.with_contents(selection.ids());
  carried_ids_.clear();
  for (const std::uint32_t card : carried_) carried_ids_.push_back(diagram_.cards()[card].id());
}

void Gestures::press_pin(const Pointer& pointer) {
  Socket socket = pointer.hit.socket;
  const std::vector<const Wire*> wires = wires_at(diagram_, socket);
  if (pointer.alt) {
    if (!wires.empty()) workspace_.land(unwiring_plan(diagram_, wires));
    return;
  }
  lifted_.reset();
  // An input's one wire comes off in the hand, to be put elsewhere or dropped.
  if (!socket.output && wires.size() == 1 && !wires[0]->flow) {
    lifted_ = PortName::of(diagram_, socket);
    socket = wires[0]->from;
  }
  mode_ = Mode::wiring;
  port_ = PortName::of(diagram_, socket);
}

void Gestures::drag(const Pointer& pointer) {
  if (!busy()) return;
  dragged_ = true;
  to_ = pointer.at;
  if (mode_ == Mode::marquee) {
    Box area{from_, from_};
    area.add(to_);
    std::vector<RecordId> ids = kept_;
    ids.append_range(diagram_.touching(area));
    return workspace_.selection.set(std::move(ids));
  }
  const auto card = diagram_.find(pressed_);
  if (!card || !workspace_.editable()) return cancel();
  if (mode_ == Mode::wiring) return aim(pointer);
  if (mode_ == Mode::scrubbing) return scrub(pointer);
  const Record& record = *diagram_.cards()[*card].record;
  const auto snapped = [&](Vec2 point) {
    return pointer.ctrl ? Vec2{std::round(point.x), std::round(point.y)} : on_grid(point);
  };
  if (mode_ == Mode::resizing) {
    const Vec2 size = snapped(record.get(record.is("note") ? props::note_size : props::group_size) + to_ - from_);
    const JsonObject keys{{props::group_size.key, to_json({std::max(size.x, 96.0), std::max(size.y, 48.0)})}};
    return workspace_.preview({{pressed_, keys}});
  }
  const Vec2 corner = record.get(props::graph_position);
  const Vec2 shift = snapped(corner + to_ - from_) - corner;
  if (std::exchange(shift_, shift) != shift) share_move();
}

void Gestures::share_move() {
  Previews shared;
  const Box seen = workspace_.camera.seen();
  for (const std::uint32_t index : carried_) {
    const Card& card = diagram_.cards()[index];
    if (carried_.size() > most_shared_moves && !card.box.overlaps(seen)) continue;
    shared[card.id()][props::graph_position.key] = to_json(card.record->get(props::graph_position) + shift_);
    if (shared.size() == most_shared_moves) break;
  }
  workspace_.preview({}, std::move(shared));
}

void Gestures::aim(const Pointer& pointer) {
  const auto loose = port_.in(diagram_);
  if (!loose) return cancel();
  target_.reset();
  refusal_.clear();
  const Hit& hit = pointer.hit;
  if (diagram_.is_machine()) {
    // A wire that has hardly left its state is a slip, not a transition to that same state.
    const bool slip = hit.socket.card == loose->card && hit.part == Part::pin;
    if (hit.on_card() && !slip) target_ = diagram_.best_socket(hit.socket.card, *loose);
  } else if ((hit.part == Part::pin || hit.part == Part::constant) && hit.socket != *loose) {
    const Result<> allowed = diagram_.check(*loose, hit.socket);
    allowed ? void(target_ = hit.socket) : void(refusal_ = allowed.error().message);
  } else if (hit.on_card() && hit.socket.card != loose->card &&
             diagram_.cards()[hit.socket.card].form == Card::Form::node) {
    target_ = diagram_.best_socket(hit.socket.card, *loose);
    if (!target_)
      refusal_ = fmt::format("No port of {} fits this wire.", in_quotes(diagram_.cards()[hit.socket.card].title));
  }
  workspace_.preview({}, LooseWire{port_, to_}.previews());
}

void Gestures::scrub(const Pointer& pointer) {
  const auto input = port_.in(diagram_);
  if (!input) return cancel();
  const Entry entry = diagram_.pin(*input).entry;
  Json value = diagram_.node(input->card).constant(input->port);
  const bool numeric = entry == Entry::number || (entry == Entry::anything && value.is_number());
  if (!numeric && entry != Entry::vector) return;
  Vec2 pair = as_vec2(&value).value_or(Vec2{as_number(&value).value_or(0), 0});
  double& number = part_ == 0 ? pair.x : pair.y;
  const bool fraction = number != std::round(number) && std::abs(number) < 10;
  // A lone 1 is more often a factor than a count.
  const double step = (fraction ? 0.01 : std::abs(number) == 1 ? 0.1 : 1) * (pointer.shift ? 0.1 : 1);
  number = tidy(number + std::round((to_.x - from_.x) / 3) * step);
  workspace_.preview({{port_.node, {{constant_key(port_), numeric ? Json(number) : to_json(pair)}}}});
}

Gestures::Sequel Gestures::release(const Pointer& pointer) {
  if (dragged_) drag(pointer);
  const Mode mode = std::exchange(mode_, Mode::none);
  Sequel sequel;
  if (mode == Mode::scrubbing) sequel = land_constant();
  if (mode == Mode::wiring && dragged_) sequel = land_wire();
  if (mode == Mode::resizing && dragged_) {
    const Previews& previews = workspace_.previews();
    if (const auto keys = previews.find(pressed_); keys != previews.end()) {
      workspace_.land(plan_of({{"command", "set"}, {"id", pressed_.text()}, {"values", keys->second}},
                              "Resize " + drawn_subject(diagram_, std::span(&pressed_, 1))));
    }
  }
  if (mode == Mode::moving && shift_ != Vec2{}) {
    std::vector<Shift> shifts;
    shifts.reserve(carried_.size());
    for (const std::uint32_t card : carried_) shifts.push_back({card, shift_});
    workspace_.land(moving_plan(diagram_, shifts));
  }
  if ((mode == Mode::moving || mode == Mode::wiring) && !dragged_ && !pointer.shift && !pointer.ctrl)
    workspace_.selection.set({pressed_});
  mode_ = mode;
  cancel();
  return sequel;
}

Gestures::Sequel Gestures::land_constant() {
  const auto input = port_.in(diagram_);
  if (!input) return {};
  const auto keys = workspace_.previews().find(port_.node);
  const Json* scrubbed = keys != workspace_.previews().end() ? keys->second.if_contains(constant_key(port_)) : nullptr;
  if (scrubbed == nullptr) return {port_, part_};
  set_constant(workspace_, diagram_, *input, Json(*scrubbed));
  return {};
}

Gestures::Sequel Gestures::land_wire() {
  const auto loose = port_.in(diagram_);
  const Wire* lifted = wire_at(lifted_);
  if (!loose) return {};
  if (!refusal_.empty()) {
    workspace_.log.add(Level::warning, refusal_);
  } else if (target_ && diagram_.is_machine()) {
    workspace_.run(wiring_plan(diagram_, *loose, *target_));
  } else if (target_) {
    if (lifted == nullptr || lifted->to != *target_) workspace_.land(wiring_plan(diagram_, *loose, *target_, lifted));
  } else if (lifted != nullptr) {
    workspace_.land(unwiring_plan(diagram_, std::span(&lifted, 1)));
  } else if (!diagram_.cards()[loose->card].box.grown(8).contains(to_)) {
    return {.dropped = LooseWire{port_, to_}};
  }
  return {};
}

void Gestures::cancel() {
  if (busy()) workspace_.preview({});
  mode_ = Mode::none;
  dragged_ = false;
  target_.reset();
  refusal_.clear();
}

void Gestures::refresh() {
  target_.reset();
  carried_.clear();
  if (mode_ != Mode::moving) return;
  for (const RecordId& id : carried_ids_) {
    if (const auto card = diagram_.find(id)) carried_.push_back(*card);
  }
}

void Gestures::show() {
  if (mode_ != Mode::moving || shift_ == Vec2{}) return;
  for (const std::uint32_t index : carried_) {
    const Box& box = diagram_.cards()[index].box;
    diagram_.move(index, {box.min + shift_, box.max + shift_});
  }
}

std::optional<Vec2> Gestures::marquee_from() const {
  return mode_ == Mode::marquee && dragged_ ? std::optional(from_) : std::nullopt;
}

std::optional<LooseWire> Gestures::loose_wire() const {
  return mode_ == Mode::wiring && dragged_ ? std::optional(LooseWire{port_, to_}) : std::nullopt;
}

const Wire* Gestures::wire_at(const std::optional<PortName>& single_end) const {
  const auto socket = single_end ? single_end->in(diagram_) : std::nullopt;
  const std::vector<const Wire*> wires = socket ? wires_at(diagram_, *socket) : std::vector<const Wire*>();
  return wires.empty() ? nullptr : wires.front();
}

const Wire* Gestures::chosen_wire() const { return workspace_.selection.empty() ? wire_at(chosen_wire_) : nullptr; }

void Gestures::choose_wire(const Wire* wire) {
  chosen_wire_.reset();
  if (wire == nullptr) return;
  if (wire->transition != nullptr) return workspace_.selection.set({wire->transition->id});
  workspace_.selection.set({});
  chosen_wire_ = PortName::of(diagram_, wire->flow ? wire->from : wire->to);
}

}  // namespace troupe::editor
