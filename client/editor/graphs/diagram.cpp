#include "client/editor/graphs/diagram.hpp"

#include "client/editor/graphs/cards.hpp"
#include "core/base/text.hpp"
#include "core/graphs/layout.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using Form = Card::Form;

std::size_t signature_of(const Record& record) {
  std::size_t sum = 0;
  for (const auto& [key, value] : record.values) {
    if (key == props::graph_position.key) continue;
    sum = sum * 1'000'003 + (std::hash<std::string_view>()(key) ^ std::hash<Json>()(value));
  }
  return sum;
}

template <class T>
auto shown(const Record& record, const JsonObject* over, const Property<T>& property) {
  const Json* previewed = over != nullptr ? over->if_contains(property.key) : nullptr;
  return previewed != nullptr ? read(previewed, property) : record.get(property);
}

}  // namespace

bool is_drawn(const Record& record) {
  return record.is("node") || record.is("node_group") || record.is("note") || record.is("state");
}

int suitability(const graphs::Port& output, const graphs::Port& input) {
  const graphs::Type& from = output.type;
  const graphs::Type& to = input.type;
  if (from == to) return 0;
  const bool open = from.is(graphs::Sort::any) || to.is(graphs::Sort::any);
  const bool open_list = from.list && to.list && (from.sort == graphs::Sort::any || to.sort == graphs::Sort::any);
  return open || open_list || (from.sort == to.sort && from.list == to.list) ? 1 : 2;
}

bool Diagram::update(const Model& model, const Record& holder, std::uint64_t revision) {
  const bool same =
      model_ == &model && holder_ == &holder && revision - model.revision() == revision_ - model_revision_;
  if (same && revision == revision_) return false;
  const std::uint64_t since = std::exchange(model_revision_, model.revision());
  model_ = &model;
  holder_ = &holder;
  revision_ = revision;
  if (same && follow_moves(since)) return false;
  rebuild();
  return true;
}

bool Diagram::follow_moves(std::uint64_t since) {
  const auto changed = model_->changed_since(since);
  if (!changed) return false;
  std::vector<std::uint32_t> moved;
  for (const RecordId& id : *changed) {
    const Record* record = model_->find(id);
    if (record == nullptr || named_.contains(id)) return false;
    const auto card = find(id);
    if (!card && (record->is(Family::object) || record->is(Family::comment))) continue;
    if (!card || cards_[*card].record != record || signatures_[*card] != signature_of(*record)) return false;
    moved.push_back(*card);
  }
  end_previews();
  for (const std::uint32_t index : moved) {
    Card& card = cards_[index];
    const Vec2 corner = card.record->get(props::graph_position);
    card.box = {corner, corner + card.box.size()};
  }
  if (!moved.empty()) find_bounds();
  return true;
}

void Diagram::rebuild() {
  cards_.clear();
  wires_.clear();
  index_.clear();
  signatures_.clear();
  named_.clear();
  moved_.clear();
  previewed_.clear();
  std::vector<const Record*> groups = graphs::parts_of(*holder_, "node_group");
  // A group inside another must lie over it.
  std::ranges::stable_sort(groups, std::greater(), [](const Record* group) {
    return group->get(props::group_size).x * group->get(props::group_size).y;
  });
  for (const Record* group : groups) cards_.push_back({Form::group, group});
  for (const Record* note : graphs::parts_of(*holder_, "note")) cards_.push_back({Form::note, note});
  first_node_ = static_cast<std::uint32_t>(cards_.size());
  if (is_machine()) {
    graph_ = {};
    const graphs::Machine machine = graphs::read_machine(*model_, *holder_);
    for (const Record* state : machine.states) cards_.push_back({Form::state, state});
    if (!machine.states.empty()) cards_[first_node_ + machine.start].first = true;
    add_transitions(machine);
  } else {
    graph_ = graphs::read_graph(*model_, table_, *holder_);
    add_wires();
  }
  for (std::uint32_t i = 0; i < cards_.size(); ++i) {
    lay_out(i, nullptr);
    index_.emplace(cards_[i].id(), i);
    signatures_.push_back(signature_of(*cards_[i].record));
  }
  for (Wire& wire : wires_) {
    if (wire.transition != nullptr) continue;
    wire.from_y = pin(wire.from).y;
    wire.to_y = pin(wire.to).y;
  }
  find_bounds();
  list_contents();
}

void Diagram::list_contents() {
  const Record& asset = *holder_->home();
  contents_ = {.states = graphs::parts_of(asset, "state"), .variables = graphs::parts_of(asset, "variable")};
  for (const Record* port : graphs::parts_of(asset, "port"))
    (port->get(props::port_side) == props::port_sides[0] ? contents_.inputs : contents_.outputs).push_back(port);
  for (const Record* other : model_->listed(Family::asset)) {
    if (other->is("variables")) contents_.shared.push_back(other);
  }
  for (std::uint32_t i = first_node_; i < cards_.size() && !is_machine(); ++i) {
    const graphs::NodeKind* kind = node(i).kind;
    if (cards_[i].nature == Nature::event || (kind != nullptr && kind->name == graphs::known::inputs))
      contents_.starts.push_back(i);
  }
}

void Diagram::add_wires() {
  cards_.reserve(cards_.size() + graph_.nodes.size());
  for (const graphs::Node& node : graph_.nodes) {
    Card& card = cards_.emplace_back(Form::node, node.record);
    card.inputs.resize(node.inputs.size());
    card.outputs.resize(node.outputs.size());
  }
  const auto add = [&](graphs::End from, graphs::End to) {
    const graphs::Port& output = graph_.nodes[from.node].outputs[from.port];
    wires_.push_back({{first_node_ + from.node, from.port, true},
                      {first_node_ + to.node, to.port, false},
                      type_color(output.type),
                      output.is_flow()});
    cards_[first_node_ + from.node].outputs[from.port].linked = true;
    cards_[first_node_ + to.node].inputs[to.port].linked = true;
  };
  for (std::uint32_t i = 0; i < graph_.nodes.size(); ++i) {
    const graphs::Node& node = graph_.nodes[i];
    for (std::uint32_t port = 0; port < node.inputs.size(); ++port) {
      if (const auto& source = node.sources[port]) add(*source, {i, port});
      if (!node.inputs[port].type.is(graphs::Sort::object)) continue;
      if (const Json& id = node.constant(port); id.is_string()) named_.emplace(id.get_string());
    }
    for (std::uint32_t port = 0; port < node.outputs.size(); ++port) {
      if (const auto& target = node.targets[port]) add({i, port}, *target);
    }
  }
  find_rivals();
}

void Diagram::find_rivals() {
  // Of the cards that lead into one, the last that stands level with it.
  std::unordered_map<std::uint32_t, std::uint32_t> last;
  const auto corner = [&](std::uint32_t card) { return cards_[card].record->get(props::graph_position); };
  for (const Wire& wire : wires_) {
    if (!wire.flow) continue;
    const auto rank = [&](std::uint32_t card) {
      return std::pair(corner(card).y == corner(wire.to.card).y, corner(card).x);
    };
    std::uint32_t& known = last.try_emplace(wire.to.card, wire.from.card).first->second;
    if (known != wire.from.card && rank(wire.from.card) > rank(known)) known = wire.from.card;
  }
  for (Wire& wire : wires_) {
    if (wire.flow && last[wire.to.card] != wire.from.card) wire.rival = last[wire.to.card];
  }
}

void Diagram::add_transitions(const graphs::Machine& machine) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::uint32_t> lanes;
  const auto lanes_of = [&](const Wire& wire) -> std::uint32_t& {
    return lanes[{std::min(wire.from.card, wire.to.card), std::max(wire.from.card, wire.to.card), wire.from_any}];
  };
  for (const graphs::Transition& transition : machine.transitions) {
    Wire wire{.from = {first_node_ + transition.from.value_or(transition.to), 0, true},
              .to = {first_node_ + transition.to},
              .color = {170, 177, 196},
              .flow = true,
              .transition = transition.record,
              .from_any = !transition.from};
    wire.lane = lanes_of(wire)++;
    const std::string condition = graphs::condition_text(*model_, transition);
    const std::string text = condition.empty() ? "at once" : condition;
    wire.label = cut_to(wire.from_any ? "from any state, " + text : text, 280, measure_);
    wire.label_width = measure_(wire.label, false);
    wires_.push_back(std::move(wire));
  }
  for (Wire& wire : wires_) wire.lanes = lanes_of(wire);
}

void Diagram::lay_out(std::uint32_t index, const JsonObject* over) {
  Card& card = cards_[index];
  const Record& record = *card.record;
  const Text name = shown(record, over, props::name);
  card.box.min = shown(record, over, props::graph_position);
  switch (card.form) {
    case Form::group:
      card.box.max = card.box.min + shown(record, over, props::group_size);
      card.color = shown(record, over, props::group_color);
      card.title = printable(name.empty() ? "Group" : name, 120);
      break;
    case Form::note:
      card.box.max = card.box.min + shown(record, over, props::note_size);
      card.color = {236, 200, 110};
      card.title = printable(shown(record, over, props::note_text), 40);
      card.caption = shown(record, over, props::note_text).substr(0, 4000);
      break;
    case Form::node:
      lay_out_node(card, *model_, node(index), measure_, over);
      card.caption = name.empty() ? "" : printable(name, 60);
      // A port that takes anything has the colour of what it is given.
      for (const auto& [pin, port, source] : std::views::zip(card.inputs, node(index).inputs, node(index).sources)) {
        if (source && port.type.sort == graphs::Sort::any)
          pin.color = type_color(graph_.nodes[source->node].outputs[source->port].type);
      }
      break;
    case Form::state: {
      const std::size_t nodes = graphs::parts_of(record, "node").size();
      card.box.max = card.box.min + graphs::state_size;
      card.color = card.first ? Color{62, 150, 100} : Color{84, 104, 168};
      card.title = cut_to(name.empty() ? "State" : name, graphs::state_size.x - 60, measure_, true);
      card.caption = (card.first ? "Start · " : "") + (nodes == 0 ? "no nodes" : counted(nodes, "node"));
      break;
    }
  }
}

void Diagram::end_previews() {
  for (const auto& [card, box] : moved_ | std::views::reverse) cards_[card].box = box;
  for (const std::uint32_t card : previewed_) lay_out(card, nullptr);
  moved_.clear();
  previewed_.clear();
}

void Diagram::preview(const Previews& previews) {
  for (const auto& [id, keys] : previews) {
    const auto card = find(id);
    if (!card) continue;
    if (keys.size() == 1 && keys.contains(props::graph_position.key)) {
      const Vec2 corner = shown(*cards_[*card].record, &keys, props::graph_position);
      move(*card, {corner, corner + cards_[*card].box.size()});
      continue;
    }
    lay_out(*card, &keys);
    previewed_.push_back(*card);
  }
}

void Diagram::move(std::uint32_t card, const Box& box) {
  moved_.emplace_back(card, std::exchange(cards_[card].box, box));
}

std::optional<std::uint32_t> Diagram::find(const RecordId& id) const {
  const auto found = index_.find(id);
  return found != index_.end() ? std::optional(found->second) : std::nullopt;
}

const graphs::Port& Diagram::port(Socket socket) const {
  return (socket.output ? node(socket.card).outputs : node(socket.card).inputs)[socket.port];
}

const Pin& Diagram::pin(Socket socket) const {
  return (socket.output ? cards_[socket.card].outputs : cards_[socket.card].inputs)[socket.port];
}

std::optional<Socket> Diagram::socket(const RecordId& id, std::string_view key, bool output) const {
  const auto card = find(id);
  if (!card || *card < first_node_) return std::nullopt;
  if (is_machine()) return Socket{*card, 0, output};
  const auto found = output ? node(*card).output(key) : node(*card).input(key);
  return found ? std::optional(Socket{*card, *found, output}) : std::nullopt;
}

Result<> Diagram::check(Socket one, Socket other) const {
  if (is_machine()) return {};
  if (one.output == other.output) {
    return fail("Both are {}. A wire leads from an output to an input.", one.output ? "outputs" : "inputs");
  }
  if (one.card == other.card) return fail("A wire leads to another node.");
  return graphs::check_wire(*model_, graph_, end_of(one.output ? one : other), end_of(one.output ? other : one));
}

std::optional<Socket> Diagram::best_socket(std::uint32_t card, Socket loose) const {
  if (card < first_node_) return std::nullopt;
  if (is_machine()) return Socket{card};
  std::optional<Socket> best;
  int best_cost = 0;
  for (std::uint32_t i = 0; i < (loose.output ? cards_[card].inputs : cards_[card].outputs).size(); ++i) {
    const Socket one{card, i, !loose.output};
    const bool folded = pin(one).mark == Pin::Mark::hidden && port(one).type == port(loose).type;
    if (port(one).setting || !(pin(one).takes_wires() || folded)) continue;
    const int fit = loose.output ? suitability(port(loose), port(one)) : suitability(port(one), port(loose));
    // A port that holds one wire would lose the one that it has.
    const bool taken = pin(one).linked && port(one).is_flow() == one.output;
    const int cost = fit + (taken ? 3 : 0);
    if ((best && cost >= best_cost) || !check(loose, one)) continue;
    best = one;
    best_cost = cost;
  }
  return best;
}

}  // namespace troupe::editor
