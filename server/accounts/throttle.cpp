#include "server/accounts/throttle.hpp"

#include <boost/asio/ip/address.hpp>

#include "core/base/text.hpp"
#include "server/base/log.hpp"
#include "server/store/audit.hpp"

namespace troupe::server {
namespace {

Counter counter_of(const Guess& guess) { return {network_of(guess.address), guess.name ? name_key(*guess.name) : ""}; }

void count_failure(Sql& sql, const Guess& guess, const Settings& settings) {
  const Counter counter = counter_of(guess);
  const auto span = std::chrono::ceil<std::chrono::milliseconds>(settings.block_time);
  const auto blocked = [&](const std::string& sentence) {
    store::add_audit(sql, {.address = guess.address, .action = "block.start", .sentence = sentence});
    log::info("{}", sentence);
  };
  if (guess.name) {
    const std::string whom = guess.account.empty() ? "an unknown name" : in_quotes(guess.account);
    store::add_audit(
        sql, {.address = guess.address, .action = "session.refuse", .sentence = "Refused a password for " + whom});
    if (store::add_failure(sql, counter, guess.account.empty() ? "(unknown name)" : guess.account,
                           settings.name_attempts, span))
      blocked(fmt::format("Blocked {} at {} after {}", whom, counter.address,
                          counted(settings.name_attempts, "wrong password")));
  }
  if (store::add_failure(sql, {counter.address}, "", settings.address_attempts, span))
    blocked(fmt::format("Blocked the address {} after {}", counter.address,
                        counted(settings.address_attempts, "wrong attempt")));
}

}  // namespace

std::string network_of(std::string_view address) {
  namespace ip = boost::asio::ip;
  boost::system::error_code error;
  const ip::address_v6 parsed = ip::make_address_v6(address, error);
  if (error) return printable(address);
  if (parsed.is_v4_mapped()) return ip::make_address_v4(ip::v4_mapped, parsed).to_string();
  auto bytes = parsed.to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return ip::address_v6(bytes).to_string() + "/64";
}

std::string name_key(std::string_view name) { return sha256(lowered(name)); }

std::int64_t seconds_to_wait(Sql& sql, const Guess& guess) { return store::seconds_blocked(sql, counter_of(guess)); }

std::int64_t settle(Sql& sql, const Guess& guess, bool right, const Settings& settings) {
  const Counter counter = counter_of(guess);
  Transaction transaction(sql);
  store::lock_attempts(sql, counter.address);
  if (const std::int64_t seconds = store::seconds_blocked(sql, counter); seconds > 0) return seconds;
  if (!right) count_failure(sql, guess, settings);
  // The address's count stays, or one's own account would buy endless guesses at the others.
  if (right && guess.name) store::forget_failures(sql, counter);
  transaction.commit();
  return 0;
}

}  // namespace troupe::server
