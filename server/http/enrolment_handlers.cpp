// Making accounts in bulk from a CSV file.
#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/accounts/roster.hpp"
#include "server/http/account_routes.hpp"

namespace troupe::server {
namespace {

using protocol::Enrolment;

constexpr std::size_t problems_named = 20;

struct Options {
  bool dry_run = false;
  protocol::Role role = protocol::Role::editor;
};

/// Also sets the call's project, if one is named. A misspelt key is refused, or a dry run would make the accounts.
Outcome<Options> read_options(Call& call) {
  Options options;
  for (const auto& [key, value] : call.request.query) {
    if (key == "dryRun") {
      options.dry_run = value.empty() || value == "true" || value == "1";
      if (!options.dry_run && value != "false" && value != "0")
        return problem(Status::invalid, "\"dryRun\" must be true or false.");
    } else if (key == "role") {
      const Outcome<protocol::Role> role = role_named(value);
      TROUPE_TRY(role);
      options.role = *role;
    } else if (key == "project") {
      const auto project =
          is_storable_text(value) ? store::find_project(call.sql(), ProjectId(value), call.caller) : std::nullopt;
      if (!project) return problem(Status::not_found, "There is no project {}.", in_quotes(value));
      call.project = *project;
    } else if (!key.empty()) {
      return problem(Status::invalid, R"({} is not an option. Use "dryRun", "project" or "role".)", in_quotes(key));
    }
  }
  return options;
}

std::unexpected<Problem> refusal(const Enrolment& enrolment) {
  std::string message = "No account was made.";
  for (const Enrolment::Fault& fault : enrolment.problems | std::views::take(problems_named))
    message += fmt::format(" Line {}: {}", fault.line, fault.message);
  if (enrolment.problems.size() > problems_named)
    message += fmt::format(" A dry run lists all {} problems.", enrolment.problems.size());
  return std::unexpected(Problem{Status::invalid, message, {{"problems", enrolment.json().at("problems")}}});
}

/// Notes each password that it makes up in the person's entry.
Outcome<std::vector<Account>> accounts_of(const Roster& roster, Enrolment& enrolment, const Services& services) {
  std::vector<Account> accounts;
  for (const auto& [person, entry] : std::views::zip(roster.people, enrolment.accounts)) {
    if (services.stopping) return problem(Status::unavailable, "The server is stopping.");
    Account account{.name = person.name, .admin = person.admin, .must_change_password = true};
    account.quota_bytes = person.quota_bytes.value_or(account.quota_bytes);
    if (person.password.empty()) {
      const auto made = OneTimePassword::make();
      account.password_hash = made.hash;
      entry.one_time_password = made.text;
    } else {
      account.password_hash = hash_password(person.password, services.settings).value();
    }
    accounts.push_back(std::move(account));
  }
  return accounts;
}

Outcome<Response> enrol(Call& call) {
  const Outcome<Options> options = read_options(call);
  TROUPE_TRY(options);
  const Outcome<Roster> roster = valid(read_roster(call.request.body, static_cast<bool>(call.project.id)));
  TROUPE_TRY(roster);
  Enrolment enrolment{.dry_run = options->dry_run, .problems = roster->problems, .warnings = roster->warnings};
  std::set<std::string> taken;
  for (const Account& account : store::all_accounts(call.sql())) taken.insert(lowered(account.name));
  for (const Roster::Person& person : roster->people) {
    if (taken.contains(lowered(person.name))) {
      enrolment.problems.push_back({person.line, name_taken(person.name)});
    } else {
      enrolment.accounts.push_back({person.line, person.name, person.admin});
    }
  }
  std::ranges::stable_sort(enrolment.problems, {}, &Enrolment::Fault::line);
  if (options->dry_run) return json_response(enrolment.json());
  if (!enrolment.problems.empty()) return refusal(enrolment);

  const Outcome<std::vector<Account>> accounts = accounts_of(*roster, enrolment, call.services);
  TROUPE_TRY(accounts);
  // New accounts have no sockets to tell, so nobody's rights are held up meanwhile.
  Transaction transaction(call.sql());
  for (const auto& [person, account] : std::views::zip(roster->people, *accounts)) {
    const std::optional<AccountId> id = store::add_account(call.sql(), account);
    if (!id) return refusal({.problems = {{person.line, name_taken(person.name)}}});
    std::string sentence =
        fmt::format("Made the {} {} from a file", account.admin ? "administrator" : "account", in_quotes(account.name));
    if (call.project.id) {
      const protocol::Role role = person.role.value_or(options->role);
      store::set_member(call.sql(), call.project.id, *id, role);
      sentence += fmt::format(", as {} of {}", name_of(role), in_quotes(call.project.name));
    }
    call.audit("account.create", sentence);
  }
  transaction.commit();
  enrolment.csv = passwords_csv(enrolment.accounts);
  return json_response(enrolment.json());
}

}  // namespace

std::vector<Route> enrolment_routes() {
  return {{"POST", "api/v1/enrolments", Access::admin, enrol, Callers::people, Work::slow}};
}

}  // namespace troupe::server
