// Listing a project's changes, and taking them back.
#include "client/cli/command.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using client::Api;

std::string line_of(const protocol::Activity& change, std::size_t number_width) {
  auto line = fmt::format("{:>{}}  {}  {}", change.number, number_width, change.time, change.author);
  if (change.agent) line += fmt::format(" (agent of {})", change.works_for);
  line += ": " + change.label;
  if (!change.accepted_by.empty()) line += fmt::format(" [accepted by {}]", change.accepted_by);
  if (change.reverted) line += " [reverted]";
  if (!change.revertible) line += " [cannot be reverted]";
  return line;
}

Report report_of(const protocol::Reversion& reversion) {
  Report report{reversion.json()};
  report.lines.push_back(reversion.number == 0 ? "Nothing was left to take back."
                                               : fmt::format("Took back {}, as change {}.",
                                                             counted(reversion.changes, "change"), reversion.number));
  report.lines.append_range(reversion.left);
  return report;
}

}  // namespace

Outcome<> list_activity(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const Api api(*login);
  client::ActivityQuery query = arguments.query;
  if (!arguments.name.empty()) {
    const auto agent = find_author(api, arguments);
    TROUPE_TRY(agent);
    query.agent = *agent;
  }
  const auto changes = api.activity(ProjectId(arguments.project), query);
  TROUPE_TRY(changes);
  Report report;
  JsonArray list;
  for (const auto& change : *changes) {
    list.emplace_back(change.json());
    report.lines.push_back(line_of(change, std::to_string(changes->front().number).size()));
  }
  report.json = JsonObject{{"changes", std::move(list)}};
  return report;
}

Outcome<> revert_change(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  return Api(*login).revert(ProjectId(arguments.project), arguments.number).transform(report_of);
}

Outcome<> revert_agent(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const Api api(*login);
  const auto agent = find_author(api, arguments);
  TROUPE_TRY(agent);
  return api.revert_agent(ProjectId(arguments.project), *agent, arguments.since).transform(report_of);
}

}  // namespace troupe::cli
