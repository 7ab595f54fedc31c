#include <catch2/generators/catch_generators.hpp>
#include <csignal>

#include "server/store/documents.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

/// Two editors behind nginx that add records.
struct Work : Cluster {
  using Cluster::Cluster;

  /// Ends with edits still on their way.
  void work() {
    for (int turn = 0; turn < 40; ++turn) {
      for (const auto& seat : seats) {
        seat->session.poll();
        seat->edit(new_group(scene, "Made"));
        ++made;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

  void check_that_nothing_is_lost(TestServer& asked) {
    REQUIRE(converge(*seats[0], *seats[1]));
    CHECK(count_named(seats[0]->model(), "Made") == made);
    CHECK(count_named(Model::from_json(asked.records(project)), "Made") == made);
    server::Sql sql(host.database());
    const server::StoredDocument stored = server::store::read_document(sql, ProjectId(project));
    CHECK(std::ssize(stored.log) == stored.sequence - std::stoll(host.sql("SELECT sequence FROM states")));
  }

  std::array<std::unique_ptr<Seat>, 2> seats{open("ada"), open("bo")};
  int made = 0;
};

TEST_CASE("When a project's owner is killed another server takes over and nothing is lost") {
  Work cluster;
  TestServer& survivor = cluster.other();
  StockClient watcher(survivor, cluster.project, cluster.tokens.at("bo"));
  REQUIRE(eventually([&] { return watcher.synced(); }));
  CHECK(Cluster::metric(cluster.other(1), "troupe_forwarded_total") == 0);
  CHECK(Cluster::metric(cluster.owner(), "troupe_sync_sockets") >= 3);

  cluster.work();
  cluster.owner().kill();
  cluster.work();
  cluster.check_that_nothing_is_lost(survivor);
  CHECK(cluster.owner().process().running());
  CHECK(cluster.host.sql("SELECT epoch FROM leases") == "2");
  CHECK(eventually([&] { return count_named(Model::from_json(watcher.records()), "Made") == cluster.made; }));
}

TEST_CASE("A frozen owner loses its project and on waking can neither write nor broadcast") {
  Work cluster({"--lease-time", "3"});
  TestServer& frozen = cluster.owner();
  TestServer& next = cluster.other();
  SyncClient author(frozen, cluster.project, cluster.tokens.at("ada"));
  SyncClient watcher(frozen, cluster.project, cluster.tokens.at("bo"));
  author.join();
  watcher.join();
  cluster.work();
  frozen.process().signal(SIGSTOP);
  author.edit(setting("stale", true));
  author.send_presence(77, 1, "{}");

  // This is first passed to the frozen one, and waits until its lease has expired.
  SyncClient newcomer(next, cluster.project, cluster.tokens.at("bo"));
  newcomer.join();
  newcomer.edit(setting("fresh", true));
  REQUIRE(newcomer.until_confirmed());
  cluster.work();

  frozen.process().signal(SIGCONT);
  CHECK(author.until_closed() == 1013);
  CHECK(watcher.until_closed() == 1013);
  CHECK(author.receipt == 0);
  CHECK(setting_in(watcher.document, "stale").is_null());
  CHECK_FALSE(watcher.presence.contains(77));
  cluster.check_that_nothing_is_lost(frozen);
  CHECK(setting_on(frozen, cluster.project, "stale").is_null());
  CHECK(setting_on(frozen, cluster.project, "fresh") == true);
  CHECK(&cluster.owner() == &next);
}

TEST_CASE("A server that is cut off from the database, or only from its news, lets its clients go") {
  Cluster cluster({"--lease-time", "3"});
  cluster.host.sql("CREATE ROLE remote LOGIN SUPERUSER");
  TestServer remote(
      {"--database", cluster.host.database() + " user=remote", "--lease-time", "3", "--trusted-proxy", "127.0.0.1"});
  const std::string project = remote.make_project(cluster.admin);
  SyncClient client(remote, project, cluster.admin);
  client.join();
  client.edit(setting("before", true));
  REQUIRE(client.until_confirmed());

  const std::string secret = cluster.host.sql(
      fmt::format("SELECT secret FROM servers JOIN leases ON server = id WHERE project = '{}'", project));
  const std::string_view which =
      GENERATE("true", "query IN ('SELECT 1', 'LISTEN \"troupe\"') AND NOT pid IN (SELECT pid FROM pg_locks)");
  cluster.host.sql(fmt::format(R"(ALTER ROLE remote NOLOGIN;
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'remote' AND {})",
                               which));
  CHECK(client.until_closed() == 1013);
  const ServerConnection proxied(remote.port());
  proxied.write("GET /api/v1/me HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n");
  CHECK(proxied.read(1).empty());
  for (const std::string_view address : {"127.0.0.1", "192.0.2.1"}) {
    const ServerConnection forwarded(remote.port());
    forwarded.write(fmt::format("GET /api/v1/me HTTP/1.1\r\nTroupe-Forwarded: {} {}\r\n\r\n", secret, address));
    const Bytes answer = forwarded.read(4096);
    CHECK(answer.starts_with("HTTP/1.1 421"));
    CHECK(answer.contains("has lost its database"));
  }
  CHECK(setting_on(cluster.other(), project, "before") == true);

  cluster.host.sql("ALTER ROLE remote LOGIN");
  CHECK(eventually(
      [&] { return remote.call("GET", "/api/v1/projects/" + project + "/records", cluster.admin).status == 200; }));
}

TEST_CASE("The database refuses a write under an old epoch and only that project is closed") {
  Cluster cluster;
  TestServer& owner = cluster.owner();
  SyncClient author(owner, cluster.project, cluster.admin);
  SyncClient neighbour(owner, owner.make_project(cluster.admin), cluster.admin);
  author.join();
  neighbour.join();

  // A takeover that is not yet committed when the write arrives, and of which the owner is told nothing.
  Process psql({{tool("psql"), "-XqAt", cluster.host.database()}});
  psql.write_line(
      fmt::format("BEGIN; UPDATE leases SET epoch = epoch + 1 WHERE project = '{}'; SELECT 1;", cluster.project));
  REQUIRE(psql.read_line() == "1");
  author.edit(setting("stale", true));
  REQUIRE(eventually([&] { return cluster.host.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0"; }));
  psql.write_line("COMMIT;");

  CHECK(author.until_closed() == 1013);
  CHECK(author.receipt == 0);
  CHECK(setting_on(owner, cluster.project, "stale").is_null());
  neighbour.edit(setting("a", true));
  CHECK(neighbour.until_confirmed());
  CHECK(Cluster::metric(owner, "troupe_leases_lost_total") == 1);
}

TEST_CASE("The database refuses the stream of an owner that does not know it was deposed") {
  TestServer server({"--batch-window", "0.1", "--lease-time", "600"});
  const std::string token = server.admin_token();
  const std::string project = server.make_project(token);
  SyncClient author(server, project, token);
  author.join();
  double value = 0;
  const auto drag = [&] { author.send(protocol::Update{author.document.commit(setting("a", ++value)).value()}); };
  // Only the first commit of each second lists the stream, and so looks at the lease.
  REQUIRE(eventually([&] {
    for (int move = 0; move < 40; ++move) drag();
    return author.until_confirmed() &&
           server.sql("SELECT (SELECT max(sequence) FROM updates) > max(sequence) FROM changes") == "t";
  }));

  server.sql(fmt::format("SELECT take_lease('{}', id) FROM servers", project));
  const double stored = value;
  drag();
  CHECK(author.until_closed() == 1013);
  CHECK(author.receipt == author.sent - 1);
  CHECK(setting_on(server, project, "a") == stored);
}

TEST_CASE("How long editors go unsaved when their owner ends", "[.benchmark]") {
  Work cluster;
  for (const auto& [name, signal] : {std::pair("SIGKILL", SIGKILL), {"SIGTERM", SIGTERM}, {"SIGSTOP", SIGSTOP}}) {
    fmt::print("{}, seconds until both editors have had a new edit stored:", name);
    for (int round = 0; round < (signal == SIGSTOP ? 2 : 5); ++round) {
      TestServer& owner = cluster.owner();
      cluster.work();
      const auto start = std::chrono::steady_clock::now();
      owner.process().signal(signal);
      cluster.work();
      if (signal == SIGTERM) owner.process().wait();
      for (const auto& seat : cluster.seats) seat->edit(new_group(cluster.scene, "After"));
      for (const auto& seat : cluster.seats) REQUIRE(seat->reaches(State::saved));
      fmt::print(" {:.2f}", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      if (owner.process().running()) owner.kill();
      owner.start();
      std::this_thread::sleep_for(std::chrono::seconds(3));
    }
    fmt::print("\n");
  }
  cluster.check_that_nothing_is_lost(cluster.owner());
}

TEST_CASE("A rolling restart loses nothing") {
  Work cluster;
  for (int round = 0; round < 2; ++round) {
    for (TestServer& server : cluster.servers) {
      cluster.work();
      server.process().signal(SIGTERM);
      cluster.work();
      CHECK(server.process().wait() == 0);
      server.start();
      REQUIRE(cluster.seats[0]->reaches(State::saved));
    }
  }
  cluster.check_that_nothing_is_lost(cluster.servers.front());
  CHECK(std::stoi(cluster.host.sql("SELECT epoch FROM leases")) >= 3);
  CHECK(cluster.host.sql("SELECT count(*) FROM servers WHERE server_lives(servers)") == "3");
}

TEST_CASE("A transaction that a frozen server left open does not hold the others up") {
  Cluster cluster({"--lease-time", "3"});
  TestServer& frozen = cluster.other();
  Process psql({{tool("psql"), "-XqAt", cluster.host.database()}});
  psql.write_line("BEGIN; SELECT FROM accounts WHERE name = 'bo' FOR UPDATE; SELECT 1;");
  REQUIRE(psql.read_line() == "1");
  const ServerConnection pending(frozen.port());
  pending.write(fmt::format("DELETE /api/v1/users/bo HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n", cluster.admin));
  REQUIRE(eventually([&] { return cluster.host.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0"; }));
  frozen.process().signal(SIGSTOP);
  psql.write_line("COMMIT;");
  CHECK(cluster.other(1).call("DELETE", "/api/v1/sessions/current", cluster.tokens.at("bo")).status == 200);
}

}  // namespace
}  // namespace troupe::test
