#include "server/http/account_routes.hpp"

#include "core/base/text.hpp"
#include "server/accounts/credentials.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t label_letters = 64;
constexpr std::chrono::seconds longest_life = std::chrono::years(100);

std::unexpected<Problem> blocked(std::int64_t seconds) {
  const auto count = static_cast<std::size_t>(seconds);
  return std::unexpected(Problem{
      Status::too_many,
      fmt::format("There were too many wrong attempts. Try again in {}, or ask an administrator to lift the block.",
                  count < 60 ? counted(count, "second") : counted((count + 59) / 60, "minute")),
      {{"retryAfterSeconds", seconds}}});
}

}  // namespace

Outcome<Account> account_in_path(Call& call) {
  const bool named = call.parameters.contains("name");
  const std::string& name = named ? call.parameters.at("name") : call.caller.name;
  auto account = named ? store::find_account(call.sql(), name) : store::find_account(call.sql(), call.caller.account);
  if (!account) return problem(Status::not_found, "There is no account named {}.", in_quotes(name));
  return std::move(*account);
}

std::string name_taken(std::string_view name) {
  return fmt::format("There is already an account named {}.", in_quotes(name));
}

Outcome<> check_label(std::string_view label, std::string_view what) { return check_line(label, label_letters, what); }

Outcome<std::chrono::seconds> lifetime_in(const Json& body, std::chrono::seconds fallback) {
  if (member(body, "expiresInSeconds") == nullptr) return fallback;
  const std::chrono::seconds lifetime(static_cast<std::int64_t>(number_at(body, "expiresInSeconds")));
  if (lifetime.count() > 0 && lifetime <= longest_life) return lifetime;
  return problem(Status::invalid, "\"expiresInSeconds\" must be from 1 to {}, or left out.", longest_life.count());
}

Outcome<protocol::Role> role_named(std::string_view name) {
  if (const auto role = protocol::parse_role(name)) return *role;
  return problem(Status::invalid, R"({} is not a role. Use "owner", "editor" or "viewer".)", in_quotes(name));
}

Outcome<bool> throttled(Call& call, const Guess& guess, const std::function<bool()>& is_right) {
  if (const std::int64_t seconds = seconds_to_wait(call.sql(), guess); seconds > 0) return blocked(seconds);
  const bool right = is_right();
  if (const std::int64_t seconds = settle(call.sql(), guess, right, call.services.settings); seconds > 0)
    return blocked(seconds);
  return right;
}

Outcome<std::optional<Account>> check_credentials(Call& call, std::string_view name, std::string_view password) {
  const auto account = is_storable_text(name) ? store::find_account(call.sql(), name) : std::nullopt;
  const Guess guess{call.request.address, std::string(name), account ? account->name : ""};
  return throttled(call, guess,
                   [&] {
                     return verify_password(account, password, call.services.settings) && account && !account->disabled;
                   })
      .transform([&](bool right) { return right ? account : std::nullopt; });
}

}  // namespace troupe::server
