#include "server/accounts/recovery.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"
#include "server/accounts/throttle.hpp"
#include "server/cluster/bulletin.hpp"
#include "server/store/audit.hpp"

namespace troupe::server {

Result<std::string> recover_admin(Sql& sql, std::string_view name, const std::optional<std::string>& password,
                                  const Settings& settings) {
  std::string chosen = password.value_or(random_text(20));
  const Result<std::string> hash = hash_password(chosen, settings);
  TROUPE_TRY(hash);
  Transaction transaction(sql);
  std::optional<Account> account = is_storable_text(name) ? store::find_account(sql, name) : std::nullopt;
  if (!account) {
    std::vector<std::string> admins;
    for (const Account& other : store::all_accounts(sql)) {
      if (other.admin) admins.push_back(in_quotes(other.name));
    }
    if (admins.empty()) return fail("There are no accounts yet. The server makes the first when it starts.");
    return fail("There is no account named {}. The administrators are {}.", in_quotes(name), fmt::join(admins, ", "));
  }
  account->password_hash = *hash;
  account->admin = true;
  account->disabled = false;
  account->must_change_password = false;
  store::save_account(sql, *account);
  store::end_sessions(sql, account->id);
  store::forget_name(sql, name_key(name), true);
  store::add_audit(sql, {.action = "account.recover",
                         .sentence = fmt::format("Recovered {} as an administrator, on the server's machine",
                                                 in_quotes(account->name))});
  post_news(sql, {.account = account->id});
  transaction.commit();
  return chosen;
}

}  // namespace troupe::server
