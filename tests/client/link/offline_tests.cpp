#include <csignal>
#include <iostream>

#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "tests/client/link/full_disk.hpp"
#include "tests/client/link/team.hpp"

namespace troupe::test {
namespace {

using namespace client;
namespace fs = std::filesystem;

fs::path find_file(const fs::path& folder, std::string_view name) {
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.path().filename() == name) return file.path();
  }
  return {};
}

// Hidden: the next test runs it as a process of its own, to kill it.
TEST_CASE("An editor that edits offline and waits", "[.][doomed]") {
  const Json given = must(parse_json(platform::environment("DOOMED")));
  const auto seat = Team::open({{must(Address::parse(text_at(given, "url"))), "ada", "token"},
                                ProjectId(text_at(given, "project")),
                                text_at(given, "folder")},
                               State::offline);
  must(seat->session.add_file("a picture"));
  for (int i = 0; i < 10; ++i) seat->edit(new_group(RecordId(text_at(given, "scene")), "Survivor"));
  seat->edit(new_group(RecordId(text_at(given, "scene")), "Last"));
  std::cin.get();
}

TEST_CASE("An editor that is killed offline reopens offline with its edits and files") {
  Team team;
  team.online("ada");
  const JsonObject given{{"url", team.nowhere.address().text()},
                         {"project", team.project.text()},
                         {"folder", (team.folder / "ada").string()},
                         {"scene", team.scene.text()}};
  Process doomed({{fs::read_symlink("/proc/self/exe"), "[doomed]"}, {{"DOOMED", to_text(given)}}});
  const auto journal = find_file(team.folder.path(), "1.journal");
  REQUIRE(eventually([&] { return read_file(journal).value_or("").contains("\"Last\""); }));
  doomed.signal(SIGKILL);
  REQUIRE(doomed.wait() == 128 + SIGKILL);

  auto ada = team.offline("ada");
  CHECK(count_named(ada->model(), "Survivor") == 10);
  CHECK(ada->session.status().text() == "Offline with 11 changes");
  ada.reset();
  team.online("ada");
  CHECK(team.stored("Survivor") == 10);
  CHECK(must(Api(team.options("bo").login).get_file(team.project, sha256("a picture"))) == "a picture");
  CHECK(team.offline("ada")->session.status().unsent == 0);
}

TEST_CASE("After a long time apart both sides' edits are there and the clashes are listed") {
  Team team;
  auto bo = team.online("bo");
  const auto a = bo->edit(new_group(team.scene, "A"));
  const auto b = bo->edit(new_group(team.scene, "B"));
  REQUIRE(bo->reaches(State::saved));
  team.online("ada");

  auto ada = team.offline("ada");
  ada->edit(new_group(a, "Ada's child"));
  ada->edit(setting(a, "rotation", 10));
  ada->edit({{"command", "move"}, {"id", a.text()}, {"parent", b.text()}});
  bo->edit(new_group(a, "Bo's child"));
  bo->edit(setting(a, "rotation", 20));
  bo->edit({{"command", "move"}, {"id", b.text()}, {"parent", a.text()}});
  REQUIRE(bo->reaches(State::saved));
  ada.reset();

  ada = team.online("ada");
  REQUIRE(converge(*ada, *bo));
  CHECK(ada->model().live_json() == bo->model().live_json());
  for (const auto* name : {"A", "B", "Ada's child", "Bo's child"}) CHECK(count_named(bo->model(), name) == 1);
  REQUIRE(ada->conflicts.size() == 1);
  CHECK(ada->conflicts[0].key == "rotation");
  CHECK(ada->conflicts[0].mine == Json(10.0));
  CHECK(ada->conflicts[0].theirs == Json(20.0));
}

TEST_CASE("The offline work of two editors of one account is all sent by the next") {
  Team team;
  {
    const auto first = team.online("ada");
    const auto second = team.online("ada");
    team.server.kill();
    first->edit(new_group(team.scene, "First"));
    second->edit(new_group(team.scene, "Second"));
  }
  team.server.start();
  team.online("ada");
  CHECK(team.stored("First") == 1);
  CHECK(team.stored("Second") == 1);
}

TEST_CASE("A project that was never opened here is not shown as empty while offline") {
  const LocalPort nowhere;
  const TemporaryFolder folder;
  Seat seat({{nowhere.address(), "ada", "token"}, ProjectId("../project"), folder.path()});
  REQUIRE(seat.reaches(State::offline));
  CHECK(seat.session.status().reason.contains("nothing is listening"));
  CHECK_FALSE(seat.session.loaded());
  CHECK_FALSE(seat.session.commit(founding_change()));
}

TEST_CASE("A server restored from a backup gets its edits and files back") {
  Team team;
  const auto ada = team.online("ada");
  const auto backup = team.folder / "backup";
  team.server.stop();
  REQUIRE(run({{"cp", "-a", team.server.data(), backup}}).exit_code == 0);
  team.server.start();
  const auto hash = must(ada->session.add_file("a picture"));
  const auto lost = ada->edit(new_group(team.scene, "Lost"));
  REQUIRE(ada->reaches(State::saved));

  team.server.stop();
  ada->edit(new_group(lost, "Built on it"));
  fs::remove_all(team.server.data());
  fs::rename(backup, team.server.data());
  team.server.start();
  REQUIRE(ada->reaches(State::saved));
  CHECK(ada->is_told("lost changes"));
  CHECK(team.stored("Lost") == 1);
  CHECK(team.stored("Built on it") == 1);
  CHECK(eventually([&] { return Api(team.options("bo").login).get_file(team.project, hash).has_value(); }));
}

TEST_CASE("A full disk is reported and what waited is written once there is room") {
  Team team;
  team.online("ada");
  auto ada = team.offline("ada");
  const bool reported = [&] {
    const FullDisk full(fs::file_size(find_file(team.folder.path(), "1.journal")) + 20);
    ada->edit(new_group(team.scene, "Waited"));
    return ada->until([&] { return !ada->session.status().disk_problem.empty(); });
  }();
  CHECK(reported);
  CHECK(ada->is_told("lost on closing"));
  REQUIRE(ada->until([&] { return ada->session.status().disk_problem.empty(); }));
  ada.reset();
  CHECK(count_named(team.offline("ada")->model(), "Waited") == 1);
}

TEST_CASE("A damaged cache is fetched again without losing the unsent edits") {
  Team team;
  auto ada = team.online("ada");
  ada->edit(setting(team.scene, "property/notes", Json(std::string(limits::mebibyte, 'n'))));
  REQUIRE(ada->reaches(State::saved));
  REQUIRE(eventually([&] { return !find_file(team.folder.path(), "1.cache").empty(); }));
  ada.reset();
  team.offline("ada")->edit(new_group(team.scene, "Unsent"));

  const auto cache = find_file(team.folder.path(), "1.cache");
  Bytes bytes = must(read_file(cache));
  bytes[bytes.size() / 2] ^= 1;
  must(write_file(cache, bytes));
  ada = team.online("ada");
  CHECK(ada->is_told("damaged"));
  CHECK(count_named(ada->model(), "Unsent") == 1);
  CHECK(team.stored("Unsent") == 1);
}

TEST_CASE("A file is fetched once the server has it and again if the cached copy is damaged") {
  Team team;
  const auto ada = team.online("ada");
  const auto hash = sha256("a picture");
  CHECK(ada->session.file(hash) == nullptr);
  must(Api(team.options("bo").login).put_file(team.project, hash, "a picture"));
  REQUIRE(ada->until([&] { return ada->session.file(hash) != nullptr; }));

  must(write_file(find_file(team.folder.path(), hash), "rotten"));
  ada->session.release_file(hash);
  REQUIRE(ada->until([&] { return ada->session.file(hash) != nullptr; }));
  CHECK(*ada->session.file(hash) == "a picture");
  CHECK(must(read_file(find_file(team.folder.path(), hash))) == "a picture");
}

}  // namespace
}  // namespace troupe::test
