// A typed property, and how a stored value is read as one. A value of the wrong shape reads as the default.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/base/color.hpp"
#include "core/base/geometry.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe {

using Text = std::string_view;
/// The id of another record: of the given kind, or with none, of any scene, asset or object.
struct Reference {
  std::string_view kind;
};
/// The SHA-256 of a file of the project.
struct FileHash {};
/// A list of [x, y] pairs.
struct Points {};
/// Lists and objects of a shape that the property's own check knows.
struct Data {
  bool (*accepts)(const Json& value) = nullptr;
  /// As in "a list of names".
  std::string_view expectation;
};

struct Range {
  double min = -1e9;
  double max = 1e9;
  constexpr bool contains(double value) const { return value >= min && value <= max; }
};

/// Limits a property to records whose `key` holds one of `values`, as a corner radius is limited to rectangles.
struct Condition {
  std::string_view key;
  std::span<const std::string_view> values;
};

template <class T>
struct Property {
  std::string_view key;
  std::string_view label;
  T initial{};
  Range range;
  /// How far one pixel of scrubbing moves a number.
  double step = 1;
  std::span<const std::string_view> choices;
  bool multiline = false;
  /// Follows from something else, so the inspector shows it without a control.
  bool derived = false;
  /// Left out, it takes the value of the record's asset, so even its default is worth storing.
  bool from_asset = false;
  Condition only_for;
  std::string_view help;
};

// `stored` may be null. Text is a view into it.
bool read(const Json* stored, const Property<bool>& property);
double read(const Json* stored, const Property<double>& property);
Vec2 read(const Json* stored, const Property<Vec2>& property);
Color read(const Json* stored, const Property<Color>& property);
Text read(const Json* stored, const Property<Text>& property);
RecordId read(const Json* stored, const Property<Reference>& property);
Text read(const Json* stored, const Property<FileHash>& property);
std::vector<Vec2> read(const Json* stored, const Property<Points>& property);
/// An empty list by default.
const Json& read(const Json* stored, const Property<Data>& property);

Json to_json(Vec2 value);
std::optional<Vec2> as_vec2(const Json* value);

}  // namespace troupe
