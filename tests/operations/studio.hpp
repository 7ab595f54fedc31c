// A team whose server reads a settings file, so that a test can restart it with other settings.
#pragma once

#include "core/base/files.hpp"
#include "tests/client/link/team.hpp"

namespace troupe::test {

/// Runs `troupe-server` to its end.
inline Finished operate(const std::vector<std::string>& arguments) {
  Command command{{program("troupe-server")}, {{"TROUPE_ADMIN_PASSWORD", std::nullopt}}};
  command.arguments.append_range(arguments);
  return run(command);
}

/// Its exit code and all that it printed, as in "1 troupe-server: …".
inline std::string outcome(const Finished& finished) {
  return fmt::format("{} {}{}", finished.exit_code, finished.output, finished.errors);
}

/// The address that the server printed for its own certificate.
inline client::Address pinned_address(TestServer& server) {
  const std::string output = server.process().output();
  const std::size_t start = output.find("https://");
  REQUIRE(start != std::string::npos);
  return must(client::Address::parse(output.substr(start, output.find('\n', start) - start)));
}

struct Studio {
  explicit Studio(std::string_view settings = {}) : team({"--config", configure(settings)}) {}

  std::string configure(std::string_view settings) const {
    must(write_file(folder / "troupe.conf", settings));
    return folder / "troupe.conf";
  }
  void restart_with(std::string_view settings) {
    REQUIRE(team.server.stop() == 0);
    configure(settings);
    team.server.start();
  }
  client::Address pinned() { return pinned_address(team.server); }

  TemporaryFolder folder;
  Team team;
};

}  // namespace troupe::test
