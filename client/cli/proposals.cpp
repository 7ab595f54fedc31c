// Reading the plans that agents propose, and deciding on them.
#include "client/cli/command.hpp"

namespace troupe::cli {
namespace {

using client::Api;
using protocol::Proposal;
using protocol::ProposalId;

std::string line_of(const Proposal& proposal) {
  return fmt::format("{}  {}  {} (agent of {}): {}", proposal.id, proposal.time, proposal.author, proposal.works_for,
                     proposal.label);
}

Report report_of(const Proposal& proposal) {
  std::string state = fmt::format("It is {}", name_of(proposal.state));
  if (!proposal.decided_by.empty()) state += " by " + proposal.decided_by;
  state += proposal.reason.empty() ? "." : ": " + proposal.reason;
  Report report{proposal.json(), {line_of(proposal), state}};
  for (const auto& [alias, id] : proposal.created) {
    if (id.is_string())
      report.lines.push_back(fmt::format("{}  {}", RecordId(id.get_string()), std::string_view(alias)));
  }
  return report;
}

}  // namespace

Outcome<> list_proposals(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto proposals = Api(*login).proposals(ProjectId(arguments.project));
  TROUPE_TRY(proposals);
  Report report;
  JsonArray list;
  for (const Proposal& proposal : *proposals) {
    list.emplace_back(proposal.json());
    report.lines.push_back(line_of(proposal));
  }
  report.json = JsonObject{{"proposals", std::move(list)}};
  return report;
}

Outcome<> show_proposal(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto proposal = Api(*login).proposal(ProjectId(arguments.project), ProposalId(arguments.proposal));
  TROUPE_TRY(proposal);
  Report report = report_of(*proposal);
  report.add_lines(to_pretty_text(proposal->plan));
  return report;
}

Outcome<> accept_proposal(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  return Api(*login).accept(ProjectId(arguments.project), ProposalId(arguments.proposal)).transform(report_of);
}

Outcome<> reject_proposal(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  return Api(*login)
      .reject(ProjectId(arguments.project), ProposalId(arguments.proposal), arguments.reason)
      .transform(report_of);
}

}  // namespace troupe::cli
