#include "client/link/api.hpp"

#include "client/link/network.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

using Cause = ApiError::Cause;

std::unexpected<ApiError> failure(Cause cause, std::string message, unsigned status = 0) {
  return std::unexpected(ApiError{{std::move(message)}, cause, status});
}

std::unexpected<ApiError> not_troupe(const Address& server) {
  return std::unexpected(error_in(server, {.status = 200}));
}

std::string project_path(const ProjectId& project, std::string_view rest = {}) {
  return fmt::format("projects/{}{}", path_segment(project.text()), rest);
}

std::string agent_path(const ProjectId& project, const protocol::AgentId& agent, std::string_view rest = {}) {
  return project_path(project, fmt::format("/agents/{}{}", path_segment(agent.text()), rest));
}

std::string proposal_path(const ProjectId& project, const protocol::ProposalId& id, std::string_view rest = {}) {
  return project_path(project, fmt::format("/proposals/{}{}", path_segment(id.text()), rest));
}

protocol::Role role_in(const Json& json) {
  return protocol::parse_role(text_at(json, "role")).value_or(protocol::Role::viewer);
}

Account account_of(const Json& json) {
  const Json* id = member(json, "id");
  return {std::string(text_at(json, "name")), flag_at(json, "admin"),
          id == nullptr     ? ""
          : id->is_string() ? std::string(id->get_string())
                            : to_text(*id)};
}

Member member_of(const Json& json) { return {std::string(text_at(json, "name")), role_in(json)}; }
std::string hash_of(const Json& json) { return std::string(text_at(json, "sha256")); }

template <class T>
ApiResult<std::vector<T>> list_of(const ApiResult<Json>& answer, std::string_view key, T (*read)(const Json&)) {
  TROUPE_TRY(answer);
  std::vector<T> list;
  for (const auto& item : array_at(*answer, key)) list.push_back(read(item));
  return list;
}

constexpr auto nothing = [](const auto&) {};

}  // namespace

ProjectInfo ProjectInfo::from_json(const Json& json) {
  return {.id = ProjectId(text_at(json, "id")),
          .name = std::string(text_at(json, "name")),
          .role = role_in(json),
          .updated_at = std::string(text_at(json, "updatedAt")),
          .keeper = std::string(text_at(json, "keeper")),
          .member = flag_at(json, "member", true),
          .demo = ProjectId(text_at(json, "demo")),
          .trashed_at = std::string(text_at(json, "trashedAt")),
          .expires_at = std::string(text_at(json, "expiresAt"))};
}

Api::Api(Login login, std::stop_token stop, Patience patience)
    : login_(std::move(login)), stop_(std::move(stop)), patience_(patience) {}

ApiResult<Bytes> Api::perform(std::string_view method, std::string_view path, ByteView body,
                              std::string_view type) const {
  auto answer = exchange(login_, {method, "/api/v1/" + std::string(path), body, type}, patience_, stop_);
  if (!answer) return failure(Cause::unreachable, answer.error().message);
  if (answer->status / 100 == 2) return std::move(answer->body);
  ApiError error = error_in(login_.server, *answer);
  if (const auto json = parse_json(answer->body); json && answer->status == 413) {
    const Json* details = member(*json, "error");
    if (details != nullptr) error.over_quota = protocol::Shortfall::from_json(*details);
  }
  return std::unexpected(std::move(error));
}

ApiResult<Json> Api::ask(std::string_view method, std::string_view path, std::string_view expected,
                         const Json& body) const {
  const auto answer =
      body.is_null() ? perform(method, path, {}, {}) : perform(method, path, to_text(body), "application/json");
  TROUPE_TRY(answer);
  auto json = parse_json(*answer);
  if (!json || !json->is_object() || (!expected.empty() && member(*json, expected) == nullptr)) {
    return not_troupe(login_.server);
  }
  return *std::move(json);
}

ApiResult<Login> Api::sign_in(std::string_view name, std::string_view password) const {
  Login login{.server = login_.server};
  const auto session =
      Api(login, stop_, patience_).ask("POST", "sessions", "token", JsonObject{{"name", name}, {"password", password}});
  TROUPE_TRY(session);
  login.token = text_at(*session, "token");
  // The name may have been typed in another letter case.
  const auto account = Api(login, stop_, patience_).me();
  TROUPE_TRY(account);
  login.account = account->name;
  return login;
}

ApiResult<> Api::sign_out() const { return ask("DELETE", "sessions/current").transform(nothing); }

ApiResult<Account> Api::me() const { return ask("GET", "me", "name").transform(account_of); }

ApiResult<std::vector<Account>> Api::users() const {
  return list_of(ask("GET", "users", "users"), "users", account_of);
}

ApiResult<> Api::create_user(const Account& account, std::string_view password) const {
  const JsonObject body{{"name", account.name}, {"password", password}, {"admin", account.admin}};
  return ask("POST", "users", "name", body).transform(nothing);
}

ApiResult<std::vector<ProjectInfo>> Api::projects() const {
  return list_of(ask("GET", "projects", "projects"), "projects", ProjectInfo::from_json);
}

ApiResult<ProjectInfo> Api::project(const ProjectId& project) const {
  return ask("GET", project_path(project), "id").transform(ProjectInfo::from_json);
}

ApiResult<ProjectInfo> Api::create_project(std::string_view name) const {
  return ask("POST", "projects", "id", JsonObject{{"name", name}}).transform(ProjectInfo::from_json);
}

ApiResult<std::vector<Member>> Api::members(const ProjectId& project) const {
  return list_of(ask("GET", project_path(project, "/members"), "members"), "members", member_of);
}

ApiResult<> Api::set_member(const ProjectId& project, const Member& member) const {
  const JsonObject body{{"role", protocol::name_of(member.role)}};
  return ask("PUT", project_path(project, "/members/" + path_segment(member.name)), "role", body).transform(nothing);
}

ApiResult<> Api::remove_member(const ProjectId& project, std::string_view name) const {
  return ask("DELETE", project_path(project, "/members/" + path_segment(name))).transform(nothing);
}

ApiResult<JsonObject> Api::records(const ProjectId& project) const {
  auto answer = ask("GET", project_path(project, "/records"), "records");
  TROUPE_TRY(answer);
  auto* records = answer->at("records").if_object();
  if (records == nullptr) return not_troupe(login_.server);
  return std::move(*records);
}

ApiResult<std::map<std::string, RecordId>> Api::edit(const ProjectId& project, const Json& plan) const {
  const auto answer = ask("POST", project_path(project, "/edits"), "created", plan);
  TROUPE_TRY(answer);
  std::map<std::string, RecordId> created;
  for (const auto& [alias, id] : object_at(*answer, "created")) {
    if (id.is_string()) created.emplace(alias, RecordId(id.get_string()));
  }
  return created;
}

ApiResult<> Api::put_file(const ProjectId& project, std::string_view hash, ByteView bytes) const {
  return perform("PUT", project_path(project, "/files/" + path_segment(hash)), bytes, "application/octet-stream")
      .transform(nothing);
}

ApiResult<Bytes> Api::get_file(const ProjectId& project, std::string_view hash) const {
  auto bytes = perform("GET", project_path(project, "/files/" + path_segment(hash)), {}, {});
  if (bytes && sha256(*bytes) != hash) {
    return failure(Cause::unreachable, fmt::format("The file {} arrived damaged.", printable(hash)), 200);
  }
  return bytes;
}

ApiResult<std::vector<std::string>> Api::files(const ProjectId& project) const {
  return list_of(ask("GET", project_path(project, "/files"), "files"), "files", hash_of);
}

ApiResult<std::vector<protocol::Agent>> Api::agents(const ProjectId& project) const {
  return list_of(ask("GET", project_path(project, "/agents"), "agents"), "agents", protocol::Agent::from_json);
}

ApiResult<protocol::Agent> Api::create_agent(const ProjectId& project, std::string_view name, protocol::AgentRole role,
                                             std::optional<std::chrono::seconds> lifetime) const {
  JsonObject body{{"name", name}, {"role", name_of(role)}};
  if (lifetime) body["expiresInSeconds"] = lifetime->count();
  return ask("POST", project_path(project, "/agents"), "token", body).transform(protocol::Agent::from_json);
}

ApiResult<protocol::Agent> Api::pause_agent(const ProjectId& project, const protocol::AgentId& agent,
                                            bool paused) const {
  return ask("PATCH", agent_path(project, agent), "id", JsonObject{{"paused", paused}})
      .transform(protocol::Agent::from_json);
}

ApiResult<protocol::Agent> Api::set_agent_role(const ProjectId& project, const protocol::AgentId& agent,
                                               protocol::AgentRole role) const {
  return ask("PATCH", agent_path(project, agent), "id", JsonObject{{"role", name_of(role)}})
      .transform(protocol::Agent::from_json);
}

ApiResult<> Api::revoke_agent(const ProjectId& project, const protocol::AgentId& agent) const {
  return ask("DELETE", agent_path(project, agent)).transform(nothing);
}

ApiResult<std::vector<protocol::Activity>> Api::activity(const ProjectId& project, const ActivityQuery& query) const {
  std::string path = project_path(project, fmt::format("/changes?limit={}", query.limit));
  if (query.before > 0) path += fmt::format("&before={}", query.before);
  if (query.after > 0) path += fmt::format("&after={}", query.after);
  if (query.agent) path += "&agent=" + path_segment(query.agent.text());
  return list_of(ask("GET", path, "changes"), "changes", protocol::Activity::from_json);
}

ApiResult<protocol::Reversion> Api::revert(const ProjectId& project, std::int64_t number) const {
  return ask("POST", project_path(project, fmt::format("/changes/{}/revert", number)), "left", JsonObject())
      .transform(protocol::Reversion::from_json);
}

ApiResult<protocol::Reversion> Api::revert_agent(const ProjectId& project, const protocol::AgentId& agent,
                                                 Moment since) const {
  return ask("POST", agent_path(project, agent, "/revert"), "left", JsonObject{{"since", utc_text(since)}})
      .transform(protocol::Reversion::from_json);
}

ApiResult<std::vector<protocol::Proposal>> Api::proposals(const ProjectId& project) const {
  return list_of(ask("GET", project_path(project, "/proposals"), "proposals"), "proposals",
                 protocol::Proposal::from_json);
}

ApiResult<protocol::Proposal> Api::proposal(const ProjectId& project, const protocol::ProposalId& id) const {
  return ask("GET", proposal_path(project, id), "plan").transform(protocol::Proposal::from_json);
}

ApiResult<protocol::Proposal> Api::accept(const ProjectId& project, const protocol::ProposalId& id) const {
  return ask("POST", proposal_path(project, id, "/accept"), "state", JsonObject())
      .transform(protocol::Proposal::from_json);
}

ApiResult<protocol::Proposal> Api::reject(const ProjectId& project, const protocol::ProposalId& id,
                                          std::string_view reason) const {
  return ask("POST", proposal_path(project, id, "/reject"), "state", JsonObject{{"reason", reason}})
      .transform(protocol::Proposal::from_json);
}

}  // namespace troupe::client
