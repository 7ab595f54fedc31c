// The copy of a project that agents read. It follows the stored log, not the Room, so that no search or screenshot
// runs where people's edits do.
#pragma once

#include "core/render/screenshot.hpp"
#include "server/agents/image_cache.hpp"
#include "server/base/settings.hpp"
#include "server/sync/replica.hpp"

namespace troupe::server {

class Runs;

struct Mirror {
  Replica replica;
  Photographer photographer;
  ImageCache images;

  const Model& model() { return replica.document.model(); }
};

/// Safe from any thread.
class Mirrors {
  struct Slot {
    std::mutex mutex;
    std::optional<Mirror> mirror;
    Time used;
  };

 public:
  /// Keeps other threads from the Mirror while it lasts.
  class Loan {
   public:
    Mirror& operator*() const { return *slot_->mirror; }

   private:
    friend class Mirrors;
    explicit Loan(std::shared_ptr<Slot> slot) : slot_(std::move(slot)), lock_(slot_->mutex) {}
    std::shared_ptr<Slot> slot_;
    std::unique_lock<std::mutex> lock_;
  };

  explicit Mirrors(const Settings& settings);

  /// With every edit that has been stored. Blocks.
  Result<Loan> borrow(Sql& sql, const ProjectId& project);
  /// Frees those that no agent has used for a while.
  void tidy();
  /// They outlive a project's Mirror.
  Runs& runs() { return *runs_; }

 private:
  const Settings& settings_;
  std::shared_ptr<Runs> runs_;
  std::mutex mutex_;
  std::unordered_map<ProjectId, std::shared_ptr<Slot>> slots_;
};

}  // namespace troupe::server
