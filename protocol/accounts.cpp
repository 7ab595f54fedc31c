#include "protocol/accounts.hpp"

#include "protocol/fields.hpp"

namespace troupe::protocol {
namespace {

constexpr std::array<std::string_view, 3> permission_names{"default", "allowed", "denied"};

Role role_in(const Json& json) { return parse_role(text_at(json, "role")).value_or(Role::viewer); }

}  // namespace

std::string_view name_of(Creation creation) {
  return ByCreation<std::string_view>{{"projects", "agents", "releases"}}[creation];
}

std::string_view key_of(Creation creation) {
  return ByCreation<std::string_view>{{"createProjects", "createAgents", "createReleases"}}[creation];
}

std::string_view name_of(Permission permission) { return permission_names.at(static_cast<std::size_t>(permission)); }

std::optional<Permission> parse_permission(std::string_view name) {
  const auto* const found = std::ranges::find(permission_names, name);
  if (found == permission_names.end()) return std::nullopt;
  return static_cast<Permission>(found - permission_names.begin());
}

JsonObject Policy::json() const {
  JsonObject json;
  for (const Creation each : creations) json[key_of(each)] = administrators_only[each] ? "administrators" : "everyone";
  json["invitationsMakeAccounts"] = invitations_make_accounts;
  return json;
}

Policy Policy::from_json(const Json& json) {
  Policy policy{.invitations_make_accounts = flag_at(json, "invitationsMakeAccounts", true)};
  for (const Creation each : creations)
    policy.administrators_only[each] = text_at(json, key_of(each)) == "administrators";
  return policy;
}

JsonObject Identity::json() const {
  JsonObject json{{"id", id}, {"name", name}, {"admin", admin}, {"mustChangePassword", must_change_password}};
  JsonObject& may = json["mayCreate"].emplace_object();
  for (const Creation each : creations) may[name_of(each)] = may_create[each];
  return json;
}

Identity Identity::from_json(const Json& json) {
  Identity identity{text_of(json, "id"), text_of(json, "name"), flag_at(json, "admin"),
                    flag_at(json, "mustChangePassword")};
  const Json may = object_at(json, "mayCreate");
  for (const Creation each : creations) identity.may_create[each] = flag_at(may, name_of(each), true);
  return identity;
}

JsonObject User::json() const {
  JsonObject json{{"id", id},
                  {"name", name},
                  {"admin", admin},
                  {"disabled", disabled},
                  {"quotaBytes", quota_bytes},
                  {"mustChangePassword", must_change_password},
                  {"createdAt", created_at}};
  for (const Creation each : creations) json[key_of(each)] = name_of(permissions[each]);
  add_if_any(json, "usedAt", used_at);
  add_if_any(json, "oneTimePassword", one_time_password);
  return json;
}

User User::from_json(const Json& json) {
  User user{text_of(json, "id"),
            text_of(json, "name"),
            flag_at(json, "admin"),
            flag_at(json, "disabled"),
            count_of(json, "quotaBytes"),
            flag_at(json, "mustChangePassword"),
            {},
            text_of(json, "createdAt"),
            text_of(json, "usedAt"),
            text_of(json, "oneTimePassword")};
  for (const Creation each : creations)
    user.permissions[each] = parse_permission(text_at(json, key_of(each))).value_or(Permission::by_policy);
  return user;
}

JsonObject SignIn::json() const {
  JsonObject json{
      {"id", id}, {"address", address}, {"client", client}, {"createdAt", created_at}, {"current", current}};
  add_if_any(json, "name", name);
  add_if_any(json, "usedAt", used_at);
  add_if_any(json, "expiresAt", expires_at);
  add_if_any(json, "token", token);
  return json;
}

SignIn SignIn::from_json(const Json& json) {
  return {count_of(json, "id"),       text_of(json, "name"),      text_of(json, "address"),
          text_of(json, "client"),    text_of(json, "createdAt"), text_of(json, "usedAt"),
          text_of(json, "expiresAt"), flag_at(json, "current"),   text_of(json, "token")};
}

JsonObject Enrolment::json() const {
  JsonArray made;
  for (const Entry& entry : accounts) {
    JsonObject item{{"line", entry.line}, {"name", entry.name}, {"admin", entry.admin}};
    add_if_any(item, "oneTimePassword", entry.one_time_password);
    made.push_back(std::move(item));
  }
  JsonArray faults;
  for (const Fault& fault : problems) faults.push_back(JsonObject{{"line", fault.line}, {"message", fault.message}});
  JsonObject json{{"dryRun", dry_run},
                  {"accounts", std::move(made)},
                  {"problems", std::move(faults)},
                  {"warnings", JsonArray(warnings.begin(), warnings.end())}};
  add_if_any(json, "csv", csv);
  return json;
}

Enrolment Enrolment::from_json(const Json& json) {
  Enrolment enrolment{.dry_run = flag_at(json, "dryRun"), .csv = text_of(json, "csv")};
  for (const Json& item : array_at(json, "accounts")) {
    enrolment.accounts.push_back(
        {count_of(item, "line"), text_of(item, "name"), flag_at(item, "admin"), text_of(item, "oneTimePassword")});
  }
  for (const Json& item : array_at(json, "problems"))
    enrolment.problems.push_back({count_of(item, "line"), text_of(item, "message")});
  for (const Json& item : array_at(json, "warnings")) {
    if (item.is_string()) enrolment.warnings.emplace_back(item.get_string());
  }
  return enrolment;
}

JsonObject Invite::json() const {
  JsonObject json{{"id", id.text()},         {"role", name_of(role)},          {"maker", maker},
                  {"createdAt", created_at}, {"expiresAt", expires_at},        {"uses", uses},
                  {"maxUses", max_uses},     {"makesAccounts", makes_accounts}};
  add_if_any(json, "link", link);
  return json;
}

Invite Invite::from_json(const Json& json) {
  return {InvitationId(text_at(json, "id")),
          role_in(json),
          text_of(json, "maker"),
          text_of(json, "createdAt"),
          text_of(json, "expiresAt"),
          count_of(json, "uses"),
          count_of(json, "maxUses"),
          flag_at(json, "makesAccounts"),
          text_of(json, "link")};
}

std::string invitation_link(std::string_view place, bool tls, std::string_view fingerprint, std::string_view code,
                            Role role) {
  // The code comes last, so that a link that was cut short never works with less protection than it had.
  return fmt::format("troupe://{}?tls={}{}{}&role={}&code={}", place, tls ? 1 : 0,
                     fingerprint.empty() ? "" : "&fingerprint=", fingerprint, name_of(role), code);
}

JsonObject Welcome::json() const {
  JsonObject json{{"project", project.text()},
                  {"projectName", project_name},
                  {"role", name_of(role)},
                  {"inviter", inviter},
                  {"makesAccounts", makes_accounts}};
  add_if_any(json, "account", account);
  add_if_any(json, "token", token);
  return json;
}

Welcome Welcome::from_json(const Json& json) {
  return {ProjectId(text_at(json, "project")),
          text_of(json, "projectName"),
          role_in(json),
          text_of(json, "inviter"),
          flag_at(json, "makesAccounts"),
          text_of(json, "account"),
          text_of(json, "token")};
}

JsonObject Block::json() const {
  JsonObject json{{"id", id}, {"address", address}, {"attempts", attempts}, {"until", until}};
  add_if_any(json, "name", name);
  return json;
}

Block Block::from_json(const Json& json) {
  return {count_of(json, "id"), text_of(json, "address"), text_of(json, "name"), count_of(json, "attempts"),
          text_of(json, "until")};
}

JsonObject AuditEvent::json() const {
  JsonObject json{{"id", id},           {"time", time},     {"actor", actor},
                  {"address", address}, {"action", action}, {"sentence", sentence}};
  add_if_any(json, "project", project.text());
  return json;
}

AuditEvent AuditEvent::from_json(const Json& json) {
  return {count_of(json, "id"),     text_of(json, "time"),   text_of(json, "actor"),
          text_of(json, "address"), text_of(json, "action"), ProjectId(text_at(json, "project")),
          text_of(json, "sentence")};
}

}  // namespace troupe::protocol
