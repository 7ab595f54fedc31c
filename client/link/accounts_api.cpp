#include "client/link/accounts_api.hpp"

#include <ranges>

#include "client/link/network.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

using protocol::Invite;
using protocol::SignIn;
using protocol::User;
using protocol::Welcome;

constexpr std::string_view scheme = "troupe://";
constexpr auto nothing = [](const Json& /*answer*/) {};

template <class T>
ApiResult<std::vector<T>> list_at(const Api& api, const std::string& path, std::string_view key) {
  return api.ask("GET", path, key).transform([&](const Json& answer) {
    return std::ranges::to<std::vector>(array_at(answer, key) | std::views::transform(T::from_json));
  });
}

std::string user_path(std::string_view name) { return "users/" + path_segment(name); }

std::string sessions_path(std::string_view account) {
  return account.empty() ? "me/sessions" : user_path(account) + "/sessions";
}

std::string invitations_path(const ProjectId& project) {
  return fmt::format("projects/{}/invitations", path_segment(project.text()));
}

/// `text` as a value in a query, where more characters have a meaning than in a path.
std::string query_value(std::string_view text) {
  std::string encoded;
  for (const char letter : text) encoded += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  return encoded;
}

JsonObject json_of(const UserEdit& edit) {
  JsonObject body;
  if (edit.name) body["name"] = *edit.name;
  if (edit.password) body["password"] = *edit.password;
  if (edit.generate_password) body["generatePassword"] = true;
  if (edit.must_change_password) body["mustChangePassword"] = *edit.must_change_password;
  if (edit.admin) body["admin"] = *edit.admin;
  if (edit.disabled) body["disabled"] = *edit.disabled;
  if (edit.quota_bytes) body["quotaBytes"] = *edit.quota_bytes;
  for (const protocol::Creation each : protocol::creations) {
    if (const auto permission = edit.permissions[each]) body[key_of(each)] = name_of(*permission);
  }
  return body;
}

bool is_made_of(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

}  // namespace

ApiResult<protocol::Identity> identity(const Api& api) {
  return api.ask("GET", "me", "name").transform(protocol::Identity::from_json);
}

ApiResult<> change_password(const Api& api, std::string_view current, std::string_view password) {
  return api.ask("PUT", "me/password", {}, JsonObject{{"current", current}, {"password", password}}).transform(nothing);
}

ApiResult<std::vector<SignIn>> list_sign_ins(const Api& api, std::string_view account) {
  return list_at<SignIn>(api, sessions_path(account), "sessions");
}

ApiResult<> end_sign_in(const Api& api, std::int64_t id, std::string_view account) {
  return api.ask("DELETE", fmt::format("{}/{}", sessions_path(account), id)).transform(nothing);
}

ApiResult<> end_sign_ins(const Api& api, std::string_view account) {
  return api.ask("DELETE", sessions_path(account)).transform(nothing);
}

ApiResult<SignIn> create_token(const Api& api, std::string_view name, std::optional<std::chrono::seconds> lifetime) {
  JsonObject body{{"name", name}};
  if (lifetime) body["expiresInSeconds"] = lifetime->count();
  return api.ask("POST", "me/tokens", "token", body).transform(SignIn::from_json);
}

ApiResult<std::vector<User>> list_users(const Api& api) { return list_at<User>(api, "users", "users"); }

ApiResult<User> add_user(const Api& api, const UserEdit& edit) {
  return api.ask("POST", "users", "name", json_of(edit)).transform(User::from_json);
}

ApiResult<User> change_user(const Api& api, std::string_view name, const UserEdit& edit) {
  return api.ask("PATCH", user_path(name), "name", json_of(edit)).transform(User::from_json);
}

ApiResult<> delete_user(const Api& api, std::string_view name) {
  return api.ask("DELETE", user_path(name)).transform(nothing);
}

ApiResult<protocol::Enrolment> import_users(const Api& api, ByteView csv, const EnrolOptions& options) {
  std::string path = fmt::format("enrolments?dryRun={}", options.dry_run);
  if (options.project)
    path += fmt::format("&project={}&role={}", query_value(options.project.text()), name_of(options.role));
  const ApiResult<Bytes> answer = api.perform("POST", path, csv, "text/csv");
  TROUPE_TRY(answer);
  const Result<Json> json = parse_json(*answer);
  if (!json) return std::unexpected(ApiError{{"The server's answer is not JSON."}, ApiError::Cause::refused});
  return protocol::Enrolment::from_json(*json);
}

ApiResult<protocol::Policy> get_policy(const Api& api) {
  return api.ask("GET", "policy", "createProjects").transform(protocol::Policy::from_json);
}

ApiResult<protocol::Policy> set_policy(const Api& api, const protocol::Policy& policy) {
  return api.ask("PATCH", "policy", "createProjects", policy.json()).transform(protocol::Policy::from_json);
}

ApiResult<std::vector<protocol::Block>> list_blocks(const Api& api) {
  return list_at<protocol::Block>(api, "blocks", "blocks");
}

ApiResult<> lift_block(const Api& api, std::int64_t id) {
  return api.ask("DELETE", fmt::format("blocks/{}", id)).transform(nothing);
}

ApiResult<std::vector<protocol::AuditEvent>> read_audit(const Api& api, const protocol::AuditQuery& query) {
  std::string path = fmt::format("audit?limit={}&before={}", query.limit, query.before);
  const auto add = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) path += fmt::format("&{}={}", key, query_value(value));
  };
  add("actor", query.actor);
  add("action", query.action);
  add("project", query.project.text());
  add("text", query.text);
  add("since", query.since);
  return list_at<protocol::AuditEvent>(api, path, "events");
}

bool Invitation::is_link(std::string_view text) { return lowered(text).contains(scheme); }

Result<Invitation> Invitation::parse(std::string_view text) {
  const auto start = lowered(text).find(scheme);
  if (start == std::string::npos) return fail("That is not an invitation. One starts with {}.", scheme);
  std::string_view link = text.substr(start + scheme.size());
  link = link.substr(0, link.find_first_of(" \t\r\n\"<>`"));
  link = link.substr(0, link.find_last_not_of(".,;:!)]'*") + 1);
  const auto mark = std::min(link.find('?'), link.size());

  std::map<std::string, std::string> values;
  for (const auto part : std::views::split(link.substr(std::min(mark + 1, link.size())), '&')) {
    std::string_view pair(part);
    // As a mail program may write the ampersand.
    if (pair.starts_with("amp;")) pair.remove_prefix(4);
    const auto equals = pair.find('=');
    if (equals != std::string_view::npos) values.emplace(pair.substr(0, equals), pair.substr(equals + 1));
  }
  const std::string fingerprint = lowered(values["fingerprint"]);
  const bool secure = values["tls"] == "1";
  const bool pin_is_whole = secure && fingerprint.size() == 64 && is_made_of(fingerprint, "0123456789abcdef");
  if (values["code"].empty() || !is_made_of(lowered(values["code"]), "0123456789abcdefghijklmnopqrstuvwxyz") ||
      (!secure && values["tls"] != "0") || (!fingerprint.empty() && !pin_is_whole)) {
    return fail("This invitation is cut short or damaged. Copy the whole link, on one line.");
  }
  Result<Address> server = Address::parse(fmt::format("{}://{}", secure ? "https" : "http", link.substr(0, mark)));
  TROUPE_TRY(server);
  server->fingerprint = fingerprint;
  return Invitation{*server, values["code"], protocol::parse_role(values["role"]).value_or(protocol::Role::viewer)};
}

std::string Invitation::text() const {
  return protocol::invitation_link(server.authority() + server.prefix, server.secure, server.fingerprint, code, role);
}

ApiResult<Invite> create_invitation(const Api& api, const ProjectId& project, const InviteOptions& options) {
  const JsonObject body{
      {"role", name_of(options.role)}, {"expiresInSeconds", options.lifetime.count()}, {"maxUses", options.max_uses}};
  return api.ask("POST", invitations_path(project), "link", body).transform(Invite::from_json);
}

ApiResult<std::vector<Invite>> list_invitations(const Api& api, const ProjectId& project) {
  return list_at<Invite>(api, invitations_path(project), "invitations");
}

ApiResult<> revoke_invitation(const Api& api, const ProjectId& project, const protocol::InvitationId& id) {
  return api.ask("DELETE", fmt::format("{}/{}", invitations_path(project), path_segment(id.text()))).transform(nothing);
}

ApiResult<Welcome> preview_invitation(const Api& api, std::string_view code) {
  return api.ask("POST", "invitations/preview", "project", JsonObject{{"code", code}}).transform(Welcome::from_json);
}

ApiResult<Welcome> redeem_invitation(const Api& api, std::string_view code, std::string_view name,
                                     std::string_view password) {
  const JsonObject body{{"code", code}, {"name", name}, {"password", password}};
  return api.ask("POST", "invitations/redeem", "token", body).transform(Welcome::from_json);
}

ApiResult<Welcome> accept_invitation(const Api& api, std::string_view code) {
  return api.ask("POST", "invitations/accept", "project", JsonObject{{"code", code}}).transform(Welcome::from_json);
}

}  // namespace troupe::client
