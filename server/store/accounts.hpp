// The tables of accounts and sessions. Names match whatever the case of their ASCII letters.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/base/id.hpp"
#include "core/base/utc.hpp"
#include "protocol/role.hpp"
#include "protocol/teamwork.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

enum class AccountId : std::int64_t {};
enum class SessionId : std::int64_t {};

struct Account {
  AccountId id{};
  std::string name;
  std::string password_hash;
  bool admin = false;
  bool disabled = false;
  std::int64_t quota_bytes = 1'000'000'000;
};

/// What an agent's token allows just now.
struct Grant {
  protocol::AgentId id;
  ProjectId project;
  /// No more than its maker has.
  protocol::AgentRole role = protocol::AgentRole::viewer;
  std::string maker;
  bool paused = false;
  std::optional<Moment> expires;

  bool expired() const { return expires && *expires <= utc_now(); }
  /// Outside proposals and comments.
  protocol::Role project_role() const {
    return role == protocol::AgentRole::editor ? protocol::Role::editor : protocol::Role::viewer;
  }
};

/// Who a token speaks for. An agent has its maker's `account`, its own `name`, and no session.
struct Caller {
  AccountId account{};
  SessionId session{};
  std::string name;
  bool admin = false;
  std::optional<Grant> agent;

  protocol::AgentId agent_id() const { return agent ? agent->id : protocol::AgentId(); }
};

/// All that decides what one account's open sockets may do.
struct Rights {
  AccountId account{};
  std::string name;
  bool admin = false;
  std::set<SessionId> sessions;
  std::map<ProjectId, protocol::Role> roles;
  /// Its agents that may work: not paused or revoked, and in projects that it still has.
  std::map<protocol::AgentId, Grant> agents;
};

namespace store {

std::optional<Account> find_account(Sql& sql, std::string_view name);
/// By name.
std::vector<Account> all_accounts(Sql& sql);
/// The enabled accounts that share a project with `account`, itself included, by name.
std::vector<std::string> teammates(Sql& sql, AccountId account);
/// False if the name is taken.
bool add_account(Sql& sql, const Account& account);
void save_account(Sql& sql, const Account& account);
bool has_accounts(Sql& sql);
bool has_enabled_admin(Sql& sql);

/// False if the account was disabled or given another password since `account` was read.
bool add_session(Sql& sql, const Account& account, std::string_view token_sha256);
std::optional<Caller> find_caller(Sql& sql, std::string_view token_sha256);
void end_session(Sql& sql, SessionId session);
void end_sessions(Sql& sql, AccountId account, SessionId except = {});

Rights rights_of(Sql& sql, AccountId account);

}  // namespace store
}  // namespace troupe::server
