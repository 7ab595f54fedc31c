#include "server/sync/pace.hpp"

namespace troupe::server {

void Tally::roll(Time now, Duration beat) {
  const Duration span = 16 * beat;
  if (now - start_ < span) return;
  last_ = now - start_ < 2 * span ? count_ : 0;
  start_ = now;
  count_ = 0;
}

bool Pace::begins_span(Time now, Duration beat) {
  messages_.roll(now, beat);
  return messages_.is_empty();
}

void Pace::count(unsigned messages, std::size_t clients) {
  messages_.add(messages);
  streams_ = server::streams(messages_.recent(), active_projects_, streams_);
  crowd_ = server::is_crowd(clients, crowd_);
}

}  // namespace troupe::server
