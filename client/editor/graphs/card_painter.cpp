// How nodes, states, groups and notes look.
#include <imgui_internal.h>

#include "client/editor/graphs/painter.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using Mark = Pin::Mark;
using Part = Hit::Part;

constexpr ImU32 body_color = IM_COL32(38, 41, 51, 255);
constexpr ImU32 sign_color = IM_COL32(42, 66, 58, 255);
constexpr ImU32 well_color = IM_COL32(20, 21, 27, 255);
constexpr ImU32 shadow_color = IM_COL32(0, 0, 0, 70);
constexpr double glow_steps = 30;

Box shifted(const Box& box, Vec2 by) { return {box.min + by, box.max + by}; }

}  // namespace

void DiagramPainter::paint_grip(const Card& card) {
  if (!details_) return;
  const Vec2 corner = card.box.max - Vec2{4, 4};
  for (const double reach : {4.0, 8.0}) {
    list_.AddLine(at(corner - Vec2{reach, 0}), at(corner - Vec2{0, reach}),
                  shade::with_alpha(shade::of(card.color), 190));
  }
  name("grip:", card, {}, {card.box.max - Vec2{metrics::grip, metrics::grip}, card.box.max});
}

void DiagramPainter::paint_group(const Card& card) {
  const ImU32 color = shade::of(card.color);
  plate(card.box, shade::with_alpha(color, 30), 8);
  plate(card.handle(), shade::with_alpha(color, 110), 8, ImDrawFlags_RoundCornersTop);
  list_.AddRect(whole(card.box.min), whole(card.box.max), shade::with_alpha(color, 130), details_ ? length_of(8) : 0);
  // From far out, the titles of groups are what one finds the way by.
  const double size = std::max(18.0, 14 / camera_.zoom);
  const double middle = size > metrics::header - 4 ? -size * 0.6 : metrics::header / 2;
  list_.PushClipRect(at(card.box.min - Vec2{0, size * 2}), at(card.box.max), true);
  text(card.box.min + Vec2{10, middle}, card.title, shade::text, size, true);
  list_.PopClipRect();
  paint_grip(card);
}

void DiagramPainter::paint_note(const Card& card) {
  plate(card.box, IM_COL32(62, 56, 38, 255), 6);
  plate({card.box.min, {card.box.min.x + 4, card.box.max.y}}, shade::of(card.color), 3, ImDrawFlags_RoundCornersLeft);
  if (far_) return;
  const std::string_view words = card.caption.empty() ? "Double-click to write" : std::string_view(card.caption);
  const ImVec2 min = whole(card.box.min + Vec2{14, 8});
  const ImVec2 max = whole(card.box.max - Vec2{8, 4});
  const ImVec4 clip{min.x, min.y, max.x, max.y};
  list_.AddText(nullptr, length_of(metrics::title_size), min,
                card.caption.empty() ? shade::faint : IM_COL32(244, 232, 200, 255), words.begin(), words.end(),
                std::max(max.x - min.x, 8.F), &clip);
  paint_grip(card);
}

void DiagramPainter::paint_state(const Card& card, bool handle, const Liveness& live) {
  const bool current = live.state && live.state->state == card.id();
  if (current) {
    plate(card.box.grown(9), shade::with_alpha(shade::warning, 50), 20);
    plate(card.box.grown(3), shade::warning, 15);
    name("current:", card, {}, card.box);
  } else {
    plate(shifted(card.box.grown(2), {0, 3}), shadow_color, 14);
  }
  plate(card.box, shade::of(card.color), 12);
  if (far_) return;
  text(card.box.min + Vec2{14, 19}, card.title, IM_COL32_WHITE, metrics::title_size + 1, true);
  if (!details_) return;
  text(card.box.min + Vec2{14, 39}, card.caption, IM_COL32(255, 255, 255, 190));
  const Vec2 rim = diagram_.anchor({*diagram_.find(card.id()), 0, true});
  list_.AddCircleFilled(at(rim), length_of(10), handle ? IM_COL32(255, 255, 255, 90) : IM_COL32(0, 0, 0, 60));
  text(rim - Vec2{6.5, 0}, icon::arrow_right, IM_COL32_WHITE);
  name("out:", card, {}, Box{rim, rim}.grown(8));
}

void DiagramPainter::paint_mark(const Pin& pin, Vec2 center, ImU32 color) {
  const float line = std::max(1.F, length_of(1.5));
  if (pin.mark == Mark::flow) {
    for (const Vec2 corner : {Vec2{-5, -6}, Vec2{0, -6}, Vec2{6, 0}, Vec2{0, 6}, Vec2{-5, 6}})
      list_.PathLineTo(at(center + corner));
    pin.linked ? list_.PathFillConvex(color) : list_.PathStroke(color, line, ImDrawFlags_Closed);
  } else if (pin.mark == Mark::list) {
    for (const Vec2 corner : {Vec2{-5, -5}, Vec2{1, -5}, Vec2{-5, 1}, Vec2{1, 1}}) {
      const ImVec2 min = whole(center + corner);
      list_.AddRectFilled(min, min + ImVec2(1, 1) * std::round(length_of(4)),
                          pin.linked ? color : ImGui::GetColorU32(color, 0.6F));
    }
  } else if (pin.mark == Mark::value) {
    pin.linked ? list_.AddCircleFilled(at(center), length_of(5), color, 12)
               : list_.AddCircle(at(center), length_of(4.8), color, 12, line);
  }
}

void DiagramPainter::paint_constant(const Card& card, const Pin& pin, std::optional<std::size_t> hovered) {
  const ImU32 ink = pin.initial ? shade::muted : shade::text;
  for (std::size_t part = 0; part < (pin.entry == Entry::vector ? 2U : 1U); ++part) {
    const Box box = shifted(pin.part(part), card.box.min);
    if (hovered == part) plate(box.grown(1), shade::faint, 5);
    if (pin.entry == Entry::color) {
      plate(box, shade::of(pin.swatch), 4);
    } else if (pin.entry == Entry::flag) {
      plate(box, pin.text[0].empty() ? well_color : shade::primary, 4);
      if (!pin.text[0].empty()) text({box.min.x + 3, box.center().y}, icon::check, IM_COL32_WHITE);
    } else {
      plate(box, well_color, 4);
      text({box.min.x + 6, box.center().y}, pin.text.at(part), ink);
    }
    if (pin.entry == Entry::choice) text({box.max.x - 15, box.center().y}, icon::chevron_down, shade::faint, 13);
  }
}

void DiagramPainter::paint_port(Socket socket, const Emphasis& emphasis) {
  const Card& card = diagram_.cards()[socket.card];
  const Pin& pin = diagram_.pin(socket);
  if (pin.mark == Mark::hidden) return;
  const graphs::Port& port = diagram_.port(socket);
  const Vec2 center = diagram_.anchor(socket);
  bool dimmed = false;
  if (const auto& loose = emphasis.loose; loose && *loose != socket) {
    const graphs::Type& other = diagram_.port(*loose).type;
    dimmed = loose->output == socket.output || loose->card == socket.card || port.setting ||
             !(socket.output ? graphs::fits(port.type, other) : graphs::fits(other, port.type));
  }
  const ImU32 color = shade::with_alpha(shade::of(pin.color), dimmed ? 60 : 255);
  const bool here = emphasis.hover.socket == socket;
  if (emphasis.loose ? emphasis.target == socket : here && emphasis.hover.part == Part::pin)
    list_.AddCircleFilled(at(center), length_of(10), shade::with_alpha(color, 70));
  if (pin.linked) {
    const double edge = socket.output ? card.box.max.x : card.box.min.x;
    const double half = pin.mark == Mark::flow ? 1.5 : 1;
    plate({{std::min(edge, center.x), center.y - half}, {std::max(edge, center.x), center.y + half}}, color, 0);
  }
  paint_mark(pin, center, color);
  const double left =
      socket.output ? card.box.max.x - metrics::label_inset - pin.label_width : card.box.min.x + metrics::label_inset;
  text({left, center.y}, pin.label, dimmed ? shade::faint : IM_COL32(208, 212, 222, 255));
  if (pin.takes_wires()) name(socket.output ? "out:" : "in:", card, port.word(), Box{center, center}.grown(6));
  if (pin.entry == Entry::none) return;
  const bool hovered = here && emphasis.hover.part == Part::constant && !emphasis.loose;
  paint_constant(card, pin, hovered ? std::optional(emphasis.hover.index) : std::nullopt);
  name("value:", card, port.word(), shifted(pin.part(0), card.box.min));
}

void DiagramPainter::paint_body(const Card& card) {
  const ImU32 color = shade::of(card.color);
  const Box heading = card.heading();
  const double middle = heading.center().y;
  if (card.look == graphs::Look::sign) {
    plate(card.box, sign_color, card.rounding());
    const bool word = card.legend[0] >= 'a' && card.legend[0] <= 'z';
    const double size = word ? metrics::title_size : 24;
    const double width = measure_text(card.legend, true) * size / metrics::title_size;
    return text({heading.center().x - width / 2, middle}, card.legend, IM_COL32_WHITE, size, true);
  }
  const bool chip = card.look == graphs::Look::chip;
  if (!chip) plate(card.box, body_color, card.rounding());
  const int first_vertex = list_.VtxBuffer.Size;
  plate(chip ? card.box : heading, color, card.rounding(), chip ? 0 : ImDrawFlags_RoundCornersTop);
  const std::string& title = chip ? card.legend : card.title;
  if (!details_) return text({heading.min.x + 8, middle}, title, IM_COL32_WHITE, 19, true);
  ImGui::ShadeVertsLinearColorGradientKeepAlpha(
      &list_, first_vertex, list_.VtxBuffer.Size, at(card.box.min),
      at({card.box.max.x + card.box.size().x * (chip ? 0 : 0.9), card.box.min.y}), color, body_color);
  text({heading.min.x + 9, middle}, card.glyph, IM_COL32(255, 255, 255, 215), metrics::title_size);
  text({heading.min.x + 30, middle}, title, IM_COL32_WHITE, metrics::title_size, true);
}

void DiagramPainter::paint_node(std::uint32_t index, const Emphasis& emphasis, const Liveness& live) {
  const Card& card = diagram_.cards()[index];
  const bool troubled = !card.problems.empty();
  if (far_) {
    const ImU32 body = card.look == graphs::Look::card ? IM_COL32(56, 60, 74, 255) : shade::of(card.color);
    plate(card.box, troubled ? shade::danger : body, 0);
    if (card.look == graphs::Look::card) plate(card.heading(), shade::of(card.color), 0);
    return;
  }
  const double rounding = card.rounding();
  // Calculations run whenever what reads them does, so their glow would say nothing.
  if (live.watched != nullptr && card.nature != Nature::pure && card.look == graphs::Look::card) {
    const auto ran = live.watched->nodes.find(card.id());
    const double age = ran != live.watched->nodes.end() ? static_cast<double>(live.step - ran->second) : glow_steps;
    const auto alpha = static_cast<unsigned>(150 * std::max(0.0, 1 - age / glow_steps));
    plate(card.box.grown(4), shade::with_alpha(shade::warning, alpha), rounding + 4);
  }
  if (details_) plate(shifted(card.box.grown(2), {0, 3}), shadow_color, rounding + 2);
  if (details_ || troubled)
    plate(card.box.grown((troubled ? 2 : 1) / std::min(camera_.zoom, 1.0)), troubled ? shade::error : shade::line,
          rounding + 1);
  paint_body(card);
  if (!details_) return;
  text(card.box.min + Vec2{4, -12}, card.caption, shade::muted);
  for (std::uint32_t i = 0; i < card.inputs.size(); ++i) paint_port({index, i, false}, emphasis);
  for (std::uint32_t i = 0; i < card.outputs.size(); ++i) paint_port({index, i, true}, emphasis);
}

void DiagramPainter::paint_badge(const Card& card) {
  list_.AddCircleFilled(at(card.badge().center()), length_of(10), shade::error);
  text(card.badge().center() - Vec2{2.2, 0}, "!", shade::window, 18, true);
  name("trouble:", card, {}, card.badge());
}

void DiagramPainter::paint_halt(const runtime::LogLine& halt) {
  const auto index = diagram_.find(halt.node);
  if (!index) return;
  const Card& card = diagram_.cards()[*index];
  outline(card, shade::error, 1);
  const std::string words = printable(halt.text, 400);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), words.c_str() + words.size(), false, px(320)) + px(20, 14);
  const ImVec2 corner = whole({card.box.min.x, card.box.max.y}) + px(-5, 14);
  list_.AddRectFilled(corner, corner + size, shade::danger, px(6));
  list_.AddTriangleFilled(corner + px(14, 0), corner + px(21, -7), corner + px(28, 0), shade::danger);
  list_.AddText(nullptr, 0, corner + px(10, 7), IM_COL32_WHITE, words.c_str(), nullptr, px(320));
  name("halted:", card, {}, card.box);
}

void DiagramPainter::paint_values(std::uint32_t index, const runtime::Watched& watched, bool all) {
  constexpr double size = 14;
  const Card& card = diagram_.cards()[index];
  const graphs::Node& node = diagram_.node(index);
  for (auto entry = watched.values.lower_bound({card.id(), ""});
       entry != watched.values.end() && entry->first.first == card.id(); ++entry) {
    const auto port = node.output(entry->first.second);
    if (!port || !(all || card.outputs[*port].linked)) continue;
    const Pin& pin = card.outputs[*port];
    const graphs::Sort sort = node.outputs[*port].type.sort;
    const bool numeric = sort != graphs::Sort::text && sort != graphs::Sort::asset && sort != graphs::Sort::object;
    const std::string value = printable(numeric ? with_few_digits(entry->second) : entry->second, all ? 60 : 18);
    const double width = measure_text(value, false) * size / metrics::text_size + 10;
    // Over a chip or a sign there is room, and beside it the next node.
    const Vec2 left = card.look == graphs::Look::card ? Vec2{card.box.max.x + 4, card.box.min.y + pin.y}
                                                      : Vec2{card.box.max.x - width, card.box.min.y - 5};
    const Box box{left - Vec2{0, 8}, left + Vec2{width, 8}};
    plate(box.grown(1), shade::of(pin.color), 7);
    plate(box, well_color, 6);
    text(left + Vec2{5, 0}, value, shade::of(pin.color), size);
    name("live:", card, fmt::format("{}={}", node.outputs[*port].word(), value), box);
  }
}

}  // namespace troupe::editor
