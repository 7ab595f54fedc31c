// Measuring quotas for Rooms, on connections of the test's own.
#include "server/sync/quotas.hpp"

#include <catch2/catch_test_macros.hpp>
#include <future>

#include "tests/support/server.hpp"

namespace troupe::test {
namespace {

using namespace server;

TEST_CASE("Projects that ask for their quotas at once share connections, and each gets its own keeper's") {
  TestServer host;
  host.make_account("ada");
  host.sql(R"(
      INSERT INTO projects (id, name, creator, keeper)
        SELECT number, 'Test', id, id FROM generate_series(1, 200) AS number, accounts
        WHERE name = CASE WHEN number <= 150 THEN 'admin' ELSE 'ada' END)");
  Database database(host.database(), "asking");
  Threads threads(16);
  Quotas quotas(database, threads);
  std::vector<std::future<std::optional<Measure>>> answers;
  for (int project = 0; project <= 200; ++project) {
    std::packaged_task<std::optional<Measure>(std::optional<Measure>)> answer(std::identity{});
    answers.push_back(answer.get_future());
    quotas.measure(ProjectId(std::to_string(project)), std::move(answer));
  }
  std::vector<std::string> found;
  for (auto& answer : answers) {
    const std::optional<Measure> measure = answer.get();
    found.push_back(measure ? fmt::format("{} keeps {}", measure->quota.account, measure->projects) : "none");
  }
  threads.stop();

  std::vector<std::string> expected{"none"};
  expected.insert(expected.end(), 150, "admin keeps 150");
  expected.insert(expected.end(), 50, "ada keeps 50");
  CHECK(found == expected);
  // Two for looking up keepers, and one for measuring each.
  CHECK(std::stoi(host.sql("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'asking'")) <= 4);
}

}  // namespace
}  // namespace troupe::test
