// The loaded projects. Each Room runs on a strand of its own, with its SQL on other threads.
#pragma once

#include <unordered_map>

#include "server/base/threads.hpp"
#include "server/store/log_writer.hpp"
#include "server/sync/room.hpp"

namespace troupe::server {

struct NamedStrand;

/// Safe from any thread.
class Rooms {
 public:
  struct Parts {
    const Settings& settings;
    Database& database;
    LogWriter& log_writer;
    /// Runs the strands.
    Threads& network;
    Threads& loading;
    Threads& compacting;
  };
  /// Runs on the Room's strand. A socket keeps both, so that a broadcast crosses no threads.
  using Visitor = std::move_only_function<void(const std::shared_ptr<Room>&, const NamedStrand&)>;

  explicit Rooms(const Parts& parts) : parts_(parts) {}

  /// Opens the Room if need be. The project must exist.
  void visit(const ProjectId& project, Visitor visitor);
  /// Each Room acts on it before any later visit.
  void revise(const Rights& rights);
  /// Stops every Room, now and from now on. Each goes once it has stored its edits.
  void stop();
  std::size_t count();

 private:
  class Site;

  const Parts parts_;
  std::mutex mutex_;
  std::unordered_map<ProjectId, std::shared_ptr<Site>> sites_;
  bool stopping_ = false;
};

}  // namespace troupe::server
