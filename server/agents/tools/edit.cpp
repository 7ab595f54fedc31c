#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/outcome.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/behaviours.hpp"
#include "server/store/proposals.hpp"

namespace troupe::server {
namespace {

using protocol::Proposal;

constexpr std::size_t most_pending = 20;
constexpr std::size_t most_unnamed = 12;

/// The label, how many records it touches, and what it writes to no effect.
JsonObject summary(const Model& model, const Change& change) {
  JsonObject answer{{"label", change.label}};
  std::map<Difference::What, std::size_t> counts;
  for (const Difference& difference : differences(model, change)) ++counts[difference.what];
  for (const auto& [what, count] : counts) answer[name_of(what)] = count;
  if (change.empty()) answer["note"] = "The project already was as the plan asks, so nothing changes.";
  const std::vector<std::string> warnings = idle_writes(model, change, 5);
  if (!warnings.empty()) answer["warnings"] = JsonArray(warnings.begin(), warnings.end());
  return answer;
}

/// The first of the top records that the plan made without naming them.
JsonArray unnamed(const Planned& planned) {
  std::unordered_set<RecordId> ids(planned.made.begin(), planned.made.end());
  for (const auto& [alias, id] : planned.aliases) ids.erase(id);
  JsonArray listed;
  for (const RecordChange& record : planned.change.records) {
    if (!ids.contains(record.id) || listed.size() == most_unnamed) continue;
    const auto name = std::ranges::find(record.keys, props::name.key, &KeyChange::key);
    JsonObject entry{{"id", record.id.text()}};
    if (name != record.keys.end() && name->after && name->after->is_string())
      entry["name"] = printable(name->after->get_string(), 24);
    listed.push_back(std::move(entry));
  }
  return listed;
}

Result<JsonObject> apply(ToolCall& call, CheckedPlan plan) {
  auto prepare = [plan = std::move(plan)](Document& document) -> Result<Prepared> {
    Result<Planned> planned = plan.attempt(document);
    TROUPE_TRY(planned);
    JsonObject said = summary(document.model(), planned->change);
    if (JsonArray others = unnamed(*planned); !others.empty()) said["alsoCreated"] = std::move(others);
    Prepared prepared = prepared_from(std::move(*planned));
    prepared.answer.insert(said.begin(), said.end());
    trim_created(prepared.answer);
    return prepared;
  };
  return call.commit({.listing = {.undoable = true}, .prepare = std::move(prepare)});
}

JsonObject proposed(const Proposal& proposal) {
  return {{"proposal", proposal.id.text()},
          {"state", name_of(proposal.state)},
          {"next",
           R"(Nothing changes until a person accepts it. "proposals" gives the outcome, and "screenshot" shows it.)"}};
}

Result<JsonObject> propose(ToolCall& call, Json plan, const Model& model, const Change& change) {
  JsonObject answer = summary(model, change);
  if (change.empty()) {
    store::add_idle_request(call.sql, call.agent().id, call.request(), answer);
    return answer;
  }
  const auto pending = store::pending_proposals(call.sql, call.project());
  if (std::cmp_greater_equal(std::ranges::count(pending, call.agent().id, &Proposal::agent), most_pending)) {
    return fail(R"(You have {} proposals waiting, which is the limit. Wait for a person, or withdraw one with "undo".)",
                most_pending);
  }
  const Proposal proposal{.id = protocol::ProposalId::random(),
                          .agent = call.agent().id,
                          .label = printable(change.label),
                          .plan = std::move(plan)};
  TROUPE_TRY(call.while_allowed([&] { store::add_proposal(call.sql, call.project(), proposal, call.request()); }));
  announce_proposals(call.workplace.rooms, call.project());
  call.show({{"doing", "Proposed: " + proposal.label}});
  const JsonObject said = proposed(proposal);
  answer.insert(said.begin(), said.end());
  return answer;
}

JsonObject repeat(const ToolCall& call, const EarlierRequest& earlier) {
  const std::optional<Proposal> proposal = store::find_proposal(call.sql, call.project(), earlier.proposal);
  if (!proposal) return earlier.answer.as_object();
  JsonObject answer = proposed(*proposal);
  answer["repeated"] = true;
  return answer;
}

Result<JsonObject> edit(ToolCall& call) {
  if (array_at(call.arguments, "steps").empty()) return fail(R"("steps" is empty. "catalog" has an example plan.)");
  const bool dry = flag_at(call.arguments, "dryRun");
  if (!dry) {
    const auto earlier = call.earlier();
    TROUPE_TRY(earlier);
    if (*earlier) return repeat(call, **earlier);
  }
  JsonObject plan{{"steps", call.arguments.at("steps")}};
  if (const Json* label = call.argument("label")) plan["label"] = *label;
  if (!dry && call.agent().role == protocol::AgentRole::editor) {
    return apply(call, {call.sql, call.project(), std::move(plan), signature_of(call.caller)});
  }
  const CheckedPlan checked(call.sql, call.project(), plan, signature_of(call.caller));
  const auto mirror = call.mirror();
  TROUPE_TRY(mirror);
  const Result<Planned> planned = checked.attempt((*mirror)->replica.document);
  TROUPE_TRY(planned);
  const Model& model = (*mirror)->model();
  if (!dry) return propose(call, std::move(plan), model, planned->change);

  JsonObject answer = summary(model, planned->change);
  answer["dryRun"] = true;
  add_differences(answer, model, planned->change);
  return answer;
}

/// As in `set(id, values)`, with a question mark on what may be left out.
std::string signature_text(const Command& command) {
  std::vector<std::string> names;
  for (const Argument& argument : command.arguments) {
    if (!is_common(argument)) names.push_back(fmt::format("{}{}", argument.name, argument.required ? "" : "?"));
  }
  return fmt::format("{}({})", command.name, fmt::join(names, ", "));
}

std::string help() {
  std::string text =
      "Changes the project with a plan: steps that apply all together or not at all, as one undo step that everyone "
      "sees "
      "at once. Put a whole task in one plan. A step's `as` names what it makes, such as \"$wall\", for later steps to "
      "use "
      "as an id, and the answer gives the real ids. If you are a proposer, the plan waits for a person to accept it. "
      "\"catalog\" has the kinds, their keys and examples. The commands:";
  for (const Command& command : all_commands())
    text += fmt::format("\n- {}: {}", signature_text(command), command.help);
  return fmt::format("{}\n\n{}", text, short_form_guide);
}

/// One flat object for all commands, since some clients cannot read `oneOf`.
void describe_steps(JsonObject& schema) {
  JsonObject properties{{"command", JsonObject{{"type", "string"}, {"enum", JsonArray()}}}};
  for (const Command& command : all_commands()) {
    properties["command"].at("enum").as_array().emplace_back(command.name);
    for (const Argument& argument : command.arguments) {
      const auto [entry, fresh] = properties.emplace(argument.name, argument.schema());
      if (is_common(argument)) continue;
      // Commands may mean different things by one name, and the schema must let each through.
      JsonObject& shared = entry->value().as_object();
      const JsonObject own = argument.schema();
      for (const std::string_view key : {"type", "enum", "items", "minItems", "maxItems", "minimum", "maximum"}) {
        if (!own.contains(key) || (shared.contains(key) && shared.at(key) != own.at(key))) shared.erase(key);
      }
      Json& description = entry->value().at("description");
      const std::string earlier = fresh ? "" : fmt::format("{} ", description.get_string().c_str());
      description = fmt::format("{}{}: {}", earlier, command.name, argument.help);
    }
  }
  schema["properties"].at("steps").as_object()["items"] =
      JsonObject{{"type", "object"}, {"properties", std::move(properties)}, {"required", JsonArray{Json("command")}}};
}

}  // namespace

Tool edit_tool() {
  return {"edit",
          "Edit the project",
          help(),
          {{"label", Takes::text, false, "What people read in the list of changes, such as \"Add the bridge\"."},
           {"steps", Takes::list, true, "The commands, in order."},
           {"dryRun", Takes::flag, false, "Checks the plan and lists what it would change, without changing anything."},
           request_key_argument},
          edit,
          "Editing",
          Tool::Effect::changes,
          protocol::AgentRole::proposer,
          describe_steps};
}

}  // namespace troupe::server
