// The PostgreSQL that a server runs for itself in its data folder, reachable only through a private Unix socket.
#pragma once

#include <memory>

#include "server/base/settings.hpp"
#include "server/serve/platform.hpp"

namespace troupe::server {

class PrivatePostgres {
 public:
  /// Returns once it takes connections. The caller has locked `data`. With no `programs`, the usual places are tried.
  static Result<std::unique_ptr<PrivatePostgres>> start(const std::filesystem::path& data,
                                                        const std::filesystem::path& programs);
  /// The connection string of the one that another process runs in `data`, once it takes connections.
  static std::optional<std::string> address_in(const std::filesystem::path& data);
  PrivatePostgres(const std::filesystem::path& data, std::filesystem::path programs, platform::FileLock lock);
  ~PrivatePostgres();

  /// Its connection string.
  std::string address() const;
  /// Starts it again if it has ended. Call this now and then.
  void keep_running();
  void stop();

 private:
  /// The lines of postmaster.pid; none if there is no such file.
  std::vector<std::string> postmaster_file() const;
  Result<> take_over();
  Result<> create_cluster();
  Result<> launch();
  Result<> wait_until_ready();
  std::unexpected<Error> failure(std::string_view what) const;

  const std::filesystem::path cluster_;
  const std::filesystem::path log_;
  const std::filesystem::path programs_;
  /// PostgreSQL's processes inherit it, so it is held exactly as long as one of them, or this server, lives.
  const platform::FileLock lock_;
  const std::optional<platform::User> user_;
  std::filesystem::path socket_folder_;
  std::optional<platform::ProcessId> process_;
  Time last_launch_;
};

}  // namespace troupe::server
