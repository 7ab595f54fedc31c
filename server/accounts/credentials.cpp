#include "server/accounts/credentials.hpp"

#include <sodium.h>

#include <array>

#include "core/base/text.hpp"
#include "server/store/agents.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t name_letters = 64;
constexpr std::size_t password_bytes = 1024;
/// 43 base-62 characters hold 256 bits, so a fast hash is enough to store a token. The prefix lets scanners find a
/// leak.
constexpr std::size_t token_letters = 43;
constexpr std::string_view token_prefix = "troupe_";
constexpr std::string_view agent_token_prefix = "troupe_agent_";
/// In the hash of a one-time password.
constexpr std::string_view quick_parameters = "$m=8,t=1,";

bool is_letter_or_digit(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte >= 0x80 || (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

/// Spaces and marks beyond ASCII that show nothing, with which one name could pass for another.
bool holds_invisible(std::string_view name) {
  constexpr std::array<std::string_view, 8> starts{"\xc2\xa0", "\xc2\xad",     "\xe2\x80",     "\xe2\x81",
                                                   "\xef\xb8", "\xe3\x80\x80", "\xe3\x85\xa4", "\xef\xbb\xbf"};
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.contains(start); });
}

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start.");
}

std::string argon2id(std::string_view password, unsigned passes, std::size_t memory) {
  start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), password.begin(), password.size(), passes, memory,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::runtime_error("There is not enough memory to hash a password.");
  }
  return hash.data();
}

}  // namespace

Result<> check_account_name(std::string_view name) {
  const auto allowed = [](char letter) {
    return is_letter_or_digit(letter) || std::string_view("._-@+' ").contains(letter);
  };
  const bool starts_well = !name.empty() && (is_letter_or_digit(name.front()) || name.front() == '_');
  const bool stray_space = name.ends_with(' ') || name.contains("  ");
  if (!starts_well || stray_space || printable(name, name_letters) != name || holds_invisible(name) ||
      !std::ranges::all_of(name, allowed)) {
    return fail(
        "{} cannot be an account's name. Use 1 to {} letters, digits, . _ - @ + ' and single spaces between them, and "
        "start with a letter, a digit or _.",
        in_quotes(name), name_letters);
  }
  return {};
}

Result<> check_password(std::string_view password) {
  if (password.empty() || password.size() > password_bytes)
    return fail("A password has 1 to {} bytes.", password_bytes);
  return {};
}

Result<std::string> hash_password(std::string_view password, const Settings& settings) {
  TROUPE_TRY(check_password(password));
  return argon2id(password, crypto_pwhash_OPSLIMIT_INTERACTIVE, settings.password_memory);
}

bool verify_password(const std::optional<Account>& account, std::string_view password, const Settings& settings) {
  if (!check_password(password)) return false;
  if (!account || account->password_hash.contains(quick_parameters)) std::ignore = hash_password(password, settings);
  start_sodium();
  return account && crypto_pwhash_str_verify(account->password_hash.c_str(), password.begin(), password.size()) == 0;
}

OneTimePassword OneTimePassword::make() {
  // 72 bits, in letters that are not mistaken for each other or for digits.
  constexpr std::string_view letters = "abcdefghjkmnpqrstuvwxyz";
  start_sodium();
  std::string text;
  for (int count = 0; count < 16; ++count) {
    if (count > 0 && count % 4 == 0) text += '-';
    text += letters[randombytes_uniform(letters.size())];
  }
  return {text, argon2id(text, crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN)};
}

std::string new_session_token() { return fmt::format("{}{}", token_prefix, random_text(token_letters)); }

std::string new_agent_token() { return fmt::format("{}{}", agent_token_prefix, random_text(token_letters)); }

bool is_agent_token(std::string_view token) { return token.starts_with(agent_token_prefix); }

std::optional<Caller> identify(Sql& sql, std::string_view token) {
  return is_agent_token(token) ? store::find_agent_caller(sql, sha256(token)) : store::find_caller(sql, sha256(token));
}

Result<std::optional<std::string>> make_first_account(Sql& sql, std::string_view password, const Settings& settings) {
  if (store::has_accounts(sql)) return std::nullopt;
  std::optional<std::string> made_up = password.empty() ? std::optional(random_text(20)) : std::nullopt;
  const Result<std::string> hash = hash_password(made_up ? *made_up : password, settings);
  TROUPE_TRY(hash);
  store::add_account(sql, {.name = "admin", .password_hash = *hash, .admin = true});
  return made_up;
}

}  // namespace troupe::server
