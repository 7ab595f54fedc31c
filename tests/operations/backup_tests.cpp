#include <csignal>
#include <thread>

#include "server/serve/backup_file.hpp"
#include "server/store/migrations.hpp"
#include "tests/operations/studio.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

void succeed(const std::vector<std::string>& arguments) { REQUIRE_THAT(outcome(operate(arguments)), StartsWith("0 ")); }

/// The hash of every line of PostgreSQL's own dump: tables, rows, keys and sequences, less which servers run.
std::string everything_in(const std::string& database) {
  const Finished dump =
      run({{tool("pg_dump"), "--restrict-key=same", "--exclude-table-data=(server_starts|servers|leases)", database}});
  REQUIRE(dump.exit_code == 0);
  return sha256(dump.output);
}

TEST_CASE("A backup of a running server restores all of its database, and nothing that is not Troupe's") {
  Team team;
  TestServer& server = team.server;
  const Bytes picture = Bytes(3 * limits::mebibyte, '\0') + "\\.\n\xff";
  const std::string path = fmt::format("/api/v1/projects/{}/files/{}", team.project.text(), sha256(picture));
  REQUIRE(server.send("PUT", path, server.admin_token(), picture).status == 200);
  server.make_account("Zoë");
  const std::string releases = fmt::format("/api/v1/projects/{}/releases", team.project.text());
  const std::string link(text_at(server.call("POST", releases, server.admin_token()).json, "link"));
  const std::string game = "/api/v1/games" + link.substr(link.rfind('/'));
  const fs::path backup = team.folder / "backup";
  succeed({"backup", backup, "--data", server.data()});
  CHECK(fs::status(backup).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

  server.sql("CREATE DATABASE copy");
  const std::string copy = server.database() + " dbname=copy";
  succeed({"restore", backup, "--database", copy});
  CHECK(everything_in(copy) == everything_in(server.database()));
  CHECK(server.sql("\\connect copy\nSELECT count(*) FROM leases WHERE server IS NOT NULL") == "0");

  server.sql("\\connect copy\nCREATE TABLE theirs AS SELECT 7");
  succeed({"backup", backup, "--database", copy});
  succeed({"restore", backup, "--database", copy, "--replace"});
  CHECK(server.sql("\\connect copy\nTABLE theirs") == "7");
  TestServer restored({"--database", copy});
  CHECK(restored.records(team.project.text()) == server.records(team.project.text()));
  CHECK(sha256(restored.call("GET", path, team.tokens.at("ada")).body) == sha256(picture));
  CHECK(restored.call("GET", game).json.at("records") == server.call("GET", game).json.at("records"));
  CHECK_FALSE(restored.make_account("cy").empty());
  CHECK_THAT(outcome(operate({"restore", backup, "--database", copy, "--replace"})),
             ContainsSubstring("Stop it first"));
}

TEST_CASE("A backup holds every part of a large state") {
  Team team({"--compact-after", "4096"});
  const std::string project = team.project.text();
  JsonArray steps;
  for (int count = 0; count < 5000; ++count) steps.emplace_back(new_group(team.scene, random_text(40)));
  team.server.edit(project, team.server.admin_token(), JsonObject{{"steps", steps}});
  REQUIRE(eventually([&] { return team.server.sql("SELECT count(*) FROM updates") == "0"; }));
  REQUIRE(std::stoi(team.server.sql("SELECT count(*) FROM state_parts")) > 1);
  const fs::path backup = team.folder / "backup";
  succeed({"backup", backup, "--data", team.server.data()});

  team.server.sql("CREATE DATABASE copy");
  const std::string copy = team.server.database() + " dbname=copy";
  succeed({"restore", backup, "--database", copy});
  const JsonObject restored = TestServer({"--database", copy}).records(project);
  CHECK(restored.size() > steps.size());
  CHECK((restored == team.server.records(project)));
}

TEST_CASE("A backup that is taken during a stream of writes restores the project as it was at one moment") {
  Team team({"--compact-after", "4096"});
  const std::string project = team.project.text();
  const std::string token = team.server.admin_token();
  const auto picture = [](int turn) { return fmt::format("picture {}", turn); };
  const auto path = [&](int turn) {
    return fmt::format("/api/v1/projects/{}/files/{}", project, sha256(picture(turn)));
  };
  std::atomic<int> written = 0;
  const fs::path backup = team.folder / "backup";
  int before = 0;
  {
    const std::jthread writer([&](const std::stop_token& stop) {
      for (int turn = 1; !stop.stop_requested(); written = turn++) {
        team.server.send("PUT", path(turn), token, picture(turn));
        const JsonObject values{{"file", sha256(picture(turn))}};
        team.server.call(
            "POST", fmt::format("/api/v1/projects/{}/edits", project), token,
            plan_of({{"command", "create"}, {"kind", "texture"}, {"name", picture(turn)}, {"values", values}}));
      }
    });
    REQUIRE(eventually([&] { return written >= 20; }));
    // Until writes have landed while one was being taken.
    REQUIRE(eventually([&] {
      before = written;
      succeed({"backup", backup, "--data", team.server.data()});
      return written > before + 1;
    }));
  }

  team.server.sql("CREATE DATABASE copy");
  const std::string copy = team.server.database() + " dbname=copy";
  succeed({"restore", backup, "--database", copy});
  TestServer restored({"--database", copy});
  const Model model = Model::from_json(restored.records(project));
  const int kept = static_cast<int>(model.records().size()) - 2;
  CHECK(kept >= before);
  for (int turn = 1; turn <= kept; ++turn) {
    CHECK(count_named(model, picture(turn)) == 1);
    CHECK(restored.call("GET", path(turn), token).body == picture(turn));
  }
  CHECK(team.server.sql("\\connect copy\nSELECT count(*) FROM changes") == std::to_string(kept + 1));
  restored.edit(project, token, plan_of(new_scene("Afterwards")));
  CHECK(std::ssize(restored.records(project)) == kept + 3);
}

TEST_CASE("Clients that are newer than a restored backup bring their edits back, once each") {
  Team team;
  auto ada = team.online("ada");
  StockClient stock(team.server, team.project.text(), team.tokens.at("bo"));
  REQUIRE(eventually([&] { return stock.synced(); }));
  ada->edit(new_group(team.scene, "Before"));
  REQUIRE(ada->reaches(State::saved));
  const fs::path backup = team.folder / "backup";
  succeed({"backup", backup, "--data", team.server.data()});

  // Each is then the only one to hold its edit.
  stock.disconnect();
  ada->edit(new_group(team.scene, "By Ada"));
  REQUIRE(ada->reaches(State::saved));
  const JsonObject place{{"parent", team.scene.text()}, {"order", "a5"}};
  stock.create("stockRecord1", {{"kind", "group"}, {"name", "By stock"}, {"place", place}});
  team.server.edit(team.project.text(), team.server.admin_token(), plan_of(new_scene("Seen by Ada")));
  REQUIRE(ada->sees("Seen by Ada"));
  team.server.make_account("later");
  REQUIRE(team.server.stop() == 0);

  succeed({"restore", backup, "--data", team.server.data(), "--replace"});
  team.server.start();
  CHECK(team.server.sql("SELECT count(*) FROM accounts WHERE name = 'later'") == "0");
  stock.connect();
  REQUIRE(ada->sees("By stock"));
  REQUIRE(eventually([&] { return team.stored("By Ada") > 0; }));
  for (const char* name : {"Level", "Before", "By Ada", "By stock", "Seen by Ada"}) {
    CHECK(team.stored(name) == 1);
    CHECK(count_named(ada->model(), name) == 1);
  }
  CHECK(eventually([&] { return stock.records().size() == ada->model().records().size(); }));

  // All of that was stored and is lost again, and now the stock client alone returns.
  ada.reset();
  REQUIRE(team.server.stop() == 0);
  succeed({"restore", backup, "--data", team.server.data(), "--replace"});
  team.server.start();
  REQUIRE(eventually([&] { return team.stored("By stock") > 0; }));
  for (const char* name : {"Level", "Before", "By Ada", "By stock", "Seen by Ada"}) CHECK(team.stored(name) == 1);
}

TEST_CASE("Pins survive the loss of the data folder") {
  Studio studio;
  TestServer& server = studio.team.server;
  studio.restart_with("tls-self-signed = true");
  const client::Address pinned = studio.pinned();
  REQUIRE(server.stop() == 0);
  succeed({"backup", studio.folder / "backup", "--data", server.data()});
  fs::remove_all(server.data());
  succeed({"restore", studio.folder / "backup", "--data", server.data()});
  server.start();
  CHECK(must(client::Api({pinned, "", studio.team.tokens.at("ada")}).me()).name == "ada");
}

/// A backup that is whole, with these sections.
void forge(const fs::path& path, const std::vector<Bytes>& sections) {
  server::BackupWriter writer(must(server::platform::NewFile::open(path)));
  for (const Bytes& section : sections) {
    writer.write(section);
    writer.end_section();
  }
  writer.finish();
}

TEST_CASE("A restore that is refused leaves things as they were") {
  Team team;
  const fs::path backup = team.folder / "backup";
  const fs::path bad = team.folder / "bad";
  succeed({"backup", backup, "--data", team.server.data()});
  team.server.make_account("later");
  const auto restoring = [&](const fs::path& file) {
    return outcome(operate({"restore", file, "--data", team.server.data(), "--replace"}));
  };
  CHECK_THAT(restoring(backup), StartsWith("1 ") && ContainsSubstring("already running"));
  REQUIRE(team.server.stop() == 0);
  CHECK_THAT(outcome(operate({"restore", backup, "--data", team.server.data()})), ContainsSubstring("Add --replace"));

  const Bytes whole = must(read_file(backup));
  Bytes flipped = whole;
  flipped[flipped.size() / 2] ^= 1;
  for (const auto& [bytes, cause] : std::map<Bytes, std::string>{{flipped, "is damaged"},
                                                                 {whole + "x", "is damaged"},
                                                                 {whole.substr(0, whole.size() / 2), "is cut short"},
                                                                 {whole.substr(0, whole.size() - 72), "is cut short"},
                                                                 {"", "is not a backup"},
                                                                 {"troupe-backup 2\n", "newer troupe-server"}}) {
    must(write_file(bad, bytes));
    CHECK_THAT(restoring(bad), StartsWith("1 ") && ContainsSubstring(cause));
  }
  CHECK(operate({"restore", bad, "--data", team.folder / "new"}).exit_code == 1);
  CHECK_FALSE(fs::exists(team.folder / "new"));
  forge(bad, {R"({"version": 999})", ""});
  CHECK_THAT(restoring(bad), ContainsSubstring("is of version 999"));
  // This one fails only once the old tables have been dropped.
  forge(bad, {R"({"version": 1, "tables": []})", ""});
  CHECK_THAT(restoring(bad), ContainsSubstring("not those of its version"));

  team.server.start();
  CHECK_FALSE(team.server.sign_in("later").empty());
  CHECK(team.stored("Level") == 1);
}

TEST_CASE("A backup that fails leaves the one before it, and no other file") {
  const TestServer server;
  const TemporaryFolder folder;
  must(write_file(folder / "backup", "earlier"));
  CHECK_THAT(outcome(operate({"backup", folder / "backup", "--data", folder / "typo"})),
             ContainsSubstring("no database"));
  const Finished full = run({{"sh", "-c", R"(ulimit -f 1 && exec "$@")", "sh", program("troupe-server"), "backup",
                              folder / "backup", "--data", server.data()}});
  CHECK_THAT(outcome(full), StartsWith("1 ") && ContainsSubstring("Cannot write"));
  server.sql("INSERT INTO migrations (version) VALUES (999)");
  CHECK_THAT(outcome(operate({"backup", folder / "backup", "--data", server.data()})),
             ContainsSubstring("version 999"));
  CHECK(must(read_file(folder / "backup")) == "earlier");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A migration waits for one that is under way, and an older version's backup is brought up to date") {
  const TestServer host;
  const TemporaryFolder folder;
  host.sql("CREATE DATABASE old");
  const std::string old = host.database() + " dbname=old";
  server::Sql sql(old);
  server::Transaction first(sql);
  must(server::store::migrate_to(sql, 1));
  sql.script(
      "INSERT INTO accounts (name, password_hash, admin, disabled, quota_bytes) VALUES ('ada', '', true, false, 1)");
  Process second(
      {{program("troupe-server"), "serve", "--data", folder.path(), "--listen", "127.0.0.1:0", "--database", old}});
  CHECK(eventually([&] { return host.sql("SELECT locktype FROM pg_locks WHERE NOT granted") == "advisory"; }));
  second.signal(SIGKILL);
  second.wait();
  first.commit();

  succeed({"backup", folder / "backup", "--database", old});
  host.sql("CREATE DATABASE copy");
  succeed({"restore", folder / "backup", "--database", host.database() + " dbname=copy"});
  CHECK(host.sql("\\connect old\nSELECT max(version) FROM migrations") == "1");
  CHECK(host.sql("\\connect copy\nSELECT name, (SELECT max(version) FROM migrations) FROM accounts") ==
        fmt::format("ada|{}", server::store::latest_version()));
}

TEST_CASE("An administrator's password is recovered whether or not the server runs") {
  TestServer server;
  const auto recovered = [&](const std::vector<std::string>& arguments) {
    const Finished finished = operate(arguments);
    REQUIRE_THAT(outcome(finished), StartsWith("0 "));
    const std::string last = finished.output.substr(finished.output.rfind(' ') + 1);
    return last.substr(0, last.size() - 1);
  };
  const auto signs_in = [&](std::string_view password) {
    return server.call("POST", "/api/v1/sessions", {}, {{"name", "admin"}, {"password", password}}).status == 200;
  };
  CHECK(signs_in(recovered({"recover-admin", "--data", server.data()})));
  CHECK_FALSE(signs_in(TestServer::password));
  CHECK(signs_in(recovered({"recover-admin", "admin", "--database", server.database()})));
  CHECK_THAT(outcome(operate({"recover-admin", "nobody", "--data", server.data()})),
             StartsWith("1 ") && ContainsSubstring("admin"));
  REQUIRE(server.stop() == 0);
  const std::string password = recovered({"recover-admin", "--data", server.data()});
  CHECK(server.database_process() == 0);
  server.start();
  CHECK(signs_in(password));
}

}  // namespace
}  // namespace troupe::test
