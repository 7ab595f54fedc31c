// The ground, the wires, and the order in which a Diagram is painted. Its cards are in card_painter.cpp.
#include "client/editor/graphs/painter.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {
namespace {

/// How many steps of the game a pulse takes to fade.
constexpr double pulse_steps = 40;
constexpr double long_wire = 360;

}  // namespace

double measure_text(std::string_view text, bool title) {
  if (text.empty()) return 0;
  ImFont& font = *(title ? kit().strong : ImGui::GetIO().Fonts->Fonts[0]);
  const auto size = static_cast<float>(title ? metrics::title_size : metrics::text_size);
  return font.CalcTextSizeA(size, FLT_MAX, 0, text.begin(), text.end()).x;
}

DiagramPainter::DiagramPainter(const Diagram& diagram, const Camera& camera)
    : diagram_(diagram),
      camera_(camera),
      list_(*ImGui::GetWindowDrawList()),
      origin_(camera.to_window({})),
      seen_(camera.seen().grown(40)),
      details_(shows_details(camera)),
      far_(camera.zoom < 0.27) {
  origin_ = {std::round(origin_.x), std::round(origin_.y)};
}

ImVec2 DiagramPainter::whole(Vec2 point) const { return ImFloor(at(point) + ImVec2(0.5F, 0.5F)); }

void DiagramPainter::text(Vec2 point, std::string_view line, ImU32 color, double size, bool strong) {
  if (line.empty()) return;
  const float pixels = length_of(size);
  list_.AddText(strong ? kit().strong : nullptr, pixels, ImFloor(at(point) + ImVec2(0.5F, 0.3F - pixels / 2)), color,
                line.begin(), line.end());
}

void DiagramPainter::plate(const Box& box, ImU32 color, double rounding, ImDrawFlags corners) {
  list_.AddRectFilled(whole(box.min), whole(box.max), color, details_ ? length_of(rounding) : 0, corners);
}

void DiagramPainter::stroke(const Curve& curve, ImU32 color, double width) {
  const ImVec2 from = at(curve.points[0]);
  const ImVec2 to = at(curve.points[3]);
  const ImVec2 way = to - from;
  if (far_) {
    const ImVec2 side = ImVec2(-way.y, way.x) * (0.5F * ImInvLength(way, 0));
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    list_.PrimReserve(6, 4);
    list_.PrimQuadUV(from + side, to + side, to - side, from - side, white, white, white, white,
                     shade::with_alpha(color, 150));
    return;
  }
  const bool level = !curve.bridge && way.y == 0 && way.x > 0 && curve.points[1].y == curve.points[0].y;
  const int pieces = level ? 1
                     : curve.bridge
                         ? 30
                         : std::clamp(static_cast<int>((std::abs(way.x) + std::abs(way.y)) / 9), details_ ? 14 : 6, 40);
  const ImVec2 centre{0.5F, 0.5F};
  for (int i = 0; i <= pieces; ++i) list_.PathLineTo(at(curve.at(1.0 * i / pieces)) + (details_ ? ImVec2() : centre));
  list_.PathStroke(color, std::max(1.F, std::round(length_of(width))));
}

void DiagramPainter::arrowhead(const Curve& curve, ImU32 color) {
  const Vec2 tip = curve.points[3];
  const Vec2 way = (tip - curve.points[2]) / std::max(length(tip - curve.points[2]), 1e-6);
  const Vec2 side{-way.y * 6, way.x * 6};
  list_.AddTriangleFilled(at(tip + way * 2), at(tip - way * 11 + side), at(tip - way * 11 - side), color);
}

void DiagramPainter::name(std::string_view prefix, const Card& card, std::string_view port, const Box& box) const {
  if (!kit().landmarks || !details_) return;
  std::string whole_name(prefix);
  whole_name += card.form == Card::Form::node && !card.caption.empty() ? card.caption : card.title;
  if (!port.empty()) whole_name.append("/").append(port);
  name_area(whole_name, at(box.min), at(box.max));
}

void DiagramPainter::paint_grid() {
  const ImVec2 min = im(camera_.area.min);
  const ImVec2 max = im(camera_.area.max);
  list_.AddRectFilled(min, max, IM_COL32(22, 23, 29, 255));
  double pitch = metrics::grid;
  while (pitch * camera_.zoom < 9) pitch *= 8;
  const Box seen = camera_.seen();
  const auto color = [](std::int64_t line) { return IM_COL32(255, 255, 255, line % 8 == 0 ? 13 : 5); };
  for (auto line = std::llround(seen.min.x / pitch); static_cast<double>(line) * pitch < seen.max.x; ++line) {
    const float x = whole({static_cast<double>(line) * pitch, 0}).x;
    list_.AddRectFilled({x, min.y}, {x + 1, max.y}, color(line));
  }
  for (auto line = std::llround(seen.min.y / pitch); static_cast<double>(line) * pitch < seen.max.y; ++line) {
    const float y = whole({0, static_cast<double>(line) * pitch}).y;
    list_.AddRectFilled({min.x, y}, {max.x, y + 1}, color(line));
  }
}

void DiagramPainter::paint_pulse(const Wire& wire, const Curve& curve, const Liveness& live) {
  const Card& from = diagram_.cards()[wire.from.card];
  std::optional<std::uint64_t> when;
  if (wire.transition != nullptr) {
    const bool taken = live.state && live.state->previous && live.state->state == diagram_.cards()[wire.to.card].id() &&
                       (wire.from_any || live.state->previous == from.id());
    if (taken) when = live.state->entered_at;
  } else if (const auto found = live.watched->pulses.find({from.id(), diagram_.port(wire.from).key});
             found != live.watched->pulses.end()) {
    when = found->second;
  }
  const double strength = when ? 1 - static_cast<double>(live.step - std::min(*when, live.step)) / pulse_steps : 0;
  if (strength <= 0) return;
  const auto faded = [&](double most) {
    return shade::with_alpha(shade::warning, static_cast<unsigned>(most * strength));
  };
  stroke(curve, faded(70), 9);
  stroke(curve, faded(255), 3);
  const double beads = std::clamp(std::round(length(curve.points[3] - curve.points[0]) / 44), 1.0, 24.0);
  const double phase = static_cast<double>(live.step % 24) / 24;
  for (int i = 0; i < static_cast<int>(beads); ++i) {
    list_.AddCircleFilled(at(curve.at((i + phase) / beads)), length_of(4.5),
                          IM_COL32(255, 232, 170, static_cast<unsigned>(255 * strength)));
  }
  name("pulse:", from, {}, Box{curve.at(0.5), curve.at(0.5)}.grown(4));
}

void DiagramPainter::paint_label(const Wire& wire, bool chosen) {
  const Box box = diagram_.label_box(wire);
  if (!details_ || !box.overlaps(seen_)) return;
  plate(box.grown(1), chosen ? shade::accent : shade::line, 11);
  plate(box, shade::raised, 10);
  text({box.min.x + 8, box.center().y}, wire.label, chosen ? shade::text : shade::muted);
  if (!kit().landmarks) return;
  name_area(fmt::format("transition:{}/{}", wire.from_any ? "any" : diagram_.cards()[wire.from.card].title,
                        diagram_.cards()[wire.to.card].title),
            at(box.min), at(box.max));
}

void DiagramPainter::paint_wires(const Emphasis& emphasis, const Liveness& live) {
  const std::vector<Wire>& wires = diagram_.wires();
  const auto chosen = [&](const Wire& wire) {
    return &wire == emphasis.chosen || (wire.transition != nullptr && emphasis.selection.contains(wire.transition->id));
  };
  const Hit& hover = emphasis.hover;
  for (const Wire& wire : wires) {
    // A curve reaches at most this far beyond the two cards that it joins.
    Box reach = diagram_.cards()[wire.from.card].box;
    reach.add(diagram_.cards()[wire.to.card].box);
    if (&wire == emphasis.lifted || !reach.grown(200).overlaps(seen_)) continue;
    const Curve curve = diagram_.curve(wire);
    if (!curve.bounds().overlaps(seen_)) continue;
    const bool hovered = (hover.part == Hit::Part::wire && &wire == &wires[hover.index]) ||
                         (hover.part == Hit::Part::pin && (hover.socket == wire.from || hover.socket == wire.to));
    const double width = (wire.flow && wire.transition == nullptr ? 3 : 2) + (hovered ? 1.5 : 0);
    if (chosen(wire)) stroke(curve, shade::with_alpha(shade::accent, 170), width + 6);
    // A value that comes from afar crosses much, so it is faint until one of its nodes is picked out.
    const auto picked = [&](Socket end) {
      return (hover.on_card() && hover.socket.card == end.card) || emphasis.selected[end.card];
    };
    const bool faint = !wire.flow && !far_ && length(curve.points[3] - curve.points[0]) > long_wire &&
                       !picked(wire.from) && !picked(wire.to);
    const ImU32 color = shade::with_alpha(shade::of(wire.color), hovered ? 255 : faint ? 90 : 215);
    stroke(curve, color, width);
    if (wire.transition != nullptr && !far_) arrowhead(curve, shade::of(wire.color));
    if (live.watched != nullptr && wire.flow && !far_) paint_pulse(wire, curve, live);
    if (details_ && kit().landmarks && wire.transition == nullptr) {
      name("wire:", diagram_.cards()[wire.to.card], diagram_.port(wire.to).word(), {curve.at(0.5), curve.at(0.5)});
    }
  }
  if (!diagram_.is_machine()) return;
  for (const Wire& wire : wires) paint_label(wire, chosen(wire));
}

void DiagramPainter::paint(const Emphasis& emphasis, const Liveness& live) {
  paint_grid();
  const std::vector<Card>& cards = diagram_.cards();
  const auto finish = [&](const Card& card) {
    if (emphasis.selected[static_cast<std::size_t>(&card - cards.data())]) outline(card, shade::accent);
    if (details_ && !card.problems.empty()) paint_badge(card);
    if (details_) name("node:", card, {}, card.heading());
  };
  std::uint32_t i = 0;
  for (; i < cards.size() && cards[i].resizable(); ++i) {
    if (!cards[i].box.overlaps(seen_)) continue;
    cards[i].form == Card::Form::group ? paint_group(cards[i]) : paint_note(cards[i]);
    finish(cards[i]);
  }
  paint_wires(emphasis, live);
  const std::uint32_t first_node = i;
  for (; i < cards.size(); ++i) {
    if (!cards[i].box.overlaps(seen_)) continue;
    if (cards[i].form == Card::Form::state) {
      paint_state(cards[i], emphasis.hover.part == Hit::Part::pin && emphasis.hover.socket.card == i, live);
      if (emphasis.target && emphasis.target->card == i) outline(cards[i], shade::text);
    } else {
      paint_node(i, emphasis, live);
    }
    finish(cards[i]);
  }
  if (live.halt != nullptr) paint_halt(*live.halt);
  if (live.watched == nullptr || !details_ || diagram_.is_machine()) return;
  for (i = first_node; i < cards.size(); ++i) {
    const bool picked = emphasis.selected[i] || (emphasis.hover.on_card() && emphasis.hover.socket.card == i);
    if (cards[i].box.overlaps(seen_)) paint_values(i, *live.watched, picked);
  }
}

void DiagramPainter::outline(const Card& card, ImU32 color, int level) {
  if (!card.box.overlaps(seen_)) return;
  if (far_ && !card.resizable()) return plate(card.box, shade::with_alpha(color, 170), 0);
  const float out = px(2) + px(3) * static_cast<float>(level);
  const float rounding = details_ ? length_of(card.rounding()) + out : 0;
  list_.AddRect(whole(card.box.min) - ImVec2(out, out), whole(card.box.max) + ImVec2(out, out), color, rounding, px(2));
}

void DiagramPainter::loose_wire(Socket from, Vec2 to, ImU32 color) {
  const Vec2 start = diagram_.anchor(from);
  if (diagram_.is_machine()) {
    const Curve line = Curve::straight(start, to);
    stroke(line, color != 0 ? color : shade::text, 2);
    return arrowhead(line, color != 0 ? color : shade::text);
  }
  if (color == 0) color = shade::of(diagram_.pin(from).color);
  stroke(from.output ? Curve::between(start, to) : Curve::between(to, start), color,
         diagram_.port(from).is_flow() ? 3 : 2);
  list_.AddCircleFilled(at(to), length_of(4), color);
}

}  // namespace troupe::editor
