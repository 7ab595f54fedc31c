// Who may be in a Room, and as what.
#include "server/sync/room.hpp"

namespace troupe::server {

using protocol::CloseCode;
using protocol::Notice;

std::set<AccountId> Room::accounts() const {
  std::set<AccountId> accounts = presence_.makers();
  for (const auto& peer : peers_) accounts.insert(peer->member.caller.account);
  return accounts;
}

void Room::revise(const Rights& rights) {
  const auto membership = rights.roles.find(project_);
  // Only an owner can have become the keeper.
  const bool owner = membership != rights.roles.end() && membership->second == protocol::Role::owner;
  if (owner || allowance_.is_keeper(rights.name)) forget_quota();
  for (const auto& peer : peers_) {
    Caller& caller = peer->member.caller;
    if (caller.account != rights.account) continue;
    if (caller.agent) {
      const auto grant = rights.agents.find(caller.agent->id);
      if (grant == rights.agents.end()) {
        peer->close(CloseCode::no_access, "This agent is paused, or may no longer work in this project.");
      } else {
        caller.agent = grant->second;
        change_role(*peer, grant->second.project_role());
      }
      continue;
    }
    caller.name = rights.name;
    if (!rights.sessions.contains(caller.session)) {
      peer->close(CloseCode::bad_token, "This session has ended. Sign in again.");
    } else if (!rights.admin && membership == rights.roles.end()) {
      peer->close(CloseCode::no_access, "You are no longer a member of this project.");
    } else {
      change_role(*peer, rights.admin ? protocol::Role::owner : membership->second);
    }
  }
  std::erase_if(waiting_, [&](const Submission& submission) {
    const protocol::AgentId agent = submission.operation ? submission.operation->sender() : protocol::AgentId();
    if (!agent || submission.author != rights.account || rights.agents.contains(agent)) return false;
    submission.operation->finish(Operation::Outcome::failed,
                                 "This agent has been paused or revoked, so nothing was done.");
    --waiting_operations_;
    release(submission.weight);
    return true;
  });
  presence_.revise(rights, host_.now());
  if (presence_.changed()) plan_wake();
}

void Room::dismiss(const std::string& reason) {
  for (const auto& peer : peers_) peer->close(CloseCode::no_access, reason);
  presence_.drop_all_agents(host_.now());
  plan_wake();
}

void Room::change_role(Peer& peer, protocol::Role role) {
  if (role == peer.member.role) return;
  // What a viewer sent was dropped, and a step 2 is what brings it back.
  if (!protocol::can_edit(peer.member.role)) peer.owed_step1 = true;
  peer.member.role = role;
  peer.notify({.type = Notice::Type::role, .role = role});
  if (peer.refused() && protocol::can_edit(role)) peer.close(CloseCode::rejoin, "You may edit now. Join again.");
  serve(peer);
}

}  // namespace troupe::server
