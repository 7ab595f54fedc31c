#include "client/link/profile.hpp"

#include "client/link/folder_name.hpp"
#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view profile_format = "troupe-profile";
constexpr std::string_view profile_name = "profile.json";

JsonObject empty_profile() { return {{"format", profile_format}, {"version", 1}}; }

Result<Json> read_profile(const fs::path& folder) {
  const auto path = folder / profile_name;
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return Json(empty_profile());
  const auto text = read_file(path, limits::body_bytes);
  TROUPE_TRY(text);
  auto json = parse_json(*text);
  if (!json || text_at(*json, "format") != profile_format) {
    return fail("{} is damaged. Sign in again to replace it.", path.string());
  }
  return json;
}

JsonObject& object_in(JsonObject& parent, std::string_view key) {
  Json& value = parent[key];
  return value.is_object() ? value.get_object() : value.emplace_object();
}

/// Keeps whatever a later version may have added, and what another program wrote a moment ago.
Result<> change_profile(const fs::path& folder, const std::function<void(JsonObject&)>& change) {
  TROUPE_TRY(platform::make_private_folder(folder));
  const auto lock = platform::File::open(folder / "profile.lock");
  TROUPE_TRY(lock);
  TROUPE_TRY(lock->lock());
  Json profile = read_profile(folder).value_or(Json(empty_profile()));
  change(profile.get_object());
  TROUPE_TRY(platform::replace_file(folder / profile_name, to_pretty_text(profile)));
  return {};
}

/// The fingerprint is part of the key, so that a token never goes to the holder of another certificate.
JsonObject& entry_for(JsonObject& profile, const Address& server) {
  return object_in(object_in(profile, "servers"), server.text());
}

/// Notes whose a token is, without keeping the token.
void note_owner(JsonObject& entry, const Login& login) {
  constexpr std::size_t most_owners = 64;
  auto& owners = object_in(entry, "owners");
  if (owners.size() >= most_owners) owners.stable_erase(owners.begin());
  owners[sha256(login.token)] = login.account;
}

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text;
}

}  // namespace

Profile::Profile(fs::path config_folder, fs::path data_folder, Overrides overrides)
    : config_folder_(std::move(config_folder)),
      data_folder_(std::move(data_folder)),
      overrides_(std::move(overrides)) {}

Profile Profile::of_user() {
  return {platform::config_home() / "troupe",
          platform::data_home() / "troupe",
          {platform::environment("TROUPE_URL"), without_blanks(platform::environment("TROUPE_TOKEN"))}};
}

Result<Login> Profile::login() const {
  auto profile = read_profile(config_folder_);
  if (!profile && !overrides_.url.empty() && !overrides_.token.empty()) profile = Json(empty_profile());
  TROUPE_TRY(profile);

  Login login;
  const auto url = overrides_.url.empty() ? text_at(*profile, "server") : overrides_.url;
  if (!url.empty()) {
    const auto server = Address::parse(url);
    if (!server) return fail("{}: {}", overrides_.url.empty() ? profile_name : "TROUPE_URL", server.error().message);
    login.server = *server;
  }
  const Json* stored = object_at(*profile, "servers").if_contains(login.server.text());
  const Json entry = stored != nullptr ? *stored : Json();
  login.account = text_at(entry, "account");
  login.token = text_at(entry, "token");
  if (!overrides_.token.empty() && overrides_.token != login.token) {
    login.token = overrides_.token;
    login.account = text_at(object_at(entry, "owners"), sha256(login.token));
  }
  return login;
}

ApiResult<Login> Profile::identified_login(const std::stop_token& stop) const {
  auto known = login();
  if (!known) return std::unexpected(ApiError{known.error(), ApiError::Cause::signed_out});
  if (known->token.empty()) {
    return std::unexpected(
        ApiError{{fmt::format("You are not signed in to {}.", known->server.text())}, ApiError::Cause::signed_out});
  }
  if (known->account.empty()) {
    const auto account = Api(*known, stop).me();
    TROUPE_TRY(account);
    known->account = account->name;
    // Without the note, the only loss is that the server has to be asked again.
    std::ignore = change_profile(config_folder_,
                                 [&](JsonObject& profile) { note_owner(entry_for(profile, known->server), *known); });
  }
  return *known;
}

Result<> Profile::remember(const Login& login) const {
  return change_profile(config_folder_, [&](JsonObject& profile) {
    profile["server"] = login.server.text();
    if (login.token.empty()) return;  // What is remembered for that server stays.
    auto& entry = entry_for(profile, login.server);
    entry["account"] = login.account;
    entry["token"] = login.token;
  });
}

Result<> Profile::forget_token(const Address& server) const {
  return change_profile(config_folder_, [&](JsonObject& profile) { entry_for(profile, server).erase("token"); });
}

Result<fs::path> Profile::account_folder(const Login& login) const {
  if (login.account.empty()) return fail("Sign in to {} first.", login.server.text());
  auto folder = data_folder_ / folder_name(login.server.url()) / folder_name(lowered(login.account));
  TROUPE_TRY(platform::make_private_folder(folder));
  return folder;
}

}  // namespace troupe::client
