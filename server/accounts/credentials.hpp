// Names, passwords and tokens. The database holds only hashes of the last two.
#pragma once

#include "core/base/result.hpp"
#include "server/base/settings.hpp"
#include "server/store/accounts.hpp"

namespace troupe::server {

Result<> check_account_name(std::string_view name);

Result<> check_password(std::string_view password);
/// Argon2id, which is slow on purpose. Refuses what `check_password` does.
Result<std::string> hash_password(std::string_view password, const Settings& settings);
/// Takes as long with no account, so that it gives no names away.
bool verify_password(const std::optional<Account>& account, std::string_view password, const Settings& settings);

struct OneTimePassword {
  /// Such as "kmrt-wxab-hnpe-cdfu", to be read out or typed from paper.
  std::string text;
  std::string hash;

  /// Quick, since one this random needs no slow hash.
  static OneTimePassword make();
};

std::string new_session_token();
std::string new_agent_token();
/// By its form alone.
bool is_agent_token(std::string_view token);

/// An agent is found even when it is paused or expired.
std::optional<Caller> identify(Sql& sql, std::string_view token);

/// Makes `admin` if there are no accounts, with `password` or else a random one, which it then returns.
Result<std::optional<std::string>> make_first_account(Sql& sql, std::string_view password, const Settings& settings);

}  // namespace troupe::server
