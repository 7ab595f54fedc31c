#include "client/cli/command.hpp"

#include <ranges>

namespace troupe::cli {

using client::ApiError;

void Report::add_lines(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line.begin(), line.end());
}

Failure::Failure(const ApiError& error) : message(error.message), code(error.code), shortfall(error.over_quota) {
  if (code.empty()) code = error.cause == ApiError::Cause::unreachable ? "unreachable" : "failed";
}

Outcome<client::Login> signed_in(const Arguments& arguments) {
  auto login = arguments.profile.login();
  TROUPE_TRY(login);
  if (!login->token.empty()) return *std::move(login);
  const Error error{
      fmt::format("You are not signed in to {0}. Run `troupe login {0}`, or set TROUPE_TOKEN.", login->server.text())};
  return std::unexpected(Failure(error, "unauthorized"));
}

}  // namespace troupe::cli
