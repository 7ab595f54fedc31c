// What Troupe remembers for the person at this computer: servers, tokens, and a private folder for each account.
#pragma once

#include <filesystem>
#include <optional>

#include "client/link/api.hpp"

namespace troupe::client {

/// Holds only paths, so it is cheap to copy and any thread may use it. Each call reads or writes a small file.
class Profile {
 public:
  /// What TROUPE_URL and TROUPE_TOKEN say; empty where they are not set.
  struct Overrides {
    std::string url;
    std::string token;
  };

  Profile(std::filesystem::path config_folder, std::filesystem::path data_folder, Overrides overrides = {});
  /// `troupe` under XDG_CONFIG_HOME and XDG_DATA_HOME, with the overrides from the environment.
  static Profile of_user();
  Profile without_token_override() const { return {config_folder_, data_folder_, {.url = overrides_.url}}; }

  /// The server to use, by default the one on this computer, with the account last used there and its token, if any.
  /// A remembered token is only ever paired with the server that issued it. Needs no network.
  Result<Login> login() const;
  /// `login`, failing as signed out when there is no token. The first time that it meets a token from TROUPE_TOKEN it
  /// blocks to ask the server whose it is, and from then on knows that offline too.
  ApiResult<Login> identified_login(const std::stop_token& stop = {}) const;

  /// Makes this the server, account and token to use from now on.
  Result<> remember(const Login& login) const;
  /// Forgets the token for that server, and nothing else: unsent edits wait for the next sign-in.
  Result<> forget_token(const Address& server) const;

  /// For settings that belong to no account, such as a window's layout.
  const std::filesystem::path& config_folder() const { return config_folder_; }
  /// Makes, if need be, the folder that only this user can enter and only this server and account use. Sessions keep
  /// their work under `projects` and `rescued` in it; other names are free.
  Result<std::filesystem::path> account_folder(const Login& login) const;

 private:
  std::filesystem::path config_folder_;
  std::filesystem::path data_folder_;
  Overrides overrides_;
};

}  // namespace troupe::client
