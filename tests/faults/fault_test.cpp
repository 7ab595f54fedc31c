// Faults while three editors work. TROUPE_FAULTS=N strikes N times in each test.
#include <csignal>
#include <fstream>
#include <random>

#include "tests/client/link/team.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

int rounds() {
  const char* wanted = std::getenv("TROUPE_FAULTS");
  return wanted != nullptr ? std::stoi(wanted) : 3;
}

/// Three editors that add records as fast as they can, and a stock client that only watches.
class Load {
 public:
  Load() {
    open_seats();
    REQUIRE(eventually([&] { return watcher.synced(); }));
  }

  void open_seats() {
    for (const std::string name : {"ada", "bo", "ada"}) seats.push_back(team.online(name));
  }

  /// Ends with edits still on their way.
  void work() {
    for (auto turns = 20 + random_() % 40; turns > 0; --turns) {
      for (const auto& seat : seats) {
        seat->session.poll();
        made_.insert(seat->edit(new_group(team.scene, "Made")).text());
      }
      std::this_thread::sleep_for(std::chrono::microseconds(random_() % 3000));
    }
  }

  void expect(const RecordId& id) { made_.insert(id.text()); }

  /// What the watcher has been shown. It then stays away, so that it cannot be what brings an edit back.
  JsonObject seen() {
    watcher.disconnect();
    return watcher.records();
  }

  void check_that_nothing_is_lost() {
    watcher.connect();
    for (const auto& seat : seats) REQUIRE(converge(*seats.front(), *seat));
    const JsonObject stored = team.server.records(team.project.text());
    CHECK(std::ranges::count_if(made_, [&](const std::string& id) { return !stored.contains(id); }) == 0);
    CHECK(stored.size() == made_.size() + 2);
    CHECK(seats.front()->until([&] { return canonical(seats.front()->model().live_json()) == canonical(stored); }));
    CHECK(eventually([&] { return Json(watcher.records()) == canonical(stored); }));
  }

  Team team{{"--socket-timeout", "3", "--max-queue", "64KiB", "--compact-after", "20KiB", "--away-after", "0.2"}};
  std::vector<std::unique_ptr<Seat>> seats;
  StockClient watcher{team.server, team.project.text(), team.tokens.at("bo")};

 private:
  std::mt19937 random_{7};
  std::set<std::string> made_;
};

/// As a crash in the middle of a write leaves them.
int tear_journals(const std::filesystem::path& folder) {
  int torn = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || !entry.path().filename().string().contains("journal")) continue;
    std::ofstream(entry.path(), std::ios::app | std::ios::binary) << "\x40\x01";
    ++torn;
  }
  return torn;
}

TEST_CASE("Killing the server under load loses nothing that was seen or that a torn journal holds") {
  Load load;
  for (int round = 0; round < rounds(); ++round) {
    INFO("round " << round);
    load.work();
    load.team.server.kill();
    const JsonObject seen = load.seen();
    // With the editors gone too, only the database can have what was seen.
    load.seats.clear();
    REQUIRE(tear_journals(load.team.folder.path()) >= 3);
    load.team.server.start();
    const JsonObject stored = load.team.server.records(load.team.project.text());
    REQUIRE(std::ranges::count_if(seen, [&](const auto& entry) { return !stored.contains(entry.key()); }) == 0);
    load.open_seats();
    load.watcher.connect();
    REQUIRE(eventually([&] { return load.watcher.synced(); }));
  }
  load.check_that_nothing_is_lost();
}

TEST_CASE("Killing PostgreSQL under load loses nothing") {
  Load load;
  for (int round = 0; round < rounds(); ++round) {
    load.work();
    const int postgres = load.team.server.database_process();
    REQUIRE(postgres > 0);
    REQUIRE(::kill(postgres, SIGKILL) == 0);
    load.work();
    REQUIRE(eventually([&] {
      const int now = load.team.server.database_process();
      return now > 0 && now != postgres && load.team.server.call("GET", "/readyz").status == 200;
    }));
  }
  load.check_that_nothing_is_lost();
}

TEST_CASE("While writes fail as on a full disk nobody sees an edit and afterwards none is lost") {
  Load load;
  load.team.server.sql(R"(CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                          AS $$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$)");
  for (int round = 0; round < rounds(); ++round) {
    load.work();
    load.team.server.sql("CREATE TRIGGER no_room BEFORE INSERT ON updates EXECUTE FUNCTION no_room()");
    const RecordId unstored = load.seats.front()->edit(new_group(load.team.scene, "Unstored"));
    load.work();
    REQUIRE(load.seats.front()->reaches(State::database_away));
    CHECK(!load.watcher.records().contains(unstored.text()));
    load.team.server.sql("DROP TRIGGER no_room ON updates");
    load.expect(unstored);
  }
  load.check_that_nothing_is_lost();
}

TEST_CASE("A client that stops reading and never closes is dropped under load and catches up later") {
  Load load;
  Seat& seat = *load.seats.at(1);
  for (int round = 0; round < (rounds() + 2) / 3; ++round) {
    load.watcher.set_presence(JsonObject{{"here", round}});
    REQUIRE(seat.until([&] { return seat.session.peers().size() == 3; }));
    load.watcher.process().signal(SIGSTOP);
    load.work();
    REQUIRE(seat.reaches(State::saved));
    const bool dropped = seat.until([&] { return seat.session.peers().size() == 2; });
    load.work();
    load.watcher.process().signal(SIGCONT);
    REQUIRE(dropped);
  }
  load.check_that_nothing_is_lost();
}

}  // namespace
}  // namespace troupe::test
