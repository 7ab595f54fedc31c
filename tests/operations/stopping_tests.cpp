#include <csignal>
#include <sstream>

#include "tests/operations/studio.hpp"

namespace troupe::test {
namespace {

/// Stops a PostgreSQL and its connections' processes, which then neither answer nor hang up.
class Silence {
 public:
  explicit Silence(const TestServer& host) : processes_{host.database_process()} {
    REQUIRE(processes_.front() > 1);
    std::istringstream rows(host.sql("SELECT pid FROM pg_stat_activity WHERE datname = 'silent'"));
    for (int process = 0; rows >> process;) processes_.push_back(process);
    for (const int process : processes_) kill(process, SIGSTOP);
  }
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence() {
    for (const int process : processes_) kill(process, SIGCONT);
  }

 private:
  std::vector<int> processes_;
};

TEST_CASE("A server whose database is silent stops at its deadline, and the editor keeps its edit") {
  const TestServer host;
  host.sql("CREATE DATABASE silent");
  Team team({"--database", host.database() + " dbname=silent", "--shutdown-timeout", "1"});
  const auto ada = team.online("ada");
  {
    const Silence silence(host);
    ada->edit(new_group(team.scene, "Unconfirmed"));
    REQUIRE(ada->reaches(State::database_away));
    team.server.process().signal(SIGTERM);
    CHECK(team.server.process().wait() == 1);
    CHECK(team.server.process().errors().contains("Some edits could not be stored before stopping"));
    REQUIRE(ada->reaches(State::offline));
    CHECK(ada->session.status().unsent == 1);
  }
  team.server.start();
  REQUIRE(ada->reaches(State::saved));
  CHECK(team.stored("Unconfirmed") == 1);
}

}  // namespace
}  // namespace troupe::test
