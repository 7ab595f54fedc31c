#include "client/editor/graphs/cards.hpp"

#include <icons.hpp>

#include "core/base/text.hpp"
#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using graphs::Port;
using Mark = Pin::Mark;

constexpr double box_height = 19;
constexpr double widest_label = 150;
constexpr double widest_constant = 140;

std::string legend_of(const graphs::Node& node, graphs::Look look) {
  if (look == graphs::Look::chip) return node.title.substr(node.title.starts_with("Get ") ? 4 : 0);
  constexpr std::pair<std::string_view, std::string_view> signs[] = {{"*", "×"},  {"/", "÷"},  {"-", "−"}, {"==", "="},
                                                                     {"!=", "≠"}, {"<=", "≤"}, {">=", "≥"}};
  const auto* sign = std::ranges::find(signs, node.kind->symbol, [](const auto& pair) { return pair.first; });
  return std::string(sign != std::end(signs) ? sign->second : node.kind->symbol);
}

void name_pin(Pin& pin, const Port& port, const Measure& measure, bool labelled) {
  pin.mark = port.setting ? Mark::setting : port.is_flow() ? Mark::flow : port.type.list ? Mark::list : Mark::value;
  pin.color = type_color(port.type);
  pin.label = labelled ? cut_to(port.label(), widest_label, measure) : "";
  pin.label_width = pin.label.empty() ? 0 : measure(pin.label, false);
}

/// Returns the width of its box.
double show_constant(Pin& pin, const Model& model, const Port& port, const Json& stored, const Measure& measure) {
  const auto fitted = [&](std::size_t part, std::string_view text, double least) {
    pin.text.at(part) = cut_to(text, widest_constant, measure);
    return std::max(least, measure(pin.text.at(part), false) + 12);
  };
  if (pin.entry == Entry::flag) {
    pin.text[0] = stored == true ? "true" : "";
    return box_height;
  }
  if (pin.entry == Entry::color) {
    pin.swatch = graphs::value_from(model, port.type, stored).color();
    return 34;
  }
  if (pin.entry == Entry::vector) {
    const Vec2 pair = as_vec2(&stored).value_or(Vec2{});
    const double x = fitted(0, fmt::format("{:.6g}", pair.x), 32);
    return 2 * std::max(x, fitted(1, fmt::format("{:.6g}", pair.y), 32)) + 3;
  }
  return fitted(0, constant_text(model, port, stored), 36) + (pin.entry == Entry::choice ? 14 : 0);
}

/// Shifts the constants into one column, as far as each of the `rows` stays within `width`.
void line_up_constants(Card& card, std::span<const double> rows, double width) {
  double column = 0;
  for (const Pin& pin : card.inputs) column = pin.entry != Entry::none ? std::max(column, pin.box.min.x) : column;
  for (std::size_t row = 0; Pin& pin : card.inputs) {
    if (pin.mark == Mark::hidden) continue;
    const double room = width - rows[row++];
    if (pin.entry == Entry::none) continue;
    const Vec2 shift{std::min(column - pin.box.min.x, room), 0};
    pin.box = {pin.box.min + shift, pin.box.max + shift};
  }
}

}  // namespace

std::string cut_to(std::string_view text, double width, const Measure& measure, bool title) {
  std::string line = printable(text, 80);
  for (std::size_t limit = std::min<std::size_t>(80, line.size()); limit > 1 && measure(line, title) > width;) {
    limit = limit * 7 / 8;
    line = printable(text, limit);
  }
  return line;
}

Box Pin::part(std::size_t index) const {
  if (entry != Entry::vector) return box;
  const double half = (box.size().x - 3) / 2;
  return index == 0 ? Box{box.min, {box.min.x + half, box.max.y}} : Box{{box.max.x - half, box.min.y}, box.max};
}

Nature nature_of(const graphs::Node& node) {
  if (node.kind == nullptr || node.broken) return Nature::broken;
  const std::string_view name = node.kind->name;
  if (name == graphs::known::nested || name == graphs::known::inputs || name == graphs::known::outputs)
    return Nature::nested;
  if (name == graphs::known::get_variable || name == graphs::known::set_variable) return Nature::variable;
  if (node.pure() && node.kind->outputs.empty() && node.outputs.empty()) return Nature::action;
  if (node.pure()) return Nature::pure;
  if (std::ranges::none_of(node.inputs, &Port::is_flow)) return Nature::event;
  return node.kind->category == "Flow" ? Nature::flow : Nature::action;
}

Color nature_color(Nature nature) {
  constexpr std::array<Color, 7> colors{
      {{190, 66, 74}, {104, 112, 134}, {58, 108, 196}, {62, 136, 90}, {40, 134, 146}, {128, 88, 200}, {120, 84, 60}}};
  return colors.at(static_cast<std::size_t>(nature));
}

std::string_view node_glyph(Nature nature, std::string_view category) {
  if (nature == Nature::broken) return icon::circle_question_mark;
  if (nature == Nature::event) return icon::zap;
  if (nature == Nature::nested) return icon::workflow;
  constexpr std::pair<std::string_view, std::string_view> glyphs[] = {{"Flow", icon::split},
                                                                      {"Picture", icon::image},
                                                                      {"Particles", icon::sparkles},
                                                                      {"Each particle", icon::sparkle},
                                                                      {"Colours", icon::palette},
                                                                      {"Variables", icon::variable},
                                                                      {"Objects", icon::box},
                                                                      {"Input", icon::gamepad_2},
                                                                      {"Physics", icon::weight},
                                                                      {"Tiles", icon::grid_3x3},
                                                                      {"Game", icon::joystick},
                                                                      {"Media", icon::film},
                                                                      {"Logic", icon::toggle_left},
                                                                      {"Maths", icon::sigma},
                                                                      {"Vectors", icon::move_up_right},
                                                                      {"Random", icon::dices},
                                                                      {"Text", icon::type},
                                                                      {"Lists", icon::list}};
  for (const auto& [name, glyph] : glyphs) {
    if (name == category) return glyph;
  }
  return nature == Nature::pure ? icon::square_function : icon::play;
}

void lay_out_node(Card& card, const Model& model, const graphs::Node& node, const Measure& measure,
                  const JsonObject* over) {
  card.nature = nature_of(node);
  card.glyph = node_glyph(card.nature, node.kind != nullptr ? node.kind->category : "");
  card.color = nature_color(card.nature);
  card.look = graphs::look_of(node);
  card.problems = node.problems;
  const bool titled = card.look == graphs::Look::card;
  const double top = titled ? metrics::header : 0;
  const auto middle = [&](std::size_t row) { return top + 3 + metrics::row * (static_cast<double>(row) + 0.5); };
  const auto flows = [](const std::vector<Port>& ports) { return std::ranges::count_if(ports, &Port::is_flow); };

  std::vector<double> rows;
  for (std::uint32_t i = 0; i < node.inputs.size(); ++i) {
    const Port& port = node.inputs[i];
    Pin& pin = card.inputs[i];
    const std::string key = std::string(value_prefix) + port.key;
    pin = {.linked = pin.linked};
    pin.initial = !node.record->values.contains(key);
    if (graphs::is_folded(node, i)) continue;
    name_pin(pin, port, measure, titled && (!port.is_flow() || port.key != "in" || flows(node.inputs) > 1));
    pin.y = middle(rows.size());
    pin.entry = pin.linked ? Entry::none : entry_for(port);
    double right = titled ? metrics::label_inset + pin.label_width : metrics::label_inset - 6;
    if (pin.entry != Entry::none) {
      const Json* previewed = over != nullptr ? over->if_contains(key) : nullptr;
      if (previewed != nullptr) pin.initial = previewed->is_null();
      const Json& stored = previewed == nullptr ? node.constant(i) : pin.initial ? port.initial : *previewed;
      const double width = show_constant(pin, model, port, stored, measure);
      pin.box = {{right + 6, pin.y - box_height / 2}, {right + 6 + width, pin.y + box_height / 2}};
      right = pin.box.max.x;
    }
    rows.push_back(right);
  }
  rows.resize(std::max(rows.size(), node.outputs.size()));
  for (std::size_t i = 0; i < node.outputs.size(); ++i) {
    const Port& port = node.outputs[i];
    Pin& pin = card.outputs[i];
    name_pin(pin, port, measure, titled && (!port.is_flow() || port.key != "then" || flows(node.outputs) > 1));
    pin.y = middle(i);
    rows[i] += 4 + pin.label_width + metrics::label_inset;
  }

  const double height = top + metrics::row * static_cast<double>(rows.size()) + metrics::foot;
  double width = titled ? 96 : 0;
  for (const double row : rows) width = std::max(width, row + 10);
  constexpr double beside_title = 42;
  card.title =
      cut_to(node.title, titled ? std::max(width, graphs::node_size(node).x) - beside_title : 400, measure, true);
  if (titled) {
    // A long list of constants may take the room that the layout has left for it.
    width = std::max(
        {width, measure(card.title, true) + beside_title, rows.size() > 4 ? graphs::node_size(node).x - 24 : 0});
    line_up_constants(card, rows, width - 10);
  } else {
    card.legend = cut_to(legend_of(node, card.look), 400, measure, true);
    card.outputs[0].y = height / 2;
    double inputs = 0;
    for (const Pin& pin : card.inputs)
      inputs = std::max({inputs, metrics::label_inset, pin.entry != Entry::none ? pin.box.max.x + 2 : 0});
    width = metrics::label_inset +
            (card.look == graphs::Look::chip ? 32 + measure(card.legend, true) : inputs + metrics::sign);
  }
  card.box.max = card.box.min + Vec2{std::ceil(width / 4) * 4, height};
}

}  // namespace troupe::editor
