// The table of invitations. It holds only the hashes of their codes.
#pragma once

#include "server/store/accounts.hpp"

namespace troupe::server {

struct StoredInvitation {
  protocol::Invite invite;
  ProjectId project;
  std::string project_name;
  /// By an owner, or because its maker stopped being one.
  bool revoked = false;
  bool expired = false;
  bool trashed = false;

  bool used_up() const { return invite.uses >= invite.max_uses; }
  bool works() const { return !revoked && !expired && !trashed && !used_up(); }
};

namespace store {

/// Takes the id, role and number of uses of `invite`. False if `maker` is no owner of the project.
bool add_invitation(Sql& sql, const ProjectId& project, AccountId maker, const protocol::Invite& invite,
                    std::string_view code_sha256, std::chrono::seconds lifetime);
/// Those that work, newest first.
std::vector<protocol::Invite> invitations_of(Sql& sql, const ProjectId& project);
/// Finds a dead one too, until 30 days after its expiry.
std::optional<StoredInvitation> find_invitation(Sql& sql, std::string_view code_sha256);
void use_invitation(Sql& sql, const protocol::InvitationId& id);
void revoke_invitation(Sql& sql, const protocol::InvitationId& id);

}  // namespace store
}  // namespace troupe::server
