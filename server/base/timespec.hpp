// A span of time as the system's timers take it.
#pragma once

#include <ctime>

#include "server/base/settings.hpp"

namespace troupe::server {

inline timespec timespec_of(Duration span) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(span);
  return {seconds.count(), std::chrono::nanoseconds(span - seconds).count()};
}

}  // namespace troupe::server
