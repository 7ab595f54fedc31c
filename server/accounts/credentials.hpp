// Names, passwords and tokens. The database holds only hashes of the last two.
#pragma once

#include "core/base/result.hpp"
#include "server/base/settings.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server {

Result<> check_account_name(std::string_view name);

/// Argon2id, which is slow on purpose. Refuses an empty or overlong password.
Result<std::string> hash_password(std::string_view password, const Settings& settings);

/// A new token, or nothing. Takes as long for a name that does not exist, so that it gives no names away.
std::optional<std::string> sign_in(Sql& sql, std::string_view name, std::string_view password,
                                   const Settings& settings);

std::string new_agent_token();
/// By its form alone.
bool is_agent_token(std::string_view token);

/// An agent is found even when it is paused or expired.
std::optional<Caller> identify(Sql& sql, std::string_view token);

/// Makes `admin` if there are no accounts, with `password` or else a random one, which it then returns.
Result<std::optional<std::string>> make_first_account(Sql& sql, std::string_view password, const Settings& settings);

}  // namespace troupe::server
