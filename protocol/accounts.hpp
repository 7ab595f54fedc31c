// Accounts, sign-ins, invitations, blocks and the audit log, as the HTTP API sends them.
// Times read like "2026-03-01T09:30:00Z", and are empty where there is none.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "protocol/role.hpp"

namespace troupe::protocol {

/// What an administrator can keep others from creating.
enum class Creation { projects, agents, releases };
inline constexpr std::array creations{Creation::projects, Creation::agents, Creation::releases};
/// "projects".
std::string_view name_of(Creation creation);
/// "createProjects", its key in a policy and in an account.
std::string_view key_of(Creation creation);

template <class T>
struct ByCreation {
  std::array<T, creations.size()> values{};

  T& operator[](Creation creation) { return values.at(static_cast<std::size_t>(creation)); }
  const T& operator[](Creation creation) const { return values.at(static_cast<std::size_t>(creation)); }
  friend bool operator==(const ByCreation&, const ByCreation&) = default;
};

/// One account's exception from the policy.
enum class Permission { by_policy, allowed, denied };
/// "default", "allowed" or "denied".
std::string_view name_of(Permission permission);
std::optional<Permission> parse_permission(std::string_view name);

struct Policy {
  /// Otherwise everyone may.
  ByCreation<bool> administrators_only;
  /// Whether an invitation from an owner who is no administrator can make an account.
  bool invitations_make_accounts = true;

  JsonObject json() const;
  static Policy from_json(const Json& json);
  friend bool operator==(const Policy&, const Policy&) = default;
};

/// Whom a token speaks for.
struct Identity {
  /// Outlives a change of name.
  std::string id;
  std::string name;
  bool admin = false;
  /// Until then the token is good for nothing else.
  bool must_change_password = false;
  ByCreation<bool> may_create;

  JsonObject json() const;
  static Identity from_json(const Json& json);
};

/// An account as an administrator sees it.
struct User {
  std::string id;
  std::string name;
  bool admin = false;
  bool disabled = false;
  std::int64_t quota_bytes = 0;
  bool must_change_password = false;
  ByCreation<Permission> permissions;
  std::string created_at;
  /// When one of its present sign-ins was last used.
  std::string used_at;
  /// Only in the answer that made it up.
  std::string one_time_password;

  JsonObject json() const;
  static User from_json(const Json& json);
};

/// A sign-in with a password, or a token for scripts.
struct SignIn {
  std::int64_t id = 0;
  /// Only a token for scripts has one.
  std::string name;
  /// Where it was made, and by which program.
  std::string address;
  std::string client;
  std::string created_at;
  /// To the minute.
  std::string used_at;
  std::string expires_at;
  /// Whether it is the one that asks.
  bool current = false;
  /// Only in the answer that made it.
  std::string token;

  JsonObject json() const;
  static SignIn from_json(const Json& json);
};

/// What a CSV file of accounts made, or would make.
struct Enrolment {
  struct Entry {
    std::int64_t line = 0;
    std::string name;
    bool admin = false;
    /// Empty in a dry run, and where the file gave a password.
    std::string one_time_password;
  };
  struct Fault {
    std::int64_t line = 0;
    std::string message;
  };

  bool dry_run = false;
  std::vector<Entry> accounts;
  /// With any of these, nothing is made.
  std::vector<Fault> problems;
  /// Such as a column that was ignored.
  std::vector<std::string> warnings;
  /// The names and one-time passwords, as a file that is safe to open in a spreadsheet. Empty in a dry run.
  std::string csv;

  JsonObject json() const;
  static Enrolment from_json(const Json& json);
};

using InvitationId = Id<struct InvitationTag>;

/// An invitation as its project's owners see it.
struct Invite {
  InvitationId id;
  Role role = Role::editor;
  std::string maker;
  std::string created_at;
  std::string expires_at;
  std::int64_t uses = 0;
  std::int64_t max_uses = 1;
  /// Otherwise only someone who has an account can use it.
  bool makes_accounts = true;
  /// Only in the answer that made it.
  std::string link;

  JsonObject json() const;
  static Invite from_json(const Json& json);
};

/// `place` is "HOST:PORT[/prefix]".
std::string invitation_link(std::string_view place, bool tls, std::string_view fingerprint, std::string_view code,
                            Role role);

/// What an invitation offers, or has given.
struct Welcome {
  ProjectId project;
  std::string project_name;
  Role role = Role::viewer;
  std::string inviter;
  bool makes_accounts = true;
  /// Once it is used: who joined.
  std::string account;
  /// Once it is used with a name and a password.
  std::string token;

  JsonObject json() const;
  static Welcome from_json(const Json& json);
};

/// Too many wrong passwords.
struct Block {
  std::int64_t id = 0;
  /// An IPv6 address stands for its /64.
  std::string address;
  /// Empty if the whole address is blocked.
  std::string name;
  std::int64_t attempts = 0;
  std::string until;

  JsonObject json() const;
  static Block from_json(const Json& json);
};

struct AuditEvent {
  std::int64_t id = 0;
  std::string time;
  /// Empty if nobody was signed in.
  std::string actor;
  std::string address;
  /// Such as "account.create".
  std::string action;
  ProjectId project;
  std::string sentence;

  JsonObject json() const;
  static AuditEvent from_json(const Json& json);
};

/// The newest `limit` events that match. Zero or empty sets no bound.
struct AuditQuery {
  /// The id of the last event of the page before.
  std::int64_t before = 0;
  std::string actor;
  /// "account.create", or "account" for all of its kind.
  std::string action;
  ProjectId project;
  /// Looked for in the actor, address, action and sentence.
  std::string text;
  std::string since;
  std::int64_t limit = 100;
};

}  // namespace troupe::protocol
