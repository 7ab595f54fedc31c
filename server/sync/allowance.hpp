// How much a Room may still store under its keeper's quota, known without asking the database for every edit.
#pragma once

#include "core/base/result.hpp"
#include "protocol/keeping.hpp"
#include "server/base/settings.hpp"

namespace troupe::server {

/// A larger edit is an import: it gets no margin, and reserves its room in the database.
inline constexpr std::size_t live_edit_bytes = 64'000;

/// Whether an edit fits, and the figures if not.
using Fit = std::expected<void, protocol::Shortfall>;

/// A keeper's quota, and how many projects draw on it.
struct Measure {
  protocol::Quota quota;
  std::size_t projects = 1;

  bool is_ample() const { return quota.used < quota.limit / 2; }
};

class Allowance {
 public:
  /// Whether a batch must wait for a measurement. The size of an operation is not known until it is prepared.
  bool must_measure(std::size_t bytes, bool with_operation, Time now) const;
  bool stale(Time now) const { return now - measured_at_ > std::chrono::seconds(1); }
  /// Whether it is time to measure again, beside the work. With ample room that is once the project has spent its share
  /// of half the margin, so that all of the keeper's projects together cannot pass the margin unseen.
  bool due(Time now) const;

  void measuring() { spent_ = 0; }
  /// Nothing if the database did not answer. Edits are then let through, to wait for it like any others.
  void measured(std::optional<Measure> measure, Time now);
  void forget() { known_ = false; }
  /// A batch has been through since the last measurement.
  void used() { unused_ = false; }

  /// By the last measurement.
  bool is_keeper(std::string_view account) const { return quota_ && quota_->account == account; }

  Fit check(std::size_t bytes) const;
  void spend(std::size_t bytes);

 private:
  std::optional<protocol::Quota> quota_;
  bool known_ = false;
  bool unused_ = false;
  Time measured_at_;
  /// Since the last measurement was asked for, and how much of that needs no other.
  std::int64_t spent_ = 0;
  std::int64_t trusted_ = 0;
};

}  // namespace troupe::server
