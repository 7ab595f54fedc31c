// Areas, numbers and times, as they are typed on the command line.
#pragma once

#include <cstdint>

#include "core/base/geometry.hpp"
#include "core/base/utc.hpp"

namespace troupe::cli {

/// "X,Y,W,H", with a positive size.
std::optional<Box> parse_area(std::string text);
/// A whole number above zero.
std::optional<std::int64_t> parse_count(std::string_view text);
/// Such as "90s", "10m", "12h", "7d" or "2w", up to 100 years.
std::optional<std::chrono::seconds> parse_duration(std::string_view text);
/// A time in RFC 3339, or a duration before now.
std::optional<Moment> parse_since(std::string_view text);

}  // namespace troupe::cli
