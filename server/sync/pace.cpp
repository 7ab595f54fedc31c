#include "server/sync/pace.hpp"

namespace troupe::server {

void Tally::roll(Time now, Duration beat) {
  const Duration span = 16 * beat;
  if (now - start_ < span) return;
  last_ = now - start_ < 2 * span ? count_ : 0;
  start_ = now;
  count_ = 0;
}

}  // namespace troupe::server
