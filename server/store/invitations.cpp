#include "server/store/invitations.hpp"

#include <utility>

namespace troupe::server::store {
namespace {

/// By project or by code.
std::vector<StoredInvitation> find_invitations(Sql& sql, const ProjectId& project, std::string_view code_sha256) {
  std::vector<StoredInvitation> found;
  for (const Row& row : sql.query(R"(
      SELECT invitations.id, role, accounts.name, utc_text(invitations.created_at), utc_text(expires_at), uses,
             max_uses, admin OR invitations_make_accounts, project, projects.name, revoked, expires_at <= now(),
             trashed_at IS NOT NULL
      FROM policy, invitations JOIN accounts ON accounts.id = maker JOIN projects ON projects.id = project
      WHERE project = $1 OR code_sha256 = $2 ORDER BY invitations.created_at DESC)",
                                  {project.text(), code_sha256})) {
    found.push_back({{protocol::InvitationId(row.text(0)), protocol::parse_role(row.text(1)).value(), row.text(2),
                      row.text(3), row.text(4), row.number(5), row.number(6), row.flag(7)},
                     ProjectId(row.text(8)),
                     row.text(9),
                     row.flag(10),
                     row.flag(11),
                     row.flag(12)});
  }
  return found;
}

}  // namespace

bool add_invitation(Sql& sql, const ProjectId& project, AccountId maker, const protocol::Invite& invite,
                    std::string_view code_sha256, std::chrono::seconds lifetime) {
  sql.query("DELETE FROM invitations WHERE project = $1 AND expires_at < now() - interval '30 days'", {project.text()});
  const auto rows = sql.query(R"(
      INSERT INTO invitations (id, project, maker, role, code_sha256, expires_at, max_uses)
      SELECT $1, $2, $3, $4, $5, now() + make_interval(secs => $6::bigint), $7 WHERE may_invite($3, $2) RETURNING id)",
                              {invite.id.text(), project.text(), std::to_underlying(maker), name_of(invite.role),
                               code_sha256, std::int64_t{lifetime.count()}, invite.max_uses});
  return !rows.empty();
}

std::vector<protocol::Invite> invitations_of(Sql& sql, const ProjectId& project) {
  std::vector<protocol::Invite> invites;
  for (const StoredInvitation& found : find_invitations(sql, project, "")) {
    if (found.works()) invites.push_back(found.invite);
  }
  return invites;
}

std::optional<StoredInvitation> find_invitation(Sql& sql, std::string_view code_sha256) {
  const auto found = find_invitations(sql, {}, code_sha256);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void use_invitation(Sql& sql, const protocol::InvitationId& id) {
  sql.query("UPDATE invitations SET uses = uses + 1 WHERE id = $1", {id.text()});
}

void revoke_invitation(Sql& sql, const protocol::InvitationId& id) {
  sql.query("UPDATE invitations SET revoked = true WHERE id = $1", {id.text()});
}

}  // namespace troupe::server::store
