// Keeps two decisions on one proposal from running at once, and tells editors when the pending ones change.
#pragma once

#include <mutex>
#include <set>

#include "protocol/teamwork.hpp"

namespace troupe::server {

class Rooms;

/// Safe from any thread.
class Decisions {
 public:
  /// Null while another claim on the proposal lasts. Read the proposal's state only once it is claimed.
  std::shared_ptr<const void> claim(const protocol::ProposalId& proposal);

 private:
  struct Claimed {
    std::mutex mutex;
    std::set<protocol::ProposalId> ids;
  };
  std::shared_ptr<Claimed> claimed_ = std::make_shared<Claimed>();
};

void announce_proposals(Rooms& rooms, const ProjectId& project);

}  // namespace troupe::server
