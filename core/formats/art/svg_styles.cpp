#include "core/formats/art/svg_styles.hpp"

#include <plutovg/plutovg.h>

#include <charconv>
#include <ranges>

#include "core/base/text.hpp"

namespace troupe::svg {
namespace {

using Text = std::string_view;

constexpr double farthest = 1e9;
constexpr auto handed_down =
    std::to_array<Text>({"fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width",
                         "stroke-linecap", "stroke-linejoin", "stroke-dasharray", "color", "visibility", "marker",
                         "marker-start", "marker-mid", "marker-end"});
constexpr auto not_handed_down = std::to_array<Text>(
    {"opacity", "display", "stop-color", "stop-opacity", "clip-path", "mask", "filter", "mix-blend-mode"});

auto pieces(Text text, char between) {
  return text | std::views::split(between) | std::views::transform([](auto piece) { return trimmed(Text(piece)); });
}

/// Takes it from the front of `text`.
std::optional<double> take_number(Text& text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !(std::abs(number) < farthest)) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

}  // namespace

Text tag_of(Element element) {
  const Text name = element.name();
  return name.starts_with("svg:") ? name.substr(4) : name;
}

std::optional<double> length_of(Text text, double whole) {
  text = trimmed(text);
  const auto number = take_number(text);
  const auto units = std::to_array<std::pair<Text, double>>({{"", 1},
                                                             {"px", 1},
                                                             {"pt", 96.0 / 72},
                                                             {"pc", 16},
                                                             {"in", 96},
                                                             {"cm", 96 / 2.54},
                                                             {"mm", 96 / 25.4},
                                                             {"em", 16},
                                                             {"%", whole / 100}});
  const auto* unit = std::ranges::find(units, text, &std::pair<Text, double>::first);
  return number && unit != units.end() ? std::optional(*number * unit->second) : std::nullopt;
}

std::vector<double> numbers_of(Text text) {
  std::vector<double> numbers;
  while (true) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n,")));
    const auto number = take_number(text);
    if (!number) return numbers;
    numbers.push_back(*number);
  }
}

std::optional<Color> color_of(Text text) {
  constexpr std::size_t longest = 64;
  plutovg_color_t color{};
  if (text.empty() || text.size() > longest ||
      plutovg_color_parse(&color, text.data(), static_cast<int>(text.size())) == 0)
    return std::nullopt;
  const auto channel = [](float share) {
    return static_cast<std::uint8_t>(share > 0 ? std::lround(255 * std::min(share, 1.0F)) : 0);
  };
  return Color{channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

std::optional<Transform> transform_of(Text text) {
  text = trimmed(text);
  if (text.empty() || text == "none") return Transform();
  plutovg_matrix_t read{};
  if (!plutovg_matrix_parse(&read, text.data(), static_cast<int>(text.size()))) return std::nullopt;
  const Transform transform{{read.a, read.b}, {read.c, read.d}, {read.e, read.f}};
  return length(transform.x) + length(transform.y) + length(transform.origin) < farthest ? std::optional(transform)
                                                                                         : std::nullopt;
}

Text Style::operator[](Text property) const {
  const auto found = values_.find(property);
  return found != values_.end() ? found->second : Text();
}

double Style::share(Text property) const { return std::clamp(length_of((*this)[property], 1).value_or(1), 0.0, 1.0); }

void Style::set(Text property, Text value) {
  value = trimmed(value.substr(0, value.find("!important")));
  if (value.empty() || value == "inherit") return;
  if (std::ranges::contains(handed_down, property) || std::ranges::contains(not_handed_down, property))
    values_[property] = value;
}

void Style::declare(Text declarations) {
  for (const Text one : pieces(declarations, ';')) {
    if (const std::size_t colon = one.find(':'); colon != Text::npos)
      set(trimmed(one.substr(0, colon)), one.substr(colon + 1));
  }
}

void Style::overlay(const Style& other) {
  for (const auto& [property, value] : other.values_) values_[property] = value;
}

Style Style::inherited() const {
  Style child = *this;
  for (const Text property : not_handed_down) child.values_.erase(property);
  return child;
}

bool Index::for_each(Element& element) {
  if (const Text id = element.attribute("id").value(); !id.empty()) ids_.try_emplace(id, element);
  if (tag_of(element) != "style") return true;
  for (const Element part : element.children()) read_rules(part.value());
  return true;
}

void Index::read_rules(Text sheet) {
  for (const Text rule : pieces(sheet, '}')) {
    const std::size_t brace = rule.find('{');
    if (brace == Text::npos) continue;
    Style style;
    style.declare(rule.substr(brace + 1));
    Text selectors = rule.substr(0, brace);
    if (const std::size_t comment = selectors.rfind("*/"); comment != Text::npos) selectors.remove_prefix(comment + 2);
    for (const Text selector : pieces(selectors, ',')) {
      other_rules_ = other_rules_ || selector.starts_with('@') || selector.find_first_of(" .#>[:+~", 1) != Text::npos;
      rules_[std::string(selector)].overlay(style);
    }
  }
}

Element Index::find(Text reference) const {
  if (reference.starts_with("url(")) reference = trimmed(reference.substr(4, reference.find(')') - 4));
  if (reference.size() > 2 && (reference.front() == '"' || reference.front() == '\''))
    reference = reference.substr(1, reference.size() - 2);
  const auto found = reference.starts_with('#') ? ids_.find(reference.substr(1)) : ids_.end();
  return found != ids_.end() ? found->second : Element();
}

Text Index::href_of(Element element) {
  return trimmed(element.attribute("href").as_string(element.attribute("xlink:href").value()));
}

Style Index::style_of(Element element, const Style& parent) const {
  Style style = parent.inherited();
  for (const pugi::xml_attribute attribute : element.attributes()) style.set(attribute.name(), attribute.value());
  const auto apply = [&](Text mark, Text name) {
    if (const auto rule = rules_.find(std::string(mark).append(name)); rule != rules_.end())
      style.overlay(rule->second);
  };
  apply("*", "");
  apply("", tag_of(element));
  for (const Text name : pieces(element.attribute("class").value(), ' ')) apply(".", name);
  apply("#", element.attribute("id").value());
  style.declare(element.attribute("style").value());
  return style;
}

}  // namespace troupe::svg
