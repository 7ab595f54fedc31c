// Making, changing and deleting other people's accounts.
#include <fmt/ranges.h>

#include "client/cli/accounts.hpp"
#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "protocol/keeping.hpp"

namespace troupe::cli {
namespace {

using client::Api;
using protocol::Enrolment;
using protocol::User;

std::string line_of(const User& user) {
  // Only an administrator is told more than the name.
  if (user.id.empty()) return user.name;
  std::vector<std::string> facts{protocol::size_text(user.quota_bytes)};
  if (user.admin) facts.emplace_back("administrator");
  if (user.disabled) facts.emplace_back("disabled");
  if (user.must_change_password) facts.emplace_back("must choose a password");
  for (const protocol::Creation each : protocol::creations) {
    if (user.permissions[each] != protocol::Permission::by_policy)
      facts.push_back(fmt::format("creating {} {}", name_of(each), name_of(user.permissions[each])));
  }
  if (!user.used_at.empty()) facts.push_back("last seen " + user.used_at);
  return fmt::format("{}: {}", user.name, fmt::join(facts, ", "));
}

Outcome<> report_on(const client::ApiResult<User>& user, std::string_view verb) {
  TROUPE_TRY(user);
  Report report{user->json(), {fmt::format("{} the account {}.", verb, line_of(*user))}};
  if (!user->one_time_password.empty()) report.lines.push_back("One-time password: " + user->one_time_password);
  return report;
}

Outcome<client::UserEdit> with_password(const Arguments& arguments, client::UserEdit edit) {
  if (edit.generate_password) return edit;
  const auto password = read_new_password(arguments, fmt::format("Password for {}: ", printable(arguments.name)));
  TROUPE_TRY(password);
  edit.password = *password;
  return edit;
}

Report report_on(const Enrolment& enrolment, bool shows_passwords) {
  Report report{enrolment.json(), {}, enrolment.warnings, enrolment.problems.empty()};
  for (const Enrolment::Entry& entry : enrolment.accounts) {
    const bool shown = shows_passwords && !entry.one_time_password.empty();
    report.lines.push_back(fmt::format("{}{}{}", shown ? entry.one_time_password + "  " : "", entry.name,
                                       entry.admin ? " (administrator)" : ""));
  }
  for (const Enrolment::Fault& fault : enrolment.problems)
    report.lines.push_back(fmt::format("Line {}: {}", fault.line, fault.message));
  const std::string accounts = counted(enrolment.accounts.size(), "account");
  if (!report.passed) {
    report.lines.push_back(
        fmt::format("No account can be made: the file has {}.", counted(enrolment.problems.size(), "problem")));
  } else {
    report.lines.push_back(fmt::format("{} {}.", enrolment.dry_run ? "This would make" : "Made", accounts));
  }
  return report;
}

}  // namespace

Outcome<> list_users(const Api& api, const Arguments& /*arguments*/, const AccountArguments& /*own*/) {
  const auto users = client::list_users(api);
  auto report = list_report(users, "users", line_of, "There are no accounts.");
  TROUPE_TRY(report);
  for (Json& user : report->json.at("users").as_array()) {
    if (text_at(user, "id").empty()) user = JsonObject{{"name", text_at(user, "name")}};
  }
  return report;
}

Outcome<> add_user(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  auto edit = with_password(arguments, own.edit);
  TROUPE_TRY(edit);
  edit->name = arguments.name;
  edit->admin = arguments.admin;
  return report_on(client::add_user(api, *edit), "Made");
}

Outcome<> change_user(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  return report_on(client::change_user(api, arguments.name, own.edit), "Changed");
}

Outcome<> reset_password(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  const auto edit = with_password(arguments, own.edit);
  TROUPE_TRY(edit);
  return report_on(client::change_user(api, arguments.name, *edit), "Reset the password of");
}

Outcome<> delete_user(const Api& api, const Arguments& arguments, const AccountArguments& /*own*/) {
  return done(client::delete_user(api, arguments.name), fmt::format("Deleted the account {}.", arguments.name));
}

Outcome<> import_users(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  const auto csv = read_file(arguments.path, limits::body_bytes);
  TROUPE_TRY(csv);
  std::error_code ignored;
  if (std::filesystem::exists(arguments.output, ignored))
    return fail("{} exists, and may hold earlier passwords. Choose another file.", in_quotes(arguments.output));

  // Tried first, since only a dry run lists every problem.
  client::EnrolOptions options{.dry_run = true, .project = ProjectId(arguments.project), .role = own.role};
  const auto trial = client::import_users(api, *csv, options);
  TROUPE_TRY(trial);
  if (own.dry_run || !trial->problems.empty()) return report_on(*trial, false);
  options.dry_run = false;
  const auto made = client::import_users(api, *csv, options);
  TROUPE_TRY(made);
  if (arguments.output.empty()) return report_on(*made, true);

  // The passwords cannot be asked for again, so they are shown if they cannot be saved.
  const auto saved = client::platform::replace_file(std::filesystem::absolute(arguments.output), made->csv);
  Report report = report_on(*made, !saved);
  if (saved) {
    report.lines.push_back(fmt::format("Their one-time passwords are in {}.", arguments.output));
  } else {
    report.warnings.push_back(saved.error().message + " The passwords are printed instead.");
  }
  return report;
}

}  // namespace troupe::cli
