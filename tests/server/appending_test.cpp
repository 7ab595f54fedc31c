// The statement that commits edits, and the LogWriter that runs it, on connections of their own.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <future>

#include "server/base/metrics.hpp"
#include "server/store/log_writer.hpp"
#include "server/store/projects.hpp"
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

TEST_CASE_METHOD(Leased, "The updates of one write share a row, and are read back as they came") {
  const bool listed = GENERATE(false, true);
  const std::size_t projects = GENERATE(1, 2);
  const std::vector<Bytes> updates{"first", Bytes(200, '\0'), "last"};
  const LogWrite write{ProjectId("7"),
                       5,
                       {{.sequence = 1, .author = AccountId{1}, .update = updates[0], .listed = listed},
                        {.sequence = 2, .author = AccountId{300}, .update = updates[1]},
                        {.sequence = 3, .author = AccountId{1}, .update = updates[2]}},
                       Clock::now()};
  const LogWrite other{ProjectId("8"), 5, write.entries, write.follows};
  const std::array writes{&write, &other};
  for (const store::Attempt attempt : {store::Attempt::first, store::Attempt::repeated})
    CHECK(store::append(sql, ServerId{1}, std::span(writes).first(projects), attempt).empty());
  const StoredDocument stored = store::read_document(sql, write.project);
  CHECK(stored.log == updates);
  CHECK(stored.sequence == 3);
  CHECK(store::holds_update(sql, write.project, 1));
  CHECK(store::read_document(sql, write.project, 3).log.empty());
  CHECK(host.sql("SELECT author || ' ' || encode(substr(later_v1, 1, 5), 'hex') FROM updates WHERE project = '7'") ==
        "1 ac02c80100");
  CHECK(host.sql("SELECT count(*) FROM changes WHERE project = '7' AND sequence = 1") == (listed ? "1" : "0"));
}

/// Server 1 has taken project "7" and stored its first two updates. Neither server lives, so either may take it.
struct Streaming : Leased {
  Streaming() {
    store::add_state(sql, project, "state");
    REQUIRE(store_as(1, write(epoch, 1, false)));
    REQUIRE(store_as(1, write(epoch, 2, true)));
  }

  LogWrite write(std::int64_t under, std::int64_t sequence, bool follows) const {
    return {project,
            under,
            {{.sequence = sequence, .update = fmt::format("{}:{}", under, sequence)}},
            follows ? std::optional(Clock::now()) : std::nullopt};
  }
  bool store_as(int server, const LogWrite& wanted) {
    return store::append(sql, ServerId{server}, std::array{&wanted}, store::Attempt::first).empty();
  }
  std::vector<Bytes> log() { return store::read_document(sql, project).log; }
  bool one_comes_to_wait() {
    return eventually([&] { return host.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0"; });
  }

  const ProjectId project{"7"};
  const std::int64_t epoch = store::take_lease(sql, project, ServerId{1}).value().epoch;
};

TEST_CASE_METHOD(Streaming, "A write that follows another reads no lease") {
  const Transaction counting(sql);
  const std::int64_t before = leases_read();
  CHECK(store_as(1, write(epoch, 3, true)));
  CHECK(leases_read() == before);
}

TEST_CASE_METHOD(Streaming, "A takeover fences off the old owner's stream for good, and uses up no number") {
  const bool compacted_before = GENERATE(false, true);
  if (compacted_before) REQUIRE(store::replace_state(sql, project, 2, "state"));
  if (GENERATE(false, true)) store::resign(sql, ServerId{1});
  const std::int64_t next = store::take_lease(sql, project, ServerId{2}).value().epoch;
  CHECK(store::read_document(sql, project).sequence == 2);
  CHECK(log().size() == (compacted_before ? 0 : 2));
  CHECK_FALSE(store::holds_update(sql, project, 3));
  CHECK_FALSE(store_as(1, write(epoch, 3, true)));

  REQUIRE(store_as(2, write(next, 3, false)));
  CHECK(log().back() == "7:3");
  REQUIRE(store::replace_state(sql, project, 3, "state"));
  CHECK_FALSE(store_as(1, write(epoch, 3, true)));
  // As after loading again, with the lease that it believes it has.
  CHECK_FALSE(store_as(1, write(epoch, 4, false)));
  CHECK(log().empty());
}

TEST_CASE_METHOD(Streaming, "A fenced stream costs the others in its commit nothing") {
  store::take_lease(sql, project, ServerId{2});
  const LogWrite fenced = write(epoch, 3, true);
  const LogWrite other{ProjectId("8"), 5, fenced.entries, fenced.follows};
  CHECK(store::append(sql, ServerId{1}, std::array{&other, &fenced}, store::Attempt::first) == std::set{project});
  CHECK(store::holds_update(sql, other.project, 3));
}

TEST_CASE_METHOD(Streaming, "A takeover and a write that meet take turns, and the fence comes after what is stored") {
  Sql other(host.database());
  const auto take = [&] { store::take_lease(other, project, ServerId{2}); };
  SECTION("The write is first") {
    Transaction writing(sql);
    REQUIRE(store_as(1, write(epoch, 3, true)));
    auto taken = std::async(std::launch::async, take);
    CHECK(one_comes_to_wait());
    writing.commit();
    taken.get();
    CHECK_FALSE(store_as(1, write(epoch, 4, true)));
    CHECK(log() == std::vector<Bytes>{"6:1", "6:2", "6:3"});
  }
  SECTION("The takeover is first") {
    Transaction taking(other);
    take();
    auto stored = std::async(std::launch::async, [&] { return store_as(1, write(epoch, 3, true)); });
    CHECK(one_comes_to_wait());
    taking.commit();
    CHECK_FALSE(stored.get());
    CHECK(log() == std::vector<Bytes>{"6:1", "6:2"});
  }
}

TEST_CASE_METHOD(Streaming, "An epoch that has a fence does not come again when the leases are lost") {
  store::take_lease(sql, project, ServerId{2});
  sql.script("DELETE FROM leases");
  CHECK(store::take_lease(sql, project, ServerId{2}).value().epoch > epoch);
}

TEST_CASE_METHOD(Streaming, "A new connection checks the lease, since its database may have gone back") {
  const LogWrite queued = write(epoch, 3, true);
  sql.script("DELETE FROM updates WHERE sequence = 2");
  store::take_lease(sql, project, ServerId{2});
  Sql again(host.database());
  CHECK(store::append(again, ServerId{1}, std::array{&queued}, store::Attempt::first) == std::set{project});
}

TEST_CASE_METHOD(Streaming, "A project that is deleted for good takes no more of a stream") {
  sql.script("UPDATE projects SET trashed_at = now()");
  store::drop_trashed_projects(sql, 0);
  CHECK_FALSE(store_as(1, write(epoch, 3, true)));
  CHECK(log().empty());
}

TEST_CASE_METHOD(Streaming, "Deleting a project fences the server that takes it at that moment") {
  sql.script("UPDATE projects SET trashed_at = now() WHERE id = '7'");
  Sql other(host.database());
  Transaction taking(other);
  const std::int64_t next = store::take_lease(other, project, ServerId{2}).value().epoch;
  auto dropped = std::async(std::launch::async, [&] { store::drop_trashed_projects(sql, 0); });
  CHECK(one_comes_to_wait());
  taking.commit();
  dropped.get();
  CHECK_FALSE(store_as(2, write(next, 3, true)));
}

TEST_CASE_METHOD(Streaming, "A server that would read only the first update of a row cannot read the log at all") {
  CHECK_THROWS_AS(sql.query("SELECT yjs_v1 FROM updates"), DatabaseError);
}

TEST_CASE("A connection that was lost in a transaction is not lent again") {
  const TestServer host;
  Database database(host.database(), "lending");
  {
    const Database::Loan sql = database.borrow();
    REQUIRE(sql->alive());
    {
      const Transaction lost(*sql);
      host.sql("SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE application_name = 'lending'");
    }
    const std::unique_ptr<Sql> newer = database.connect();
    CHECK_FALSE(sql->alive());
  }
  CHECK(database.borrow()->alive());
}

TEST_CASE_METHOD(Streaming, "A lease that was given back leaves no fence") {
  store::free_leases(sql, ServerId{1}, {{project, epoch}});
  store::take_lease(sql, project, ServerId{2});
  CHECK(host.sql("SELECT count(*) FROM updates WHERE count = 0") == "0");
}

struct Writing : Leased {
  /// Gives the thread that answers.
  std::future<std::thread::id> gather(const std::string& project) {
    const LogEntry entry{.sequence = ++sequence, .author = AccountId{1}, .update = "update"};
    std::packaged_task<std::thread::id(bool)> answer(
        [](bool stored) { return stored ? std::this_thread::get_id() : std::thread::id(); });
    auto thread = answer.get_future();
    writer.append_gathered({ProjectId(project), 5, {entry}}, std::move(answer));
    return thread;
  }

  /// It does once the lane has connected and come to rest.
  bool commits_here() {
    return eventually([&] {
      auto commit = writer.plan_commit();
      auto first = gather("7");
      auto second = gather("8");
      commit();
      return std::set{first.get(), second.get()} == std::set{std::this_thread::get_id()};
    });
  }

  Metrics metrics{[] { return ProcessUsage(); }};
  Database database{host.database(), "writing"};
  std::int64_t sequence = 0;
  LogWriter writer{database.connect(), database, ServerId{1}, metrics};
};

TEST_CASE_METHOD(Writing, "A planned commit is made by its caller, and by the lane if it is dropped or cannot be") {
  REQUIRE(commits_here());
  CHECK(host.sql(fmt::format("SELECT count(DISTINCT xmin::text) FROM updates WHERE sequence > {}", sequence - 2)) ==
        "1");

  auto commit = writer.plan_commit();
  auto answered = gather("7");
  std::shared_ptr<const void> gathering;
  SECTION("Dropped") { commit = nullptr; }
  SECTION("While another still gathers") {
    gathering = writer.gather();
    commit();
  }
  const std::thread::id thread = answered.get();
  CHECK(thread != std::thread::id());
  CHECK(thread != std::this_thread::get_id());
}

TEST_CASE_METHOD(Writing, "A planned commit that fails leaves each of its writes to be tried alone") {
  REQUIRE(commits_here());
  host.sql("ALTER TABLE updates ADD CONSTRAINT refuses CHECK (project <> '9')");
  auto commit = writer.plan_commit();
  auto refused = gather("9");
  auto other = gather("10");
  commit();
  CHECK(other.get() != std::thread::id());
  CHECK(refused.wait_for(std::chrono::seconds(0)) == std::future_status::timeout);
  host.sql("ALTER TABLE updates DROP CONSTRAINT refuses");
  CHECK(refused.get() != std::thread::id());
  CHECK(host.sql("SELECT count(*) FROM updates WHERE project IN ('9', '10')") == "2");
}

}  // namespace
}  // namespace troupe::test
