// The statement that commits edits, on a connection of its own.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "server/store/documents.hpp"
#include "tests/support/server.hpp"

namespace troupe::test {
namespace {

using namespace server;

/// Server 1 holds the projects "1" to "200" under epoch 5, but for "2", which server 2 holds.
struct Leased {
  Leased() {
    sql.script(R"(
        ALTER TABLE leases SET (autovacuum_enabled = off);
        INSERT INTO servers SELECT id, '', 0, '', '', now() FROM generate_series(1, 2) AS id;
        INSERT INTO projects (id, name, creator, keeper)
          SELECT number, 'Test', id, id FROM generate_series(1, 200) AS number, accounts;
        INSERT INTO leases SELECT id, CASE id WHEN '2' THEN 2 ELSE 1 END, 5 FROM projects)");
    store::prepare_to_append(sql);
  }

  std::set<ProjectId> append(const std::map<std::string, std::int64_t>& epochs, bool listed) {
    const LogEntry entry{.sequence = 1, .author = AccountId{1}, .update = "update", .listed = listed};
    std::vector<LogWrite> writes;
    for (const auto& [project, epoch] : epochs) writes.push_back({ProjectId(project), epoch, {entry}});
    std::vector<const LogWrite*> pointers;
    for (const LogWrite& write : writes) pointers.push_back(&write);
    return store::append(sql, ServerId{1}, pointers, store::Attempt::first);
  }

  std::int64_t leases_read() {
    return sql.query("SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'leases'")
        .at(0)
        .number(0);
  }

  TestServer host;
  Sql sql{host.database()};
};

TEST_CASE_METHOD(Leased, "A commit reads the leases of its own projects and no others") {
  const bool listed = GENERATE(false, true);
  const Transaction counting(sql);
  const std::int64_t before = leases_read();
  CHECK(append({{"7", 5}}, listed).empty());
  CHECK(leases_read() - before == 1);
  CHECK(append({{"8", 5}, {"9", 5}, {"150", 5}}, listed).empty());
  CHECK(leases_read() - before == 4);
}

TEST_CASE_METHOD(Leased, "A commit leaves out and names the projects whose lease is not held") {
  const bool listed = GENERATE(false, true);
  CHECK(append({{"1", 5}, {"2", 5}, {"3", 4}, {"4", 5}, {"gone", 5}}, listed) ==
        std::set{ProjectId("2"), ProjectId("3"), ProjectId("gone")});
  CHECK(append({{"2", 5}}, listed) == std::set{ProjectId("2")});
  CHECK(append({{"3", 4}}, listed) == std::set{ProjectId("3")});
  CHECK(host.sql("SELECT string_agg(project, ' ' ORDER BY project) FROM updates") == "1 4");
  CHECK(host.sql("SELECT count(*) FROM changes") == (listed ? "2" : "0"));
}

}  // namespace
}  // namespace troupe::test
