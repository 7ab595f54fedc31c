#include "server/sync/allowance.hpp"

#include <algorithm>

namespace troupe::server {
namespace {

constexpr std::int64_t least_margin = 16'000;
constexpr std::int64_t most_margin = 10'000'000;

std::int64_t margin_for(std::size_t bytes, const protocol::Quota& quota) {
  return bytes <= live_edit_bytes ? std::clamp(quota.limit / 100, least_margin, most_margin) : 0;
}

}  // namespace

bool Allowance::must_measure(std::size_t bytes, bool with_operation, Time now) const {
  if (!known_) return true;
  // Long enough for a batch that waited for this measurement to start.
  if (unused_ && now - measured_at_ < std::chrono::milliseconds(100)) return false;
  // Other projects of the keeper draw on the same room, so only a part of it is taken on trust.
  const bool near = quota_ && !quota_->check(8 * static_cast<std::int64_t>(bytes), margin_for(bytes, *quota_));
  return near || ((with_operation || bytes > live_edit_bytes) && stale(now));
}

bool Allowance::due(Time now) const {
  return stale(now) && (spent_ >= trusted_ || now - measured_at_ > std::chrono::minutes(1));
}

void Allowance::measured(std::optional<Measure> measure, Time now) {
  const bool ample = measure && measure->is_ample() && measure->projects > 0;
  trusted_ = ample ? margin_for(0, measure->quota) / 2 / static_cast<std::int64_t>(measure->projects) : 0;
  quota_ = std::move(measure).transform([](Measure&& taken) { return std::move(taken.quota); });
  if (quota_) quota_->used += spent_;
  known_ = unused_ = true;
  measured_at_ = now;
}

Fit Allowance::check(std::size_t bytes) const {
  return quota_ ? quota_->check(static_cast<std::int64_t>(bytes), margin_for(bytes, *quota_)) : Fit();
}

void Allowance::spend(std::size_t bytes) {
  spent_ += static_cast<std::int64_t>(bytes);
  if (quota_) quota_->used += static_cast<std::int64_t>(bytes);
}

}  // namespace troupe::server
