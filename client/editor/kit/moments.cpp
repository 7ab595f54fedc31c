#include "client/editor/kit/moments.hpp"

#include <fmt/chrono.h>

#include "client/editor/kit/theme.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

std::string relative_time(Moment moment, Moment now) {
  using namespace std::chrono;
  const seconds apart = abs(now - moment);
  // Also a little ahead, since two computers' clocks never quite agree.
  if (apart < 1min) return "just now";
  const std::string span = round<minutes>(apart) < 1h ? fmt::format("{} min", round<minutes>(apart).count())
                           : round<hours>(apart) < 24h
                               ? fmt::format("{} h", round<hours>(apart).count())
                               : counted(static_cast<std::size_t>(round<days>(apart).count()), "day");
  return moment < now ? span + " ago" : "in " + span;
}

std::string relative_time(std::string_view utc) {
  const auto moment = parse_utc(utc);
  if (!moment) return {};
  redraw_in(60);
  return relative_time(*moment, utc_now());
}

std::string local_time(std::string_view utc) {
  const auto moment = parse_utc(utc);
  const std::time_t seconds = moment ? moment->time_since_epoch().count() : 0;
  const std::tm* local = moment ? std::localtime(&seconds) : nullptr;
  return local != nullptr ? fmt::format("{} {:%b %Y, %H:%M:%S}", local->tm_mday, *local) : "";
}

}  // namespace troupe::editor
