// The tables of accounts and sessions. Names match whatever the case of their ASCII letters.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/base/id.hpp"
#include "core/base/utc.hpp"
#include "protocol/accounts.hpp"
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
  bool must_change_password = false;
  protocol::ByCreation<protocol::Permission> permissions;
  /// These three are only read.
  std::string public_id;
  std::string created_at;
  std::string used_at;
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
  bool must_change_password = false;
  /// Whether the token is one for scripts, and until when that works.
  bool scripted = false;
  std::optional<Moment> expires;

  bool expired() const { return agent ? agent->expired() : expires && *expires <= utc_now(); }
  protocol::AgentId agent_id() const { return agent ? agent->id : protocol::AgentId(); }
};

/// All that decides what one account's open sockets may do.
struct Rights {
  AccountId account{};
  std::string name;
  bool admin = false;
  std::set<SessionId> sessions;
  /// Without the projects in the trash.
  std::map<ProjectId, protocol::Role> roles;
  /// Its agents that may work: not paused or revoked, and in projects that it still has.
  std::map<protocol::AgentId, Grant> agents;
};

namespace store {

// None of these finds a deleted account.
std::optional<Account> find_account(Sql& sql, std::string_view name);
std::optional<Account> find_account(Sql& sql, AccountId id);
/// By name.
std::vector<Account> all_accounts(Sql& sql);
/// The enabled accounts that share a project with `account`, itself included, by name.
std::vector<std::string> teammates(Sql& sql, AccountId account);
/// Nothing if the name is taken.
std::optional<AccountId> add_account(Sql& sql, const Account& account);
void save_account(Sql& sql, const Account& account);
/// Keeps its name for history, and ends its sessions and memberships.
void delete_account(Sql& sql, AccountId account);
/// The projects that it keeps or alone owns, those in the trash too, by name. Holds back new ones until the transaction
/// ends.
std::vector<std::pair<ProjectId, std::string>> projects_in_care(Sql& sql, AccountId account);
bool has_accounts(Sql& sql);
bool has_enabled_admin(Sql& sql);

/// Takes the name, address and client of `details`. A `lifetime` of zero never ends. Nothing if the account was
/// disabled or given another password since `account` was read.
std::optional<SessionId> add_session(Sql& sql, const Account& account, std::string_view token_sha256,
                                     const protocol::SignIn& details, std::chrono::seconds lifetime = {});
/// Notes, at most once a minute, that the token was used. Nothing if it has expired.
std::optional<Caller> find_caller(Sql& sql, std::string_view token_sha256);
/// Newest first, without those that have expired.
std::vector<protocol::SignIn> sessions_of(Sql& sql, AccountId account);
void end_session(Sql& sql, SessionId session);
void end_sessions(Sql& sql, AccountId account, SessionId except = {});

protocol::Policy policy(Sql& sql);
void save_policy(Sql& sql, const protocol::Policy& policy);

Rights rights_of(Sql& sql, AccountId account);

}  // namespace store
}  // namespace troupe::server
