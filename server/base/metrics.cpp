#include "server/base/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::server {
namespace {

using Seconds = std::chrono::duration<double>;

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

std::string single(std::string_view name, double value, std::string_view help) {
  return heading(name, name.ends_with("_total") ? "counter" : "gauge", help) + fmt::format("{} {}\n", name, value);
}

}  // namespace

std::string RouteName::text() const { return method.empty() ? "unmatched" : fmt::format("{} /{}", method, pattern); }

void Metrics::Histogram::add(Duration time) {
  const double seconds = Seconds(time).count();
  ++counts.at(static_cast<std::size_t>(std::ranges::lower_bound(bounds, seconds) - bounds.begin()));
  sum += seconds;
}

std::string Metrics::Histogram::text(std::string_view name, const std::string& label) const {
  std::string lines;
  std::int64_t total = 0;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    total += counts.at(index);
    lines += fmt::format("{}_bucket{{{}le=\"{}\"}} {}\n", name, label.empty() ? "" : label + ",",
                         index < bounds.size() ? fmt::to_string(bounds.at(index)) : "+Inf", total);
  }
  return lines +
         fmt::format("{0}_sum{1} {2}\n{0}_count{1} {3}\n", name, label.empty() ? "" : "{" + label + "}", sum, total);
}

void Metrics::count_request(const RouteName& route, unsigned status, Duration time) {
  const std::scoped_lock lock(mutex_);
  Requests& requests = requests_[route];
  ++requests.by_status[status];
  requests.times.add(time);
}

void Metrics::count_commit(std::size_t updates, Duration time) {
  const std::scoped_lock lock(mutex_);
  stored_updates_ += updates;
  commits_.add(time);
}

std::string Metrics::text(std::size_t loaded_projects) const {
  std::unique_lock lock(mutex_);
  const auto requests = requests_;
  const Histogram commits = commits_;
  const std::size_t stored_updates = stored_updates_;
  lock.unlock();

  std::string all = heading("troupe_http_requests_total", "counter", "Answered requests.");
  std::string times = heading("troupe_http_request_seconds", "histogram", "From a request's header to its answer.");
  for (const auto& [route, counted] : requests) {
    const std::string label = fmt::format("route=\"{}\"", route.text());
    for (const auto& [status, count] : counted.by_status)
      all += fmt::format("troupe_http_requests_total{{{},status=\"{}\"}} {}\n", label, status, count);
    times += counted.times.text("troupe_http_request_seconds", label);
  }
  all += times;
  all += heading("troupe_commit_seconds", "histogram", "Commits of edits to the database.");
  all += commits.text("troupe_commit_seconds", "");

  const auto add = [&](std::string_view name, auto value, std::string_view help) {
    all += single(name, static_cast<double>(value), help);
  };
  const ProcessUsage usage = measure_();
  add("troupe_commit_failures_total", failed_commits.load(), "Commits that failed, and were tried again.");
  add("troupe_updates_stored_total", stored_updates, "Updates in those that succeeded.");
  add("troupe_database_up", database_up.load(), "Whether the connection that stores edits is open.");
  add("troupe_connections", connections.load(), "Open connections, sync sockets included.");
  add("troupe_connections_refused_total", refused_connections.load(), "Connections past --max-connections.");
  add("troupe_sync_sockets", sockets.load(), "Open sync sockets.");
  add("troupe_sync_messages_received_total", messages_received.load(), "Messages from sync sockets.");
  add("troupe_sync_messages_sent_total", messages_sent.load(), "Messages to sync sockets.");
  add("troupe_projects_loaded", loaded_projects, "Projects in memory.");
  add("troupe_other_servers", other_servers.load(), "Other servers that live on the same database.");
  add("troupe_forwarded_total", forwarded.load(), "Requests and sockets passed on to their project's owner.");
  add("troupe_leases_lost_total", lost_leases.load(), "Projects that another server took over.");
  add("process_resident_memory_bytes", usage.resident_bytes, "Resident memory, without PostgreSQL's.");
  add("process_cpu_seconds_total", usage.processor_seconds, "User and system time.");
  add("process_start_time_seconds", Seconds(started_.time_since_epoch()).count(), "The start, in Unix time.");
  return all;
}

}  // namespace troupe::server
