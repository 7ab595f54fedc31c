#include "server/agents/decisions.hpp"

#include "server/sync/rooms.hpp"

namespace troupe::server {

std::shared_ptr<const void> Decisions::claim(const protocol::ProposalId& proposal) {
  const std::scoped_lock lock(claimed_->mutex);
  if (!claimed_->ids.insert(proposal).second) return nullptr;
  return {this, [claimed = claimed_, proposal](const void* /*decisions*/) {
            const std::scoped_lock releasing(claimed->mutex);
            claimed->ids.erase(proposal);
          }};
}

void announce_proposals(Rooms& rooms, const ProjectId& project) {
  rooms.visit(project, [](const auto& room, const auto& /*strand*/) {
    room->announce({.type = protocol::Notice::Type::proposals});
  });
}

}  // namespace troupe::server
