// Quotas, usage and snapshots, as the HTTP API sends them.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe::protocol {

/// "512 bytes", "1.5 MB", "1 GB".
std::string size_text(std::int64_t bytes);

struct Shortfall;

/// In bytes, over the projects that an account keeps.
struct Quota {
  std::string account;
  std::int64_t used = 0;
  std::int64_t limit = 0;

  /// From 90% on.
  bool warning() const { return used >= limit - limit / 10; }
  /// Whether `bytes` more fit, with the limit raised by `margin`.
  std::expected<void, Shortfall> check(std::int64_t bytes, std::int64_t margin = 0) const;

  JsonObject json() const;
  static Quota from_json(const Json& json);
  friend bool operator==(const Quota&, const Quota&) = default;
};

/// The figures of something that did not fit a quota.
struct Shortfall {
  Quota quota;
  std::int64_t needed = 0;

  /// Says with the figures that `what`, such as "This file", does not fit, and what to do.
  std::string sentence(std::string_view what) const;
  /// The keys that an error or a refusal gains.
  JsonObject json() const;
  /// Nothing unless the error or refusal has those keys. They do not name the account.
  static std::optional<Shortfall> from_json(const Json& json);
  friend bool operator==(const Shortfall&, const Shortfall&) = default;
};

/// In bytes.
struct ProjectUsage {
  ProjectId id;
  std::string name;
  bool trashed = false;
  std::int64_t document = 0;
  std::int64_t history = 0;
  std::int64_t files = 0;
  std::int64_t snapshots = 0;
  std::int64_t releases = 0;

  std::int64_t total() const { return document + history + files + snapshots + releases; }
  JsonObject json() const;
  static ProjectUsage from_json(const Json& json);
};

struct Usage {
  Quota quota;
  /// Largest first.
  std::vector<ProjectUsage> projects;

  JsonObject json() const;
  static Usage from_json(const Json& json);
};

using SnapshotId = Id<struct SnapshotTag>;

struct Snapshot {
  SnapshotId id;
  std::string name;
  /// An automatic one is thinned out with age.
  bool automatic = false;
  /// Empty if the server took it by itself.
  std::string author;
  std::string time;
  std::int64_t record_count = 0;
  std::int64_t bytes = 0;

  JsonObject json() const;
  static Snapshot from_json(const Json& json);
};

}  // namespace troupe::protocol
