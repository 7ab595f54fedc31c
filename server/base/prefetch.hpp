// After a beat's rest little is left in the processor's caches. Memory that is asked for ahead arrives all together,
// instead of being waited for line by line.
#pragma once

#include <cstddef>

namespace troupe::server {

/// Only a hint: it reads nothing, so the memory need not be this thread's.
inline void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t line = 64;
  if (start == nullptr) return;
  for (std::size_t at = 0; at < bytes; at += line) __builtin_prefetch(static_cast<const char*>(start) + at, 1);
}

}  // namespace troupe::server
