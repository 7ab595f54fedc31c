// Moments as they are stored and sent, such as "2026-03-01T09:30:00Z".
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

using Moment = std::chrono::sys_seconds;

Moment utc_now();
std::string utc_text(Moment moment);
/// Reads RFC 3339, with any offset. A fraction of a second is dropped.
std::optional<Moment> parse_utc(std::string_view text);

}  // namespace troupe
