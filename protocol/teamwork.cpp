#include "protocol/teamwork.hpp"

#include <array>

#include "protocol/fields.hpp"

namespace troupe::protocol {
namespace {

constexpr std::array<std::string_view, 3> role_names{"viewer", "proposer", "editor"};
constexpr std::array<std::string_view, 4> state_names{"pending", "accepted", "rejected", "withdrawn"};

template <class Enum>
std::optional<Enum> parse(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

std::string_view name_of(AgentRole role) { return role_names.at(static_cast<std::size_t>(role)); }
std::optional<AgentRole> parse_agent_role(std::string_view name) { return parse<AgentRole>(role_names, name); }
std::string_view name_of(Proposal::State state) { return state_names.at(static_cast<std::size_t>(state)); }
std::optional<Proposal::State> parse_proposal_state(std::string_view name) {
  return parse<Proposal::State>(state_names, name);
}

JsonObject Agent::json() const {
  JsonObject json{{"id", id.text()},  {"name", name},       {"role", name_of(role)},  {"worksFor", maker},
                  {"paused", paused}, {"expired", expired}, {"createdAt", created_at}};
  add_if_any(json, "expiresAt", expires_at);
  add_if_any(json, "usedAt", used_at);
  add_if_any(json, "token", token);
  return json;
}

Agent Agent::from_json(const Json& json) {
  return {.id = AgentId(text_at(json, "id")),
          .name = text_of(json, "name"),
          .role = parse_agent_role(text_at(json, "role")).value_or(AgentRole::viewer),
          .maker = text_of(json, "worksFor"),
          .paused = flag_at(json, "paused"),
          .expired = flag_at(json, "expired"),
          .created_at = text_of(json, "createdAt"),
          .expires_at = text_of(json, "expiresAt"),
          .used_at = text_of(json, "usedAt"),
          .token = text_of(json, "token")};
}

JsonObject Activity::json() const {
  JsonObject json{{"number", number}, {"time", time}, {"author", author}};
  add_if_any(json, "agent", agent.text());
  add_if_any(json, "worksFor", works_for);
  add_if_any(json, "acceptedBy", accepted_by);
  json["label"] = label;
  JsonArray& ids = json["records"].emplace_array();
  for (const RecordId& id : records) ids.emplace_back(id.text());
  json["recordCount"] = record_count;
  json["revertible"] = revertible;
  json["reverted"] = reverted;
  return json;
}

Activity Activity::from_json(const Json& json) {
  Activity activity{.number = count_of(json, "number"),
                    .time = text_of(json, "time"),
                    .author = text_of(json, "author"),
                    .agent = AgentId(text_at(json, "agent")),
                    .works_for = text_of(json, "worksFor"),
                    .accepted_by = text_of(json, "acceptedBy"),
                    .label = text_of(json, "label"),
                    .record_count = static_cast<std::size_t>(count_of(json, "recordCount")),
                    .revertible = flag_at(json, "revertible"),
                    .reverted = flag_at(json, "reverted")};
  for (const Json& id : array_at(json, "records")) {
    if (id.is_string()) activity.records.emplace_back(id.get_string());
  }
  return activity;
}

JsonObject Reversion::json() const {
  return {{"changes", changes}, {"number", number}, {"left", JsonArray(left.begin(), left.end())}};
}

Reversion Reversion::from_json(const Json& json) {
  Reversion reversion{static_cast<std::size_t>(count_of(json, "changes")), count_of(json, "number")};
  for (const Json& sentence : array_at(json, "left")) {
    if (sentence.is_string()) reversion.left.emplace_back(sentence.get_string());
  }
  return reversion;
}

JsonObject Proposal::json() const {
  JsonObject json{{"id", id.text()}, {"agent", agent.text()}, {"author", author},       {"worksFor", works_for},
                  {"label", label},  {"time", time},          {"state", name_of(state)}};
  add_if_any(json, "decidedBy", decided_by);
  add_if_any(json, "reason", reason);
  if (state == State::accepted) json["created"] = created;
  if (!plan.is_null()) json["plan"] = plan;
  return json;
}

Proposal Proposal::from_json(const Json& json) {
  const Json* plan = member(json, "plan");
  return {.id = ProposalId(text_at(json, "id")),
          .agent = AgentId(text_at(json, "agent")),
          .author = text_of(json, "author"),
          .works_for = text_of(json, "worksFor"),
          .label = text_of(json, "label"),
          .time = text_of(json, "time"),
          .state = parse_proposal_state(text_at(json, "state")).value_or(State::withdrawn),
          .decided_by = text_of(json, "decidedBy"),
          .reason = text_of(json, "reason"),
          .created = object_at(json, "created"),
          .plan = plan != nullptr ? *plan : Json()};
}

}  // namespace troupe::protocol
