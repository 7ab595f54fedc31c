// Signing in and out, and making accounts.
#include <iostream>

#include "client/cli/command.hpp"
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

}  // namespace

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
  TROUPE_TRY(arguments.profile.remember(*login));

  Report report = signed_in_as(*server, login->account);
  if (const auto used = arguments.profile.login(); !used || used->token != login->token) {
    report.warnings.emplace_back("TROUPE_URL or TROUPE_TOKEN is set, and overrides this sign-in.");
  }
  return report;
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

Outcome<> create_user(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto password = read_password(arguments, fmt::format("Password for {}: ", printable(arguments.name)));
  TROUPE_TRY(password);
  if (!arguments.password_from_input && platform::ask("The same again: ", Echo::off) != *password) {
    return fail("The two passwords differ.");
  }
  TROUPE_TRY(Api(*login).create_user({arguments.name, arguments.admin}, *password));
  return Report{JsonObject{{"name", arguments.name}, {"admin", arguments.admin}},
                {fmt::format("Made the account {}.", arguments.name)}};
}

}  // namespace troupe::cli
