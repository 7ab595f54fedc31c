// The loaded projects. Each Room runs on a strand of its own, with its SQL on other threads.
#pragma once

#include <unordered_map>

#include "server/base/threads.hpp"
#include "server/store/log_writer.hpp"
#include "server/sync/quotas.hpp"
#include "server/sync/room.hpp"

namespace troupe::server {

class Metronome;
struct Venue;

/// Safe from any thread.
class Rooms {
 public:
  struct Parts {
    const Settings& settings;
    Database& database;
    LogWriter& log_writer;
    Leases& leases;
    /// Runs the strands.
    Threads& network;
    /// Measures and reserves room in quotas, for which edits may be waiting.
    Threads& querying;
    Threads& loading;
    Threads& compacting;
  };
  /// Runs on the Room's strand.
  using Visitor = std::move_only_function<void(const std::shared_ptr<Room>&, const Venue&)>;

  explicit Rooms(const Parts& parts);
  ~Rooms();

  /// Opens the Room if need be. The project must exist.
  void visit(const ProjectId& project, Visitor visitor);
  /// Each Room acts on it before any later visit.
  void revise(const Rights& rights);
  /// Those that `revise` would concern. Blocks until every Room has said.
  std::set<AccountId> accounts();
  /// Stops every Room, now and from now on. Each goes once it has stored its edits.
  void stop();
  /// Call it before the network's threads are stopped, since the beats do the same work on threads of their own.
  void stop_beats();
  std::size_t count();
  /// Whether a project has left memory since the last call.
  bool take_unloaded() { return unloaded_.exchange(false); }

 private:
  class Site;

  const Parts parts_;
  const std::unique_ptr<Metronome> metronome_;
  const std::unique_ptr<Metronome> crowd_metronome_;
  Quotas quotas_;
  std::atomic<bool> unloaded_ = false;
  std::mutex mutex_;
  std::unordered_map<ProjectId, std::shared_ptr<Site>> sites_;
  bool stopping_ = false;
};

}  // namespace troupe::server
