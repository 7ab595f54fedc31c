// LDtk's numbers and colours, read so that whatever comes out fits a record.
#pragma once

#include "core/base/color.hpp"
#include "core/base/geometry.hpp"
#include "core/base/json.hpp"
#include "core/schema/property.hpp"

namespace troupe::ldtk {

inline constexpr Range coordinates{-1e8, 1e8};
inline constexpr Range lengths{1, 1e5};
inline constexpr Range shares{0, 1};

/// Null where `holder` has no such key.
const Json& value_at(const Json& holder, std::string_view key);
/// Kept within `range`.
double number_in(const Json& holder, std::string_view key, Range range, double fallback);
Vec2 pair_in(const Json& holder, std::string_view x, std::string_view y, Range range, double fallback);
/// From `[x, y]`. Nothing if it is none, or lies outside `coordinates`.
std::optional<Vec2> point_at(const Json& holder, std::string_view key);
/// From "#rrggbb", or from a number of the same digits.
std::optional<Color> color_of(const Json& value);
std::string name_at(const Json& holder, std::string_view key);

/// What tells one definition, or one level, from all others in a project. -1 for none.
using Uid = std::int64_t;
Uid uid_at(const Json& holder, std::string_view key);

}  // namespace troupe::ldtk
