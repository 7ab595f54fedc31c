// What the server counts about itself, as Prometheus reads it. Anyone may read it, so it holds no names or ids.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "server/base/settings.hpp"

namespace troupe::server {

/// A row of the route table, by its own literals; both are empty for a request that matches none.
struct RouteName {
  std::string_view method;
  std::string_view pattern;

  /// Such as "GET /sync/{id}", or "unmatched".
  std::string text() const;
  friend auto operator<=>(const RouteName&, const RouteName&) = default;
};

struct ProcessUsage {
  std::int64_t resident_bytes = 0;
  double processor_seconds = 0;
};

/// Safe from any thread.
class Metrics {
 public:
  explicit Metrics(ProcessUsage (*measure)()) : measure_(measure) {}

  void count_request(const RouteName& route, unsigned status, Duration time);
  void count_commit(std::size_t updates, Duration time);
  std::string text(std::size_t loaded_projects) const;

  /// HTTP connections and sync sockets together.
  std::atomic<std::int64_t> connections = 0;
  std::atomic<std::int64_t> refused_connections = 0;
  std::atomic<std::int64_t> sockets = 0;
  std::atomic<std::int64_t> messages_received = 0;
  std::atomic<std::int64_t> messages_sent = 0;
  std::atomic<std::int64_t> failed_commits = 0;
  std::atomic<std::int64_t> forwarded = 0;
  std::atomic<std::int64_t> lost_leases = 0;
  std::atomic<std::int64_t> other_servers = 0;
  std::atomic<bool> database_up = true;

 private:
  struct Histogram {
    static constexpr std::array bounds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0};
    std::array<std::int64_t, bounds.size() + 1> counts{};
    double sum = 0;

    void add(Duration time);
    /// `label` is empty, or such as `route="GET /healthz"`.
    std::string text(std::string_view name, const std::string& label) const;
  };
  struct Requests {
    std::map<unsigned, std::int64_t> by_status;
    Histogram times;
  };

  ProcessUsage (*measure_)();
  const std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
  mutable std::mutex mutex_;
  std::map<RouteName, Requests> requests_;
  Histogram commits_;
  std::size_t stored_updates_ = 0;
};

/// Adds one to a gauge for as long as it, or what it is moved to, lives.
class Counted {
 public:
  explicit Counted(std::atomic<std::int64_t>& gauge) : gauge_(&gauge) { ++gauge; }

 private:
  struct Subtract {
    void operator()(std::atomic<std::int64_t>* gauge) const { --*gauge; }
  };
  std::unique_ptr<std::atomic<std::int64_t>, Subtract> gauge_;
};

}  // namespace troupe::server
