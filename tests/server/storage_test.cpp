#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <future>
#include <list>

#include "server/store/database.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Type = protocol::Notice::Type;

struct Site {
  explicit Site(std::vector<std::string> flags = {}) : server(std::move(flags)) {}

  bool logs(std::string_view text) {
    return eventually([&] { return server.process().errors().contains(text); });
  }
  /// Until the trigger `fail` is dropped.
  void fail_saves() const {
    server.sql(fmt::format(R"(
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''the disk is full''; END';
        CREATE TRIGGER fail BEFORE INSERT ON updates FOR EACH ROW WHEN (NEW.project = '{}') EXECUTE FUNCTION fail())",
                           project));
  }

  TestServer server;
  std::string token = server.admin_token();
  std::string project = server.make_project(token);
};

/// Holds a lock from a session of its own, so that the server's statements wait at a known point.
class HeldLock {
 public:
  HeldLock(const TestServer& server, std::string_view statement)
      : server_(server), psql_({{tool("psql"), "-XqAt", server.database()}}) {
    psql_.write_line(fmt::format("BEGIN; {}; SELECT 'locked';", statement));
    REQUIRE(psql_.read_line() == "locked");
  }
  bool is_waited_for() const {
    return eventually([&] { return server_.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0"; });
  }

 private:
  const TestServer& server_;
  Process psql_;
};

TEST_CASE("An edit sent right before SIGTERM is stored and confirmed") {
  Site site;
  SyncClient client(site.server, site.project, site.token);
  client.join();
  for (int step = 1; step <= 50; ++step) client.edit(setting("step", step));
  site.server.process().signal(SIGTERM);
  CHECK(client.until_closed() == 1001);
  CHECK(client.receipt == 50);
  CHECK(site.server.process().wait() == 0);
  CHECK(site.server.database_process() == 0);
  site.server.start();
  CHECK(setting_on(site.server, site.project, "step") == 50.0);
}

TEST_CASE("Whatever anyone was shown survives SIGKILL") {
  Site site;
  SyncClient author(site.server, site.project, site.token);
  SyncClient watcher(site.server, site.project, site.token);
  author.join();
  watcher.join();
  for (int step = 1; step <= 1500; ++step) author.edit(setting("step", step));
  REQUIRE(watcher.until([&] { return !setting_in(watcher.document, "step").is_null(); }));
  site.server.kill();
  author.until_closed();
  watcher.until_closed();
  REQUIRE(site.server.database_process() != 0);

  site.server.start();
  CHECK(site.logs("Taking over"));
  const double stored = setting_on(site.server, site.project, "step").as_double();
  CHECK(stored >= setting_in(watcher.document, "step").as_double());
  CHECK(stored >= static_cast<double>(author.receipt));
}

TEST_CASE("A save that fails is tried again and nobody hears of the edit before it succeeds") {
  Site site({"--away-after", "0.1", "--unload-after", "0.1"});
  SyncClient watcher(site.server, site.project, site.token);
  watcher.join();
  site.fail_saves();
  {
    SyncClient author(site.server, site.project, site.token);
    author.join();
    author.edit(setting("a", true));
    REQUIRE(author.until_notice(Type::database_away));
    CHECK(author.receipt == 0);
  }
  REQUIRE(watcher.until_notice(Type::database_away));
  CHECK(setting_in(watcher.document, "a").is_null());
  CHECK(site.server.call("GET", "/api/v1/projects/" + site.project + "/records", site.token).status == 503);
  CHECK(site.logs("the disk is full"));

  SyncClient elsewhere(site.server, site.server.make_project(site.token), site.token);
  elsewhere.join();
  elsewhere.edit(setting("b", true));
  CHECK(elsewhere.until_confirmed());

  site.server.sql("DROP TRIGGER fail ON updates");
  CHECK(watcher.until([&] { return setting_in(watcher.document, "a") == true; }));
  CHECK(watcher.notices.back().type == Type::database_back);
  watcher.send_frame("\x03\xe8", 8);
  CHECK(site.logs("Unloaded project " + site.project));
  CHECK(setting_on(site.server, site.project, "a") == true);
}

TEST_CASE("A shutdown that cannot store an edit says so and fails") {
  Site site({"--shutdown-timeout", "0.5"});
  SyncClient author(site.server, site.project, site.token);
  author.join();
  site.fail_saves();
  author.edit(setting("a", true));
  REQUIRE(site.logs("the disk is full"));
  CHECK(site.server.stop() == 1);
  CHECK(site.logs("could not be stored"));
  author.until_closed();
  CHECK(author.receipt == 0);
}

TEST_CASE("A private PostgreSQL that ends is started again and the edits made meanwhile are stored") {
  Site site;
  SyncClient author(site.server, site.project, site.token);
  author.join();
  const int postgres = site.server.database_process();
  REQUIRE(::kill(postgres, SIGQUIT) == 0);
  REQUIRE(eventually([&] { return site.server.database_process() != postgres; }));
  author.edit(setting("a", true));
  CHECK(site.server.call("GET", "/healthz").status == 200);
  REQUIRE(author.until_confirmed());
  CHECK(site.server.call("GET", "/readyz").status == 200);
  CHECK(site.server.sql("SELECT sum(count) FROM updates") == "1");
}

TEST_CASE("A server that was killed is fenced out of its projects' logs, and one that stopped need not be") {
  Site site;
  SyncClient(site.server, site.project, site.token).join();
  const bool killed = GENERATE(false, true);
  killed ? site.server.kill() : void(site.server.stop());
  site.server.start();
  SyncClient(site.server, site.project, site.token).join();
  CHECK(site.server.sql("SELECT count(*) FROM updates WHERE count = 0") == (killed ? "1" : "0"));
}

TEST_CASE("Clients that join while the project is loading get all of it") {
  Site site;
  site.server.edit(site.project, site.token,
                   parse_json(R"({"steps": [{"command": "create", "kind": "scene"}]})").value());
  site.server.stop();
  site.server.start();
  std::optional<HeldLock> lock(std::in_place, site.server, "LOCK TABLE states");
  SyncClient first(site.server, site.project, site.token);
  REQUIRE(lock->is_waited_for());
  SyncClient second(site.server, site.project, site.token);
  for (SyncClient* client : {&first, &second}) client->send(protocol::Step1{client->document.state_vector()});
  lock.reset();
  for (SyncClient* client : {&first, &second}) {
    REQUIRE(client->until([&] { return client->step2_count == 1; }));
    CHECK(client->document.model().records().size() == 2);
  }
}

TEST_CASE("However many projects are loading, requests are answered and a loaded project can be joined") {
  Site site;
  std::vector<std::string> others(20);
  for (std::string& other : others) other = site.server.make_project(site.token);
  SyncClient resident(site.server, site.project, site.token);
  resident.join();
  std::optional<HeldLock> lock(std::in_place, site.server, "LOCK TABLE state_parts");
  std::list<SyncClient> waiting;
  for (const std::string& other : others) waiting.emplace_back(site.server, other, site.token);
  REQUIRE(lock->is_waited_for());
  CHECK(site.server.call("GET", "/api/v1/me", site.token).status == 200);
  SyncClient joiner(site.server, site.project, site.token);
  joiner.join();
  CHECK(joiner.step2_count == 1);
  lock.reset();
  for (SyncClient& client : waiting) {
    client.join();
    CHECK(client.document.model().records().size() == 1);
  }
}

TEST_CASE("An edit that arrives during compaction is kept and Changes outlive the log") {
  Site site({"--compact-after", "4KiB"});
  SyncClient author(site.server, site.project, site.token);
  author.join();
  {
    // Compaction may read, and then waits to write the new state.
    const HeldLock lock(site.server, "LOCK TABLE states IN SHARE MODE");
    author.edit(setting("before", Json(Bytes(5000, 'x'))));
    REQUIRE(lock.is_waited_for());
    author.edit(setting("during", true));
    REQUIRE(author.until_confirmed());
  }
  REQUIRE(eventually([&] { return site.server.sql("SELECT sequence FROM states") == "1"; }));
  CHECK(site.server.sql("SELECT sequence FROM updates") == "2");
  CHECK(site.server.sql("SELECT count(*) FROM changes") == "2");
  site.server.sql("UPDATE changes SET stored_at = now() - interval '31 days' WHERE sequence = 1");
  site.server.kill();
  site.server.start();
  SyncClient joiner(site.server, site.project, site.token);
  joiner.join();
  CHECK(joiner.document.model().hash() == author.document.model().hash());
  CHECK(eventually([&] { return site.server.sql("SELECT label FROM changes") == "Set during"; }));
}

TEST_CASE("A lone edit waits for neither another project's stream nor its large write") {
  // With so slow a beat, a project that has begun to stream goes on for many seconds.
  Site site({"--batch-window", "1"});
  SyncClient busy(site.server, site.project, site.token);
  SyncClient quiet(site.server, site.server.make_project(site.token), site.token);
  busy.join();
  quiet.join();
  const bool streams = GENERATE(true, false);
  for (int edit = 0; edit < (streams ? 40 : 1); ++edit) busy.edit(setting("a", edit));
  REQUIRE(busy.until_confirmed());
  {
    const HeldLock lock(
        site.server,
        fmt::format("DO $$ BEGIN PERFORM FROM leases WHERE project = '{}' FOR UPDATE; END $$", site.project));
    busy.edit(setting("b", Json(random_text(streams ? 10 : 300'000))));
    REQUIRE(lock.is_waited_for());
    quiet.edit(setting("c", true));
    CHECK(quiet.until_confirmed());
  }
  CHECK(busy.until_confirmed());
}

TEST_CASE("Streaming projects share a commit, and one that cannot be stored costs the other nothing") {
  Site site({"--batch-window", "0.25"});
  const std::string other_project = site.server.make_project(site.token);
  SyncClient first(site.server, site.project, site.token);
  SyncClient other(site.server, other_project, site.token);
  first.join();
  other.join();
  double edits = 0;
  const auto edit_both = [&] {
    for (int edit = 0; edit < 40; ++edit) {
      ++edits;
      for (SyncClient* client : {&first, &other}) client->edit(setting("a", edits));
    }
  };
  REQUIRE(eventually([&] {
    edit_both();
    return first.until_confirmed() && other.until_confirmed() &&
           site.server.sql("SELECT count(DISTINCT xmin::text) FROM updates WHERE sequence + count - 1 > " +
                           std::to_string(first.sent - 40)) == "1";
  }));

  site.fail_saves();
  const std::uint64_t stored = first.sent;
  edit_both();
  CHECK(other.until_confirmed());
  CHECK(setting_on(site.server, other_project, "a") == edits);
  CHECK(site.logs("the disk is full"));
  CHECK(site.server.sql(fmt::format("SELECT sum(count) FROM updates WHERE project = '{}'", site.project)) ==
        std::to_string(stored));

  site.server.sql("DROP TRIGGER fail ON updates");
  CHECK(first.until_confirmed());
  site.server.kill();
  site.server.start();
  CHECK(setting_on(site.server, site.project, "a") == edits);
}

TEST_CASE("A private PostgreSQL has its log in small files and as much of it as usual") {
  const TestServer server;
  CHECK(server.sql(R"(SELECT current_setting(name) FROM unnest(
      '{wal_segment_size, wal_buffers, min_wal_size, max_wal_size}'::text[]) AS name)") == "1MB\n256kB\n80MB\n1GB");
}

TEST_CASE("A long transaction puts its writes on disk as it goes, and goes on where it may not") {
  const TestServer host;
  host.sql("CREATE ROLE plain; REVOKE EXECUTE ON FUNCTION pg_logical_emit_message(bool, text, text, bool) FROM public");
  const bool allowed = GENERATE(true, false);
  server::Sql sql(host.database());
  sql.script("CREATE TABLE parts (content text); GRANT ALL ON parts TO plain");
  if (!allowed) sql.script("SET ROLE plain");
  server::Transaction transaction(sql);
  sql.query("INSERT INTO parts VALUES ('part')");
  const std::string written = sql.query("SELECT pg_current_wal_insert_lsn()").at(0).text(0);
  sql.flush();
  if (allowed) CHECK(sql.query("SELECT pg_current_wal_flush_lsn() >= $1", {written}).at(0).flag(0));
  CHECK(host.sql("TABLE parts").empty());
  transaction.commit();
  CHECK(host.sql("TABLE parts") == "part");
}

TEST_CASE("Only a large write's own transaction skips the filling of new log files, where it may and nobody chose") {
  const TestServer host;
  host.sql("CREATE ROLE plain; CREATE ROLE granted; GRANT SET ON PARAMETER wal_init_zero TO granted");
  const auto fills = [&](std::size_t bytes, std::string_view before) {
    server::Sql sql(host.database());
    sql.script(before);
    server::Transaction transaction(sql);
    sql.expect_to_write(bytes);
    const std::string during = sql.query("SHOW wal_init_zero").at(0).text(0);
    transaction.commit();
    CHECK(sql.query("SHOW wal_init_zero").at(0).text(0) == "on");
    return during == "on";
  };
  CHECK_FALSE(fills(limits::mebibyte, "SET ROLE granted"));
  CHECK(fills(1000, "SET ROLE granted"));
  CHECK(fills(limits::mebibyte, "SET ROLE plain"));
  CHECK(fills(limits::mebibyte, "SET wal_init_zero = on"));
}

TEST_CASE("A file is stored in small parts and reads the same from larger ones") {
  Site site;
  const Bytes bytes = random_text(600'000);
  const std::string path = fmt::format("/api/v1/projects/{}/files/{}", site.project, sha256(bytes));
  REQUIRE(site.server.send("PUT", path, site.token, bytes).status == 200);
  CHECK(site.server.sql("SELECT start FROM file_chunks ORDER BY 1") == "0\n262144\n524288");
  site.server.sql(R"(UPDATE file_chunks SET content = (SELECT string_agg(content, '' ORDER BY start) FROM file_chunks);
                     DELETE FROM file_chunks WHERE start > 0)");
  CHECK((site.server.call("GET", path, site.token).body == bytes));
}

TEST_CASE("An upload under way holds up no large edit in another project of its keeper") {
  Site site;
  const Bytes bytes = random_text(600'000);
  const std::string path =
      fmt::format("/api/v1/projects/{}/files/{}", site.server.make_project(site.token), sha256(bytes));
  SyncClient author(site.server, site.project, site.token);
  author.join();
  std::future<Reply> upload;
  {
    const HeldLock lock(site.server, "LOCK file_chunks IN SHARE MODE");
    upload = std::async(std::launch::async, [&] { return site.server.send("PUT", path, site.token, bytes); });
    REQUIRE(lock.is_waited_for());
    author.edit(setting("large", Json(bytes)));
    CHECK(author.until_confirmed());
  }
  CHECK(upload.get().status == 200);
}

TEST_CASE("A copy under way holds up no large edit in another project of its keeper, and counts once") {
  Site site;
  SyncClient author(site.server, site.project, site.token);
  author.join();
  author.edit(setting("large", Json(random_text(600'000))));
  REQUIRE(author.until_confirmed());
  const auto duplicate = [&] {
    return site.server.call("POST", "/api/v1/projects/" + site.project + "/duplicate", site.token);
  };
  std::future<Reply> copy;
  {
    const HeldLock lock(site.server, "LOCK state_parts IN SHARE MODE");
    copy = std::async(std::launch::async, duplicate);
    REQUIRE(lock.is_waited_for());
    author.edit(setting("other", Json(random_text(300'000))));
    CHECK(author.until_confirmed());
  }
  CHECK(copy.get().status == 200);

  const auto leave_room = [&](std::int64_t bytes) {
    const Json usage = site.server.call("GET", "/api/v1/me/usage", site.token).json;
    site.server.sql(fmt::format("UPDATE accounts SET quota_bytes = {} + {}", to_text(usage.at("usedBytes")), bytes));
  };
  leave_room(850'000);
  CHECK(duplicate().status == 413);
  leave_room(950'000);
  CHECK(duplicate().status == 200);
}

TEST_CASE("A large state is stored in parts, which count once and take the place of any left by other attempts") {
  Site site({"--compact-after", "4KiB", "--unload-after", "0.1"});
  // One compaction was cut short, and one of a newer state is under way.
  site.server.sql(fmt::format("INSERT INTO state_parts VALUES ('{0}', 'cut', 1, 1, 'x'), ('{0}', 'newer', 1, 9, 'y')",
                              site.project));
  const auto stores = [&](std::size_t bytes, std::string_view sequence, std::string_view rows) {
    const Json value(random_text(bytes));
    {
      SyncClient author(site.server, site.project, site.token);
      author.join();
      author.edit(setting("large", value));
      REQUIRE(author.until_confirmed());
    }
    CHECK(eventually([&] {
      return site.server.sql("SELECT sequence FROM states") == sequence &&
             site.server.sql("SELECT count(*) FROM state_parts") == rows;
    }));
    CHECK(site.server.sql("SELECT count(*) FROM updates WHERE count > 0") == "0");
    CHECK(site.server.sql("SELECT attempt FROM state_parts WHERE attempt IN ('cut', 'newer')") == "newer");
    const Json usage = site.server.call("GET", "/api/v1/me/usage", site.token).json;
    CHECK(std::floor(number_at(usage.at("projects").at(0), "documentBytes") / 1000) * 1000 == bytes);
    site.server.kill();
    site.server.start();
    CHECK((setting_on(site.server, site.project, "large") == value));
  };
  stores(600'000, "1", "3");
  stores(3'000'000, "2", "12");
}

TEST_CASE("A state of which a part is lost or refused leaves the log as it is and no parts behind") {
  Site site({"--compact-after", "4KiB"});
  const std::string_view fate = GENERATE("RETURN NULL", "RAISE disk_full");
  site.server.sql(fmt::format(R"(
      CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN {}; END';
      CREATE TRIGGER lose BEFORE INSERT ON state_parts FOR EACH ROW WHEN (NEW.number = 2) EXECUTE FUNCTION lose())",
                              fate));
  SyncClient author(site.server, site.project, site.token);
  author.join();
  author.edit(setting("large", Json(random_text(600'000))));
  REQUIRE(site.logs("was not compacted"));
  CHECK(site.server.sql("SELECT sequence FROM states") == "0");
  CHECK(site.server.sql("SELECT sequence FROM updates") == "1");
  CHECK(site.server.sql("SELECT count(*) FROM state_parts") == "0");
}

TEST_CASE("A project that is damaged in the database fails alone") {
  Site site;
  const std::string bytes = GENERATE(R"('\x01ffffffff0f')", R"('\x0000', '\x010500')");
  site.server.sql(fmt::format("INSERT INTO updates VALUES ('{}', 1, 1, {})", site.project, bytes));
  CHECK_THAT(site.server.call("GET", "/api/v1/projects/" + site.project + "/records", site.token).message(),
             ContainsSubstring("damaged"));
  CHECK(SyncClient(site.server, site.project, site.token).until_closed() == 1013);
  CHECK(site.server.records(site.server.make_project(site.token)).size() == 1);
}

TEST_CASE("A server stops if its database comes back without an edit and the project stays readable") {
  Site site;
  SyncClient ada(site.server, site.project, site.token);
  ada.join();
  ada.edit(setting("forgotten", true));
  REQUIRE(ada.until_confirmed());
  site.server.sql(R"(DELETE FROM updates;
                     SELECT pg_terminate_backend(pid, 30000) FROM pg_locks WHERE locktype = 'advisory')");
  ada.edit(setting("next", true));
  REQUIRE(site.logs("earlier state"));
  CHECK(site.server.process().wait() == 1);

  site.server.start();
  SyncClient again(site.server, site.project, site.token);
  again.join();
  again.send(protocol::Step2{ada.document.encode(again.server_vector)});
  REQUIRE(again.until_confirmed());
  CHECK(setting_on(site.server, site.project, "forgotten") == true);
  CHECK(setting_on(site.server, site.project, "next") == true);
}

TEST_CASE("A server stops if its database was restored while it was cut off") {
  TestServer server;
  server.sql(R"(UPDATE server_starts SET latest = latest + 1;
                SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory')");
  CHECK(server.process().wait() == 1);
  CHECK_THAT(server.process().errors(), ContainsSubstring("has been restored"));
}

}  // namespace
}  // namespace troupe::test
