#include "client/cli/command.hpp"

namespace troupe::cli {

using client::ApiError;

Failure::Failure(const ApiError& error) : message(error.message), code(error.code) {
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
