// The runs that agents have played lately, so that they can go on from one.
#pragma once

#include <list>

#include "core/game/playtest.hpp"

namespace troupe::server {

/// Safe from any thread. A run is kept as its input, which is small, and the oldest are forgotten.
class Runs {
 public:
  /// Returns its id.
  std::string keep(const ProjectId& project, runtime::Run run);
  std::optional<runtime::Run> find(const ProjectId& project, std::string_view id);

 private:
  struct Kept {
    ProjectId project;
    std::string id;
    runtime::Run run;
    std::size_t bytes = 0;
  };
  std::mutex mutex_;
  /// Newest first.
  std::list<Kept> kept_;
  std::size_t bytes_ = 0;
};

}  // namespace troupe::server
