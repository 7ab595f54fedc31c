// The one thread that appends to the projects' logs, with one commit for all that are waiting.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

#include "server/store/documents.hpp"

namespace troupe::server {

class Metrics;

/// Writes only on a connection that holds the server lock, so that two servers never number one project's updates.
class LogWriter {
 public:
  /// `sql` holds the lock already, and `start` is this server's number from `count_start`.
  LogWriter(std::unique_ptr<Sql> sql, std::string address, std::int64_t start, Metrics& metrics);

  /// Tries until it succeeds, then calls `stored` on its own thread. One write a project may be waiting.
  void append(LogWrite write, std::move_only_function<void()> stored);
  /// While this server was cut off, another used the database or it went back in time, so the loaded projects no longer
  /// match their logs. Nothing more is written, and this one must exit.
  bool deposed() const { return deposed_; }

 private:
  struct Job {
    LogWrite write;
    std::move_only_function<void()> stored;
  };

  void run(const std::stop_token& stop);
  std::vector<Job> take_jobs(const std::stop_token& stop);
  bool connect();
  bool try_to_store(std::span<Job> jobs);
  void report(std::string_view trouble);

  std::unique_ptr<Sql> sql_;
  const std::string address_;
  const std::int64_t start_;
  Metrics& metrics_;
  /// An update of the latest commit. A database that has it has all before it.
  ProjectId last_project_;
  std::int64_t last_sequence_ = 0;
  std::string last_trouble_;
  std::atomic<bool> deposed_ = false;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Job> jobs_;
  /// Jobs that failed. They are tried one by one, so that what one project cannot store holds up no other.
  std::vector<Job> failed_;
  std::jthread thread_;
};

}  // namespace troupe::server
