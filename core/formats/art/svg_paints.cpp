#include "core/formats/art/svg_paints.hpp"

#include <numbers>

#include "core/art/vectors/drawing.hpp"
#include "core/base/text.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::svg {
namespace {

constexpr int longest_chain = 8;

Color faded(Color color, double opacity) {
  color.a = static_cast<std::uint8_t>(std::lround(color.a * opacity));
  return color;
}

Json handles(Vec2 from, Vec2 to) { return JsonArray{to_json(art::rounded(from)), to_json(art::rounded(to))}; }

double squash_of(double across, double along) {
  return art::rounded(std::clamp(across / std::max(along, 1e-9), 0.001, 1000.0));
}

Transform frame_of(const Box& box) { return {{box.size().x, 0}, {0, box.size().y}, box.min}; }

}  // namespace

void Paints::leave_out(std::string_view what) { builder_.warn(fmt::format("{}: Troupe leaves out {}.", file_, what)); }

Text Paints::attribute(Element element, const char* name) const {
  for (int step = 0; step < longest_chain && !element.empty(); ++step, element = index_.linked(element)) {
    if (const pugi::xml_attribute found = element.attribute(name); !found.empty()) return trimmed(found.value());
  }
  return {};
}

Element Paints::content(Element element, Text tag) const {
  for (int step = 0; step < longest_chain && !element.empty(); ++step, element = index_.linked(element)) {
    Element child = element.first_child();
    if (tag_of(child) == "title" || tag_of(child) == "desc") child = child.next_sibling();
    if (tag_of(child) == tag) return child;
  }
  return {};
}

JsonObject Paints::keys(const Style& style, const Setting& setting) {
  JsonObject values = coat_keys(style, "fill", props::fill_coat, setting);
  values[props::even_odd.key] = style["fill-rule"] == "evenodd";
  if (style["stroke"].empty() || style["stroke"] == "none") return values;
  for (const auto& [key, value] : coat_keys(style, "stroke", props::stroke_coat, setting)) values[key] = value;
  const double width = length_of(style["stroke-width"], length(setting.viewport) / std::numbers::sqrt2).value_or(1);
  values[props::line_width.key] =
      art::rounded(width * std::sqrt(std::abs(cross(setting.to_shape.x, setting.to_shape.y))));
  values[props::line_cap.key] =
      std::ranges::contains(props::caps, style["stroke-linecap"]) ? style["stroke-linecap"] : "butt";
  values[props::line_join.key] =
      std::ranges::contains(props::joins, style["stroke-linejoin"]) ? style["stroke-linejoin"] : "miter";
  return values;
}

JsonObject Paints::coat_keys(const Style& style, Text property, const props::Coat& coat, const Setting& setting) {
  Text paint = style[property];
  const double opacity = style.share(std::string(property) + "-opacity");
  if (paint.starts_with("url(")) {
    const Element server = index_.find(paint);
    if (tag_of(server).ends_with("Gradient")) return gradient_keys(server, coat, opacity, setting);
    if (tag_of(server) == "pattern") return pattern_keys(server, coat, setting);
    leave_out("paints that the file does not hold");
    paint = trimmed(paint.substr(std::min(paint.size() - 1, paint.find(')')) + 1));
    if (paint.empty()) paint = "none";
  }
  if (paint == "none") return {{coat.type.key, "none"}};
  if (paint == "currentColor") paint = style["color"];
  const auto color = color_of(paint);
  if (!color && !paint.empty()) leave_out("the colour " + in_quotes(paint));
  return {{coat.type.key, "solid"}, {coat.color.key, faded(color.value_or(Color{0, 0, 0}), opacity).text()}};
}

JsonObject Paints::gradient_keys(Element gradient, const props::Coat& coat, double opacity, const Setting& setting) {
  const auto [known, fresh] = stops_.try_emplace(gradient);
  for (Element stop = fresh ? content(gradient, "stop") : Element(); !stop.empty(); stop = stop.next_sibling()) {
    if (tag_of(stop) != "stop") continue;
    if (known->second.size() == props::most_stops) {
      leave_out(fmt::format("the stops of a gradient after its first {}", props::most_stops));
      break;
    }
    const Style style = index_.style_of(stop);
    const double least = known->second.empty() ? 0 : known->second.back().first;
    known->second.emplace_back(
        std::clamp(length_of(stop.attribute("offset").value(), 1).value_or(0), least, 1.0),
        faded(color_of(style["stop-color"]).value_or(Color{0, 0, 0}), style.share("stop-opacity")));
  }
  std::vector<art::Stop> stops;
  for (const auto& [offset, color] : known->second) stops.push_back({offset, faded(color, opacity)});
  if (stops.empty()) return {{coat.type.key, "none"}};
  if (const Text spread = attribute(gradient, "spreadMethod"); !spread.empty() && spread != "pad")
    leave_out("the repeats of gradients");

  const bool of_bounds = attribute(gradient, "gradientUnits") != "userSpaceOnUse";
  const Vec2 whole = of_bounds ? Vec2{1, 1} : setting.viewport;
  const auto point = [&](const char* x, const char* y, Vec2 otherwise) {
    return Vec2{length_of(attribute(gradient, x), whole.x).value_or(otherwise.x),
                length_of(attribute(gradient, y), whole.y).value_or(otherwise.y)};
  };
  const Transform place = setting.to_shape * (of_bounds ? frame_of(setting.bounds) : Transform()) *
                          transform_of(attribute(gradient, "gradientTransform")).value_or(Transform());
  JsonObject values{{coat.stops.key, art::stops_json(stops)}};
  if (tag_of(gradient) == "linearGradient") {
    const Vec2 from = point("x1", "y1", {});
    const Vec2 along = point("x2", "y2", {whole.x, 0}) - from;
    // Its lines of one colour may have been sheared, and a gradient of ours runs square to those.
    const Vec2 level = place.vector({-along.y, along.x});
    const Vec2 square = Vec2{level.y, -level.x} / std::max(length(level), 1e-9);
    values[coat.type.key] = "linear";
    values[coat.handles.key] =
        handles(place.point(from), place.point(from) + square * dot(place.vector(along), square));
    return values;
  }
  const Vec2 middle = point("cx", "cy", whole / 2);
  if (length(point("fx", "fy", middle) - middle) > 1e-3) leave_out("the focus of radial gradients");
  const double diagonal = length(whole) / std::numbers::sqrt2;
  const double radius = length_of(attribute(gradient, "r"), diagonal).value_or(diagonal / 2);
  // Where the circle's image has its axes.
  const double angle = std::atan2(2 * dot(place.x, place.y), dot(place.x, place.x) - dot(place.y, place.y)) / 2;
  const Vec2 axis = place.vector(Vec2{std::cos(angle), std::sin(angle)} * radius);
  values[coat.type.key] = "radial";
  values[coat.handles.key] = handles(place.point(middle), place.point(middle) + axis);
  values[coat.squash.key] =
      squash_of(length(place.vector(Vec2{-std::sin(angle), std::cos(angle)} * radius)), length(axis));
  return values;
}

JsonObject Paints::pattern_keys(Element pattern, const props::Coat& coat, const Setting& setting) {
  const Element image = content(pattern, "image");
  if (image.empty() || !image.next_sibling().empty()) {
    leave_out("patterns that are not one picture");
    return {{coat.type.key, "none"}};
  }
  const bool of_bounds = attribute(pattern, "patternUnits") != "userSpaceOnUse";
  const Vec2 whole = of_bounds ? Vec2{1, 1} : setting.viewport;
  const auto pair = [&](const char* x, const char* y) {
    return Vec2{length_of(attribute(pattern, x), whole.x).value_or(0),
                length_of(attribute(pattern, y), whole.y).value_or(0)};
  };
  return picture_keys(image, coat,
                      setting.to_shape * transform_of(attribute(pattern, "patternTransform")).value_or(Transform()) *
                          (of_bounds ? frame_of(setting.bounds) : Transform()) *
                          frame_of({pair("x", "y"), pair("x", "y") + pair("width", "height")}));
}

JsonObject Paints::picture_keys(Element image, const props::Coat& coat, const Transform& frame) {
  const auto [entry, fresh] = pictures_.try_emplace(image);
  if (const Text address = fresh ? Index::href_of(image) : "";
      address.starts_with("data:") && address.contains(";base64,")) {
    std::string digits(address.substr(address.find(',') + 1));
    std::erase_if(digits, [](char letter) { return static_cast<unsigned char>(letter) <= ' '; });
    auto texture =
        builder_.add_texture(file_.substr(0, file_.rfind('.')) + " texture", from_base64(digits).value_or(Bytes()));
    if (texture) entry->second = *std::move(texture);
  }
  const std::optional<ImportedTexture>& texture = entry->second;
  if (!texture) {
    leave_out("pictures that are not a PNG or a JPEG within the file");
    return {{coat.type.key, "none"}};
  }
  const double flip = cross(frame.x, frame.y) < 0 ? 1 : 0;
  if (flip > 0) leave_out("the mirroring of pictures");
  const Vec2 corner = frame.point({0, flip});
  return {{coat.type.key, "texture"},
          {coat.texture.key, texture->id.text()},
          {coat.handles.key, handles(corner, corner + frame.x)},
          {coat.squash.key, squash_of(length(frame.y) * texture->size.x, length(frame.x) * texture->size.y)}};
}

}  // namespace troupe::svg
