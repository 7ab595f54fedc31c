#include "server/sync/allowance.hpp"

#include <algorithm>

namespace troupe::server {
namespace {

/// A larger edit is an import, and gets no margin.
constexpr std::size_t live_edit_bytes = 64'000;
constexpr std::int64_t least_margin = 16'000;
constexpr std::int64_t most_margin = 10'000'000;

}  // namespace

std::int64_t Allowance::left_for(std::size_t bytes) const {
  if (!quota_) return std::numeric_limits<std::int64_t>::max();
  const std::int64_t margin = bytes <= live_edit_bytes ? std::clamp(quota_->limit / 100, least_margin, most_margin) : 0;
  return quota_->limit + margin - quota_->used;
}

bool Allowance::must_measure(std::size_t bytes, bool with_operation, Time now) const {
  if (!known_) return true;
  // Long enough for a batch that waited for this measurement to start.
  if (unused_ && now - measured_at_ < std::chrono::milliseconds(100)) return false;
  // Other projects of the keeper draw on the same room, so only a part of it is taken on trust.
  const bool near = static_cast<std::int64_t>(bytes) > left_for(bytes) / 8;
  return near || ((with_operation || bytes > live_edit_bytes) && stale(now));
}

void Allowance::measured(std::optional<protocol::Quota> quota, Time now) {
  quota_ = std::move(quota);
  if (quota_) quota_->used += spent_meanwhile_;
  known_ = unused_ = true;
  measured_at_ = now;
}

Result<> Allowance::check(std::size_t bytes) const {
  const auto wanted = static_cast<std::int64_t>(bytes);
  if (!quota_ || wanted <= left_for(bytes)) return {};
  return fail("{}", quota_->refusal("This edit", wanted));
}

void Allowance::spend(std::size_t bytes) {
  spent_meanwhile_ += static_cast<std::int64_t>(bytes);
  if (quota_) quota_->used += static_cast<std::int64_t>(bytes);
}

}  // namespace troupe::server
