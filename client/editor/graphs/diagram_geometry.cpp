// Where the wires of a Diagram run, and what lies under a point of it.
#include "client/editor/graphs/diagram.hpp"

namespace troupe::editor {
namespace {

using Form = Card::Form;
using Part = Hit::Part;

constexpr double lane_width = 26;
constexpr double bridge_ramp = 40;

bool holds(const Box& outer, const Box& inner) { return outer.contains(inner.min) && outer.contains(inner.max); }

/// Where a ray from a point inside `box` leaves it.
Vec2 exit_of(const Box& box, Vec2 from, Vec2 way) {
  const auto reach = [](double start, double step, double low, double high) {
    return step == 0 ? std::numeric_limits<double>::infinity() : ((step > 0 ? high : low) - start) / step;
  };
  const double far = std::min(reach(from.x, way.x, box.min.x, box.max.x), reach(from.y, way.y, box.min.y, box.max.y));
  return from + way * std::max(0.0, far);
}

Curve transition_curve(const Wire& wire, const Box& from, const Box& to) {
  const double lane = wire.lane;
  if (wire.from_any) {
    const Vec2 end{to.min.x + 28 + std::min(lane, 8.0) * 14, to.max.y + 3};
    return Curve::straight(end + Vec2{0, 44 + lane * lane_width}, end);
  }
  if (wire.from.card == wire.to.card) {
    const Vec2 top{to.center().x, to.min.y - 3};
    const double rise = 60 + lane * 36;
    return {{top + Vec2{-24, 0}, top + Vec2{-48, -rise}, top + Vec2{48, -rise}, top + Vec2{24, 0}}};
  }
  const Vec2 apart = to.center() - from.center();
  const Vec2 way = length(apart) > 0 ? apart / length(apart) : Vec2{1, 0};
  const Vec2 across = Vec2{-way.y, way.x} * (wire.from.card < wire.to.card ? 1 : -1);
  const double width = std::min(lane_width, 50.0 / std::max(1U, wire.lanes - 1));
  const Vec2 aside = across * ((lane - (wire.lanes - 1) / 2.0) * width);
  return Curve::straight(exit_of(from.grown(3), from.center() + aside, way),
                         exit_of(to.grown(3), to.center() + aside, -way));
}

}  // namespace

Box Card::handle() const {
  return form == Form::group ? Box{box.min, {box.max.x, std::min(box.max.y, box.min.y + metrics::header)}} : box;
}

Box Card::heading() const {
  if (look == graphs::Look::card) return {box.min, {box.max.x, box.min.y + metrics::header}};
  const double right = box.max.x - metrics::label_inset;
  return {{look == graphs::Look::chip ? box.min.x : right - metrics::sign, box.min.y}, {right, box.max.y}};
}

Box Card::badge() const { return Box{{box.max.x - 4, box.min.y + 2}, {box.max.x - 4, box.min.y + 2}}.grown(11); }

Curve Curve::between(Vec2 from, Vec2 to) {
  const Vec2 apart = to - from;
  const double pull = apart.x >= 0 ? std::min(std::max(apart.x / 2, std::min(std::abs(apart.y) / 2, 48.0)), 240.0)
                                   : std::min(48 - apart.x / 2, 200.0);
  return {{from, from + Vec2{pull, 0}, to - Vec2{pull, 0}, to}};
}

Curve Curve::straight(Vec2 from, Vec2 to) { return {{from, from + (to - from) / 3, to - (to - from) / 3, to}}; }

Vec2 Curve::at(double share) const {
  if (bridge) {
    constexpr double ramp = 0.4;
    const Vec2 start{points[0].x + bridge_ramp, *bridge};
    const Vec2 end{points[3].x - bridge_ramp, *bridge};
    if (share < ramp) return between(points[0], start).at(share / ramp);
    if (share > 1 - ramp) return between(end, points[3]).at((share - 1 + ramp) / ramp);
    return start + (end - start) * ((share - ramp) / (1 - 2 * ramp));
  }
  const double rest = 1 - share;
  return points[0] * (rest * rest * rest) + points[1] * (3 * rest * rest * share) +
         points[2] * (3 * rest * share * share) + points[3] * (share * share * share);
}

Box Curve::bounds() const {
  Box box;
  for (const Vec2 point : points) box.add(point);
  if (bridge) box.add(Vec2{points[0].x, *bridge});
  return box;
}

double Curve::distance_to(Vec2 point) const {
  constexpr int pieces = 32;
  double least = std::numeric_limits<double>::infinity();
  Vec2 start = points[0];
  for (int i = 1; i <= pieces; ++i) {
    const Vec2 piece = at(1.0 * i / pieces) - start;
    const double along = std::clamp(dot(point - start, piece) / std::max(dot(piece, piece), 1e-9), 0.0, 1.0);
    const Vec2 away = point - start - piece * along;
    least = std::min(least, dot(away, away));
    start = start + piece;
  }
  return std::sqrt(least);
}

Vec2 Diagram::anchor(Socket socket) const {
  const Card& card = cards_[socket.card];
  const double x = socket.output ? card.box.max.x - metrics::pin_inset : card.box.min.x + metrics::pin_inset;
  if (card.form == Form::state) return {x - 4, card.box.center().y};
  return {x, card.box.min.y + (socket.output ? card.outputs : card.inputs)[socket.port].y};
}

Curve Diagram::curve(const Wire& wire) const {
  const Box& from = cards_[wire.from.card].box;
  const Box& to = cards_[wire.to.card].box;
  if (wire.transition != nullptr) return transition_curve(wire, from, to);
  Curve line = Curve::between({from.max.x, from.min.y + wire.from_y}, {to.min.x, to.min.y + wire.to_y});
  if (!wire.rival) return line;
  // Behind the nodes that it skips, it would seem to lead into them.
  const Box& skipped = cards_[*wire.rival].box;
  const auto behind = [&](Vec2 end) {
    return end.y > skipped.min.y && end.y < skipped.min.y + metrics::header + 3 * metrics::row;
  };
  if (skipped.min.x > line.points[0].x && skipped.max.x < line.points[3].x && behind(line.points[0]) &&
      behind(line.points[3]))
    line.bridge = skipped.min.y - 22;
  return line;
}

Box Diagram::label_box(const Wire& wire) const {
  const Curve line = curve(wire);
  const Vec2 half{wire.label_width / 2 + 8, 11};
  Vec2 middle = wire.from_any ? line.points[0] + Vec2{half.x - 20, 0} : line.at(0.5);
  // The plates of the transitions between two states stand one under the other, each on its own line.
  if (const Vec2 way = line.points[3] - line.points[0];
      !wire.from_any && wire.from.card != wire.to.card && wire.lanes > 1 && length(way) > 1) {
    const Vec2 between = (cards_[wire.from.card].box.center() + cards_[wire.to.card].box.center()) / 2 - middle;
    const double step = (wire.lane - (wire.lanes - 1) / 2.0) * lane_width;
    middle = middle + way * (std::abs(way.x) > std::abs(way.y) ? between.x / way.x : (between.y + step) / way.y);
  }
  return {middle - half, middle + half};
}

void Diagram::find_bounds() {
  bounds_ = {};
  for (const Card& card : cards_) bounds_.add(card.box);
  for (const Wire& wire : wires_) {
    if (wire.transition != nullptr) bounds_.add(label_box(wire));
  }
}

Box Diagram::bounds(std::span<const RecordId> ids) const {
  Box all;
  std::unordered_set<RecordId> others;
  for (const RecordId& id : ids) {
    if (const auto card = find(id)) {
      all.add(cards_[*card].box);
    } else {
      others.insert(id);
    }
  }
  for (const Wire& wire : wires_) {
    if (wire.transition != nullptr && others.contains(wire.transition->id)) all.add(label_box(wire));
  }
  return all;
}

Hit Diagram::hit_card(std::uint32_t index, Vec2 point) const {
  const Card& card = cards_[index];
  const Vec2 inside = point - card.box.min;
  if (!card.problems.empty() && card.badge().contains(point)) return {Part::badge, {index}};
  if (card.form == Form::state && length(point - anchor({index, 0, true})) < 14) return {Part::pin, {index, 0, true}};
  if (card.resizable() && Box{card.box.max - Vec2{metrics::grip, metrics::grip}, card.box.max}.grown(2).contains(point))
    return {Part::grip, {index}};
  const auto in_row = [&](const Pin& one) { return std::abs(inside.y - one.y) <= metrics::row / 2; };
  for (std::uint32_t i = 0; i < card.inputs.size(); ++i) {
    const Pin& input = card.inputs[i];
    if (input.box.contains(inside)) return {Part::constant, {index, i}, input.part(0).contains(inside) ? 0U : 1U};
    if (input.takes_wires() && in_row(input) && inside.x < metrics::label_inset + input.label_width + 2)
      return {Part::pin, {index, i}};
  }
  for (std::uint32_t i = 0; i < card.outputs.size(); ++i) {
    const Pin& output = card.outputs[i];
    if (in_row(output) && point.x > card.box.max.x - metrics::label_inset - output.label_width - 2)
      return {Part::pin, {index, i, true}};
  }
  return {};
}

Hit Diagram::hit(Vec2 point, double reach, bool details) const {
  const auto among = [&](std::uint32_t begin, std::uint32_t end) -> Hit {
    for (std::uint32_t i = end; i-- > begin;) {
      if (!cards_[i].box.grown(10).contains(point)) continue;
      if (const Hit detail = details ? hit_card(i, point) : Hit{}; detail.on_card()) return detail;
      if (cards_[i].handle().contains(point)) return {Part::card, {i}};
    }
    return {};
  };
  if (const Hit front = among(first_node_, static_cast<std::uint32_t>(cards_.size())); front.on_card()) return front;
  Hit nearest;
  for (std::size_t i = 0; i < wires_.size(); ++i) {
    if (wires_[i].transition != nullptr && label_box(wires_[i]).contains(point)) return {Part::wire, {}, i};
    const Curve line = curve(wires_[i]);
    if (!line.bounds().grown(reach).contains(point)) continue;
    if (const double distance = line.distance_to(point); distance < reach) {
      reach = distance;
      nearest = {Part::wire, {}, i};
    }
  }
  return nearest.part == Part::wire ? nearest : among(0, first_node_);
}

std::vector<RecordId> Diagram::touching(const Box& area) const {
  std::vector<RecordId> ids;
  for (const Card& card : cards_) {
    if (card.form == Form::group ? holds(area, card.box) : area.overlaps(card.box)) ids.push_back(card.id());
  }
  return ids;
}

std::vector<std::uint32_t> Diagram::with_contents(std::span<const RecordId> ids) const {
  std::vector<bool> chosen(cards_.size());
  std::vector<Box> frames;
  for (const RecordId& id : ids) {
    const auto card = find(id);
    if (!card) continue;
    chosen[*card] = true;
    if (cards_[*card].form == Form::group) frames.push_back(cards_[*card].box);
  }
  std::vector<std::uint32_t> all;
  for (std::uint32_t i = 0; i < cards_.size(); ++i) {
    if (chosen[i] || std::ranges::any_of(frames, [&](const Box& frame) { return holds(frame, cards_[i].box); }))
      all.push_back(i);
  }
  return all;
}

}  // namespace troupe::editor
