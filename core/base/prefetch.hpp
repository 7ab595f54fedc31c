// For loops over objects that lie apart in memory, where waiting for each would take longer than the work on it.
#pragma once

#include <cstddef>

namespace troupe {

/// How many objects ahead to ask for.
inline constexpr std::size_t prefetch_distance = 12;

/// Asks for the bytes of one object from its member `first` to the start of its member `last`.
[[gnu::always_inline]] inline void prefetch(const void* first, const void* last) {
  constexpr std::ptrdiff_t cache_line = 64;
  for (const char* at = static_cast<const char*>(first); at < last; at += cache_line) __builtin_prefetch(at);
  __builtin_prefetch(last);
}

}  // namespace troupe
