// Signing in and out, joining by an invitation, and one's own password, sign-ins and tokens.
#include "client/cli/accounts.hpp"

#include <fmt/ranges.h>

#include <iostream>

#include "client/cli/platform.hpp"
#include "client/link/platform.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using client::Api;
using platform::Echo;

Outcome<std::string> piped_password() {
  std::string line;
  for (char c = 0; line.size() < 4096 && std::cin.get(c) && c != '\n';) line += c;
  if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
  if (line.ends_with('\r')) line.pop_back();
  if (line.empty()) return fail("Standard input holds no password.");
  if (!is_storable_text(line)) return fail("The password on standard input is not UTF-8 text.");
  return line;
}

Outcome<std::string> read_password(const Arguments& arguments, std::string_view prompt) {
  if (arguments.password_from_input) return piped_password();
  if (!platform::input_is_terminal()) return wrong_usage("With no terminal to ask at, pass --password-stdin.");
  auto password = platform::ask(prompt, Echo::off);
  if (!password || password->empty()) return fail("No password was given.");
  return *std::move(password);
}

Outcome<std::string> read_name(const Arguments& arguments) {
  if (!arguments.name.empty()) return arguments.name;
  if (arguments.password_from_input || !platform::input_is_terminal()) {
    return wrong_usage("Say which account with --name.");
  }
  auto name = platform::ask("Name: ", Echo::on);
  if (!name || name->empty()) return fail("No name was given.");
  return *std::move(name);
}

Result<client::Address> server_of(const Arguments& arguments) {
  if (!arguments.url.empty()) return client::Address::parse(arguments.url);
  return arguments.profile.login().transform([](const client::Login& login) { return login.server; });
}

Report signed_in_as(const client::Address& server, const std::string& account) {
  return {JsonObject{{"url", server.text()}, {"name", account}},
          {fmt::format("Signed in to {} as {}.", server.text(), account)}};
}

/// The token is checked, and stays in the environment.
Outcome<> remember_server(const client::Profile& profile, const client::Address& server, const std::string& token) {
  const auto account = Api({.server = server, .token = token}).me();
  TROUPE_TRY(account);
  TROUPE_TRY(profile.remember({.server = server}));
  return signed_in_as(server, account->name);
}

/// Remembers the sign-in, and has a one-time password replaced.
Outcome<> settle_in(const Arguments& arguments, const client::Login& login, std::string_view password) {
  TROUPE_TRY(arguments.profile.remember(login));
  const Api api(login);
  const auto identity = client::identity(api);
  TROUPE_TRY(identity);
  if (identity->must_change_password) {
    if (arguments.password_from_input && std::cin.peek() == std::istream::traits_type::eof()) {
      const Error error{
          "That password works only to choose your own. Give the new one on a second line, or run `troupe password`."};
      return std::unexpected(Failure(error, "forbidden"));
    }
    const auto chosen = read_new_password(arguments, "Choose a password of your own: ");
    TROUPE_TRY(chosen);
    TROUPE_TRY(client::change_password(api, password, *chosen));
  }
  Report report = signed_in_as(login.server, login.account);
  if (const auto used = arguments.profile.login(); !used || used->token != login.token) {
    report.warnings.emplace_back("TROUPE_URL or TROUPE_TOKEN is set, and overrides this sign-in.");
  }
  return report;
}

Report joined(const client::Address& server, protocol::Welcome welcome) {
  welcome.token.clear();
  Report report{welcome.json(),
                {fmt::format("{} is now {} of {} on {}.", welcome.account, name_of(welcome.role),
                             in_quotes(welcome.project_name), server.url()),
                 fmt::format("Open it with: troupe-editor --project {}", welcome.project)}};
  report.json.as_object()["url"] = server.text();
  return report;
}

std::string line_of(const protocol::SignIn& session) {
  auto line = fmt::format("{}  {}  {}  {}", session.id, session.created_at, session.address,
                          session.name.empty() ? session.client : "token " + in_quotes(session.name));
  if (!session.used_at.empty()) line += ", last used " + session.used_at;
  if (!session.expires_at.empty()) line += ", until " + session.expires_at;
  return session.current ? line + " (this one)" : line;
}

}  // namespace

Outcome<std::string> read_new_password(const Arguments& arguments, std::string_view prompt) {
  auto password = read_password(arguments, prompt);
  if (password && !arguments.password_from_input && platform::ask("The same again: ", Echo::off) != *password) {
    return fail("The two passwords differ.");
  }
  return password;
}

Outcome<> log_in(const Arguments& arguments) {
  const auto server = server_of(arguments);
  if (!server) return wrong_usage(server.error().message);
  if (arguments.name.empty() && !arguments.password_from_input && !platform::input_is_terminal() &&
      !client::platform::environment("TROUPE_TOKEN").empty()) {
    const auto given = signed_in(arguments);
    TROUPE_TRY(given);
    return remember_server(arguments.profile, *server, given->token);
  }
  const auto name = read_name(arguments);
  TROUPE_TRY(name);
  const auto password = read_password(arguments, "Password: ");
  TROUPE_TRY(password);
  const auto login = Api({.server = *server}).sign_in(*name, *password);
  TROUPE_TRY(login);
  return settle_in(arguments, *login, *password);
}

Outcome<> log_out(const Arguments& arguments) {
  // A token from TROUPE_TOKEN was not made by `login`, and other machines may rely on it.
  const auto login = arguments.profile.without_token_override().login();
  TROUPE_TRY(login);
  const auto url = login->server.text();
  Report report{JsonObject{{"url", url}}};
  if (login->token.empty()) {
    report.lines = {fmt::format("No sign-in to {} is remembered.", url)};
    return report;
  }
  TROUPE_TRY(arguments.profile.forget_token(login->server));
  report.lines = {fmt::format("Signed out of {}.", url)};
  if (const auto ended = Api(*login).sign_out(); !ended && ended.error().cause != client::ApiError::Cause::signed_out) {
    report.warnings.push_back(ended.error().message + " The token is forgotten here, but the server still accepts it.");
  }
  return report;
}

Outcome<> join_project(const Arguments& arguments, const AccountArguments& own) {
  const auto invitation = client::Invitation::parse(own.invitation);
  if (!invitation) return wrong_usage(invitation.error().message + " In a shell, put it in quotes.");
  // The addresses must agree in their certificates too, or a link could have the token sent to a stranger.
  const auto known = signed_in(arguments);
  if (arguments.name.empty() && known && known->server == invitation->server) {
    const auto welcome = client::accept_invitation(Api(*known), invitation->code);
    if (welcome) return joined(known->server, *welcome);
    if (welcome.error().cause != client::ApiError::Cause::signed_out) return std::unexpected(welcome.error());
  }
  const Api api({.server = invitation->server});
  TROUPE_TRY(client::preview_invitation(api, invitation->code));
  const auto name = read_name(arguments);
  TROUPE_TRY(name);
  const auto password = read_new_password(arguments, "Password, a new one unless the account exists: ");
  TROUPE_TRY(password);
  const auto welcome = client::redeem_invitation(api, invitation->code, *name, *password);
  TROUPE_TRY(welcome);
  const auto settled = settle_in(arguments, {invitation->server, welcome->account, welcome->token}, *password);
  TROUPE_TRY(settled);
  Report report = joined(invitation->server, *welcome);
  report.warnings = settled->warnings;
  return report;
}

Outcome<> show_identity(const Api& api, const Arguments& /*arguments*/, const AccountArguments& /*own*/) {
  const auto identity = client::identity(api);
  TROUPE_TRY(identity);
  std::vector<std::string_view> allowed;
  for (const protocol::Creation each : protocol::creations) {
    if (identity->may_create[each]) allowed.push_back(name_of(each));
  }
  if (allowed.empty()) allowed.emplace_back("nothing");
  return Report{identity->json(),
                {identity->name + (identity->admin ? ", an administrator" : ""),
                 fmt::format("May create: {}", fmt::join(allowed, ", "))}};
}

Outcome<> change_own_password(const Api& api, const Arguments& arguments, const AccountArguments& /*own*/) {
  const auto current = read_password(arguments, "Current password: ");
  TROUPE_TRY(current);
  if (arguments.password_from_input && std::cin.peek() == std::istream::traits_type::eof())
    return fail("Standard input needs two lines: the current password, then the new one.");
  const auto password = read_new_password(arguments, "New password: ");
  TROUPE_TRY(password);
  return done(client::change_password(api, *current, *password),
              "Changed your password, and ended your other sign-ins and tokens.");
}

Outcome<> list_sessions(const Api& api, const Arguments& arguments, const AccountArguments& /*own*/) {
  return list_report(client::list_sign_ins(api, arguments.name), "sessions", line_of, "There are no sign-ins.");
}

Outcome<> end_sessions(const Api& api, const Arguments& arguments, const AccountArguments& own) {
  if (own.all == (own.id != 0)) return wrong_usage("Give either an id from `troupe session list`, or --all.");
  if (own.all)
    return done(client::end_sign_ins(api, arguments.name), "Ended every sign-in and token but the one in use here.");
  return done(client::end_sign_in(api, own.id, arguments.name), fmt::format("Ended {}.", own.id));
}

Outcome<> create_token(const Api& api, const Arguments& arguments, const AccountArguments& /*own*/) {
  const auto made = client::create_token(api, arguments.name, arguments.lifetime);
  TROUPE_TRY(made);
  return Report{made->json(), {made->token}};
}

Outcome<> list_tokens(const Api& api, const Arguments& arguments, const AccountArguments& /*own*/) {
  auto sessions = client::list_sign_ins(api, arguments.name);
  if (sessions) std::erase_if(*sessions, [](const protocol::SignIn& session) { return session.name.empty(); });
  return list_report(sessions, "tokens", line_of, "There are no tokens.");
}

}  // namespace troupe::cli
