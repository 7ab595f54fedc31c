#include "core/schema/property.hpp"

#include <algorithm>

#include "core/base/bytes.hpp"

namespace troupe {
namespace {
std::optional<Text> as_text(const Json* value) {
  if (value == nullptr || !value->is_string()) return std::nullopt;
  return value->get_string();
}
}  // namespace

bool read(const Json* stored, const Property<bool>& property) {
  return stored != nullptr && stored->is_bool() ? stored->get_bool() : property.initial;
}

double read(const Json* stored, const Property<double>& property) {
  const auto value = as_number(stored);
  return value && property.range.contains(*value) ? *value : property.initial;
}

Vec2 read(const Json* stored, const Property<Vec2>& property) {
  const auto value = as_vec2(stored);
  return value && property.range.contains(value->x) && property.range.contains(value->y) ? *value : property.initial;
}

Color read(const Json* stored, const Property<Color>& property) {
  return as_text(stored).and_then(Color::parse).value_or(property.initial);
}

Text read(const Json* stored, const Property<Text>& property) {
  const auto value = as_text(stored);
  if (!value || (!property.choices.empty() && !std::ranges::contains(property.choices, *value))) {
    return property.initial;
  }
  return *value;
}

RecordId read(const Json* stored, const Property<Reference>&) { return RecordId(as_text(stored).value_or("")); }

Text read(const Json* stored, const Property<FileHash>&) {
  const Text hash = as_text(stored).value_or("");
  return is_sha256(hash) ? hash : Text();
}

std::vector<Vec2> read(const Json* stored, const Property<Points>& property) {
  std::vector<Vec2> points;
  if (stored == nullptr || !stored->is_array()) return points;
  for (const Json& item : stored->get_array()) {
    const auto point = as_vec2(&item);
    if (!point || !property.range.contains(point->x) || !property.range.contains(point->y)) return {};
    points.push_back(*point);
  }
  return points;
}

const Json& read(const Json* stored, const Property<Data>& property) {
  static const Json none = JsonArray();
  return stored != nullptr && property.initial.accepts(*stored) ? *stored : none;
}

Json to_json(Vec2 value) { return JsonArray{value.x, value.y}; }

std::optional<Vec2> as_vec2(const Json* value) {
  const JsonArray* pair = value != nullptr ? value->if_array() : nullptr;
  if (pair == nullptr || pair->size() != 2) return std::nullopt;
  const auto x = as_number(&pair->front());
  const auto y = as_number(&pair->back());
  if (!x || !y) return std::nullopt;
  return Vec2{*x, *y};
}

}  // namespace troupe
