#include "server/http/permissions.hpp"

namespace troupe::server {

bool may_create(const Account& account, const protocol::Policy& policy, Creation creation) {
  const protocol::Permission own = account.permissions[creation];
  if (account.admin || own == protocol::Permission::allowed) return true;
  return own == protocol::Permission::by_policy && !policy.administrators_only[creation];
}

Outcome<> check_may_create(Call& call, Creation creation) {
  const std::optional<Account> account = store::find_account(call.sql(), call.caller.account);
  if (account && !call.caller.agent && may_create(*account, store::policy(call.sql()), creation)) return {};
  return problem(Status::forbidden, "You may not create {} on this server. An administrator can allow it.",
                 name_of(creation));
}

Outcome<> check_password_chosen(const Caller& caller, const Route& route) {
  constexpr std::array<std::string_view, 3> open{"api/v1/me", "api/v1/me/password", "api/v1/sessions/current"};
  if (!caller.must_change_password || std::ranges::contains(open, route.pattern)) return {};
  return std::unexpected(Problem{Status::forbidden,
                                 "Choose a password of your own first, in the editor or with \"troupe password\".",
                                 {{"mustChangePassword", true}}});
}

}  // namespace troupe::server
