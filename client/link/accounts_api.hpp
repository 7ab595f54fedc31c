// The routes for accounts, sign-ins, invitations, policy, blocks and the audit log. Every call blocks, as those of Api
// do.
#pragma once

#include "client/link/api.hpp"
#include "protocol/accounts.hpp"

namespace troupe::client {

// One's own account.

ApiResult<protocol::Identity> identity(const Api& api);
/// Ends the account's other sign-ins. A wrong `current` is refused with 403, so it does not read as being signed out.
ApiResult<> change_password(const Api& api, std::string_view current, std::string_view password);
/// With the tokens for scripts, newest first. `account` is empty for one's own; another's are for administrators.
ApiResult<std::vector<protocol::SignIn>> list_sign_ins(const Api& api, std::string_view account = {});
ApiResult<> end_sign_in(const Api& api, std::int64_t id, std::string_view account = {});
/// All but the one that asks, tokens for scripts too.
ApiResult<> end_sign_ins(const Api& api, std::string_view account = {});
/// The answer holds the token, which is never shown again. With no `lifetime` it does not expire.
ApiResult<protocol::SignIn> create_token(const Api& api, std::string_view name,
                                         std::optional<std::chrono::seconds> lifetime = {});

// For administrators.

/// What is left out stays as it is.
struct UserEdit {
  std::optional<std::string> name;
  std::optional<std::string> password;
  /// The server makes a password up, which the answer holds and which must be changed at the next sign-in.
  bool generate_password = false;
  std::optional<bool> must_change_password;
  std::optional<bool> admin;
  std::optional<bool> disabled;
  std::optional<std::int64_t> quota_bytes;
  protocol::ByCreation<std::optional<protocol::Permission>> permissions;
};

/// By name.
ApiResult<std::vector<protocol::User>> list_users(const Api& api);
/// Needs a name, and a password or `generate_password`.
ApiResult<protocol::User> add_user(const Api& api, const UserEdit& edit);
ApiResult<protocol::User> change_user(const Api& api, std::string_view name, const UserEdit& edit);
/// Refused with 409, naming the projects, while it has any to hand over.
ApiResult<> delete_user(const Api& api, std::string_view name);

struct EnrolOptions {
  /// Lists the problems in the answer. Without it they are a refusal.
  bool dry_run = false;
  /// If set, the new accounts become its members.
  ProjectId project;
  protocol::Role role = protocol::Role::editor;
};
/// `csv` is the file's bytes as they are. Makes all of its accounts or none.
ApiResult<protocol::Enrolment> import_users(const Api& api, ByteView csv, const EnrolOptions& options);

ApiResult<protocol::Policy> get_policy(const Api& api);
ApiResult<protocol::Policy> set_policy(const Api& api, const protocol::Policy& policy);

ApiResult<std::vector<protocol::Block>> list_blocks(const Api& api);
ApiResult<> lift_block(const Api& api, std::int64_t id);

/// Newest first. A page shorter than the limit is the last.
ApiResult<std::vector<protocol::AuditEvent>> read_audit(const Api& api, const protocol::AuditQuery& query = {});

// Invitations.

/// What a link says.
struct Invitation {
  /// With whether it speaks TLS, and the certificate to pin.
  Address server;
  std::string code;
  /// Only a hint: the server knows.
  protocol::Role role = protocol::Role::viewer;

  /// Whether `text` is meant as a link, even if `parse` refuses it.
  static bool is_link(std::string_view text);
  /// Takes a link as it was pasted, also with a sentence, quotes or brackets around it.
  static Result<Invitation> parse(std::string_view text);
  std::string text() const;
};

struct InviteOptions {
  protocol::Role role = protocol::Role::editor;
  std::chrono::seconds lifetime = std::chrono::days(7);
  std::int64_t max_uses = 1;
};
/// For owners, as are the next two. The answer holds the link, which is never shown again.
ApiResult<protocol::Invite> create_invitation(const Api& api, const ProjectId& project,
                                              const InviteOptions& options = {});
/// Those that still work, newest first.
ApiResult<std::vector<protocol::Invite>> list_invitations(const Api& api, const ProjectId& project);
ApiResult<> revoke_invitation(const Api& api, const ProjectId& project, const protocol::InvitationId& id);

/// Uses nothing up, and needs no token: `api` may be `Api({.server = invitation.server})`.
ApiResult<protocol::Welcome> preview_invitation(const Api& api, std::string_view code);
/// Needs no token. Makes the account, or signs in to it if the name and password are an existing one's. The answer
/// holds `account` and `token`.
ApiResult<protocol::Welcome> redeem_invitation(const Api& api, std::string_view code, std::string_view name,
                                               std::string_view password);
/// For whoever is signed in. It never lowers a role.
ApiResult<protocol::Welcome> accept_invitation(const Api& api, std::string_view code);

}  // namespace troupe::client
