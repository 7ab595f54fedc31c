// The commands for accounts, sign-ins, invitations and the audit log.
#pragma once

#include "client/cli/command.hpp"
#include "client/link/accounts_api.hpp"

namespace troupe::cli {

/// What these commands take beyond Arguments; each reads its own.
struct AccountArguments {
  client::UserEdit edit;
  /// Of a sign-in or a block.
  std::int64_t id = 0;
  bool all = false;
  bool dry_run = false;
  protocol::Role role = protocol::Role::editor;
  std::int64_t uses = 1;
  /// An invitation's link, or its id.
  std::string invitation;
  protocol::ByCreation<std::optional<bool>> administrators_only;
  std::optional<bool> invitations_make_accounts;
  protocol::AuditQuery query{.limit = 50};
};
using AccountCommand = Outcome<>(const client::Api& api, const Arguments& arguments, const AccountArguments& own);

/// `{key: […]}`, with a line for each item, or else `none`.
template <class T>
Outcome<> list_report(const client::ApiResult<std::vector<T>>& items, std::string_view key, auto line_of,
                      std::string_view none) {
  TROUPE_TRY(items);
  Report report;
  JsonArray& list = report.json.as_object()[key].emplace_array();
  for (const T& item : *items) {
    list.push_back(item.json());
    report.lines.push_back(line_of(item));
  }
  if (items->empty()) report.lines.emplace_back(none);
  return report;
}

/// One line, unless the call failed.
inline Outcome<> done(const client::ApiResult<>& result, std::string line) {
  TROUPE_TRY(result);
  return Report{.lines = {std::move(line)}};
}

// accounts.cpp
/// From standard input, or else typed twice.
Outcome<std::string> read_new_password(const Arguments& arguments, std::string_view prompt);
Outcome<> join_project(const Arguments& arguments, const AccountArguments& own);
AccountCommand show_identity, change_own_password, list_sessions, end_sessions, create_token, list_tokens;

// users.cpp
AccountCommand list_users, add_user, change_user, reset_password, delete_user, import_users;

// oversight.cpp
AccountCommand invite, list_invitations, revoke_invitation, set_policy, list_blocks, lift_block, read_audit;

}  // namespace troupe::cli
