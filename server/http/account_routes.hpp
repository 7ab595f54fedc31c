// The rows that `account_routes` gathers, and what their handlers share.
#pragma once

#include "server/accounts/throttle.hpp"
#include "server/http/route.hpp"

namespace troupe::server {

// Each is defined in the handlers' file of its name.
std::vector<Route> session_routes();
std::vector<Route> invitation_routes();
std::vector<Route> enrolment_routes();
std::vector<Route> oversight_routes();

/// The account that `{name}` in the path names, or else the caller's.
Outcome<Account> account_in_path(Call& call);
std::string name_taken(std::string_view name);

/// Where others reach this server: "HOST:PORT[/prefix]", and whether by TLS.
Outcome<std::pair<std::string, bool>> public_place(const Call& call);

/// One line of 1 to 64 characters. `what` starts the sentence.
Outcome<> check_label(std::string_view label, std::string_view what);
/// The body's "expiresInSeconds".
Outcome<std::chrono::seconds> lifetime_in(const Json& body, std::chrono::seconds fallback = {});
Outcome<protocol::Role> role_named(std::string_view name);

/// Runs `is_right` unless the guess is blocked, and counts the result. Status 429 hides that result.
Outcome<bool> throttled(Call& call, const Guess& guess, const std::function<bool()>& is_right);
/// The enabled account with this name and password, or nothing. Throttled.
Outcome<std::optional<Account>> check_credentials(Call& call, std::string_view name, std::string_view password);
/// Signs in to the account, in the open transaction, and makes it the caller. Returns the token.
Outcome<std::string> start_session(Call& call, const Account& account);

template <class T>
Response list_response(std::string_view key, const std::vector<T>& items) {
  JsonArray list;
  for (const T& item : items) list.push_back(item.json());
  return json_response({{key, std::move(list)}});
}

}  // namespace troupe::server
