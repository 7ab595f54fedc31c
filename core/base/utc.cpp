#include "core/base/utc.hpp"

#include <fmt/chrono.h>

#include <sstream>

namespace troupe {

Moment utc_now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

std::string utc_text(Moment moment) { return fmt::format("{:%FT%TZ}", moment); }

std::optional<Moment> parse_utc(std::string_view text) {
  constexpr std::size_t seconds_end = 19;
  if (text.size() <= seconds_end) return std::nullopt;
  std::string_view zone = text.substr(seconds_end);
  if (zone.starts_with('.')) zone.remove_prefix(std::min(zone.find_first_not_of("0123456789", 1), zone.size()));
  std::istringstream in(fmt::format("{}{}", text.substr(0, seconds_end), zone == "Z" ? "+00:00" : zone));
  Moment moment;
  std::chrono::from_stream(in, "%FT%T%Ez", moment);
  return in && in.peek() == std::istringstream::traits_type::eof() ? std::optional(moment) : std::nullopt;
}

}  // namespace troupe
