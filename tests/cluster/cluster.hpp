// Three real servers on one PostgreSQL, behind a real nginx with the configuration in deploy/.
#pragma once

#include <deque>

#include "tests/client/link/team.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::test {

class Cluster {
 public:
  explicit Cluster(std::vector<std::string> flags = {});
  ~Cluster();

  /// The server that has the project's lease, and one that has not.
  TestServer& owner() { return servers.at(owner_index()); }
  TestServer& other(std::size_t which = 0) { return servers.at((owner_index() + 1 + which) % servers.size()); }
  /// An editor that knows only nginx's address.
  std::unique_ptr<Seat> open(const std::string& name) const;
  std::string path(std::string_view rest) const { return fmt::format("/api/v1/projects/{}/{}", project, rest); }
  static double metric(const TestServer& server, std::string_view name);

  /// Only its PostgreSQL is used.
  TestServer host;
  std::deque<TestServer> servers;
  /// Of editors of the project, "ada" and "bo".
  std::map<std::string, std::string> tokens;
  std::string admin;
  std::string project;
  RecordId scene;

 private:
  std::size_t owner_index() const;
  void start_nginx();

  TemporaryFolder folder_;
  int nginx_port_ = 0;
  std::optional<Process> nginx_;
};

}  // namespace troupe::test
