// The audit log: who did what to accounts, projects and the server.
#pragma once

#include "core/base/id.hpp"
#include "protocol/accounts.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

struct AuditEntry {
  std::string actor;
  std::string address;
  /// Such as "account.create".
  std::string action;
  /// Empty if it concerns none.
  ProjectId project;
  /// With no subject, as in `Made the account "ada"`. Never a secret.
  std::string sentence;
};

namespace store {

void add_audit(Sql& sql, const AuditEntry& entry);
/// Newest first. The query's texts are storable, and its `since` is as `utc_text` writes it.
std::vector<protocol::AuditEvent> read_audit(Sql& sql, const protocol::AuditQuery& query);

}  // namespace store
}  // namespace troupe::server
