#include "server/sync/pace.hpp"

#include <utility>

namespace troupe::server {

std::optional<unsigned> Tally::roll(Time now, Duration beat) {
  const Duration span = 16 * beat;
  if (now - start_ < span) return std::nullopt;
  last_ = now - start_ < 2 * span ? count_ : 0;
  start_ = now;
  return std::exchange(count_, 0);
}

}  // namespace troupe::server
