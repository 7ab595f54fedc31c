#include <csignal>

#include "client/link/importing.hpp"
#include "client/starters/starters.hpp"
#include "core/formats/project_folder.hpp"
#include "tests/client/link/team.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

using namespace client;
using namespace std::chrono_literals;

TEST_CASE("A session is told to look at the proposals on each connection") {
  Team team;
  auto ada = team.online("ada");
  CHECK(ada->proposal_news == 1);
  team.server.stop();
  REQUIRE(ada->reaches(State::offline));
  team.server.start();
  REQUIRE(ada->reaches(State::saved));
  CHECK(ada->proposal_news == 2);
}

TEST_CASE("Two sessions and a stock client see each other's edits and presence") {
  Team team;
  auto ada = team.online("ada");
  auto bo = team.online("bo");
  StockClient stock(team.server, team.project.text(), team.server.admin_token());
  CHECK(ada->session.role() == protocol::Role::editor);

  const auto crate = ada->edit(new_group(team.scene, "Crate"));
  CHECK(ada->session.status().state == State::saving);
  CHECK(ada->session.status().unsent == 1);
  REQUIRE(bo->sees("Crate"));
  REQUIRE(eventually([&] { return stock.get(crate.text(), "name") == "Crate"; }));
  stock.set(crate.text(), "name", "Barrel");
  REQUIRE(ada->sees("Barrel"));
  CHECK(converge(*ada, *bo));

  for (int x = 0; x <= 500; ++x) must(ada->session.set_presence({{"x", x}, {"user", JsonObject{{"name", "admin"}}}}));
  CHECK_FALSE(ada->session.set_presence({{"x", std::string(limits::presence_bytes, 'x')}}));
  const auto is_ada = [](const auto& peer) { return peer.second.name == "ada"; };
  const auto at_rest = [&](const auto& peer) { return is_ada(peer) && number_at(peer.second.state, "x") == 500; };
  CHECK(bo->until([&] { return std::ranges::any_of(bo->session.peers(), at_rest); }));
  CHECK(eventually([&] { return stock.others().size() == 2; }));
  CHECK(std::ranges::none_of(ada->session.peers(), is_ada));
  ada.reset();
  CHECK(bo->until([&] { return std::ranges::none_of(bo->session.peers(), is_ada); }));
}

TEST_CASE("An idle session stays connected and wakes nobody") {
  Team team;
  auto options = team.options("ada");
  options.silence = 8s;
  const auto ada = Team::open(options, State::saved);
  const auto bo = team.online("bo");
  REQUIRE(ada->until([&] { return ada->session.peers().size() == 1; }));
  // Longer than both the silence and the renewal of presence.
  CHECK_FALSE(ada->session.wait(12s));
  const int wakes = ada->wakes;
  bo->edit(new_group(team.scene, "Crate"));
  CHECK(eventually([&] { return ada->wakes > wakes; }));
  CHECK(ada->session.poll().document);
}

TEST_CASE("Editing goes on while the server is killed and nothing is lost or duplicated") {
  Team team;
  auto ada = team.online("ada");
  auto bo = team.online("bo");
  for (int i = 0; i < 20; ++i) ada->edit(new_group(team.scene, "Ada's"));
  team.server.kill();
  REQUIRE(bo->reaches(State::offline));
  for (int i = 0; i < 5; ++i) {
    ada->edit(new_group(team.scene, "Ada's"));
    bo->edit(new_group(team.scene, "Bo's"));
  }
  CHECK(bo->session.status().text() == "Offline with 5 changes");
  CHECK(bo->session.peers().empty());

  team.server.start();
  REQUIRE(converge(*ada, *bo));
  CHECK(team.stored("Ada's") == 25);
  CHECK(team.stored("Bo's") == 5);
  CHECK(ada->replacements == 1);
  CHECK(bo->until([&] { return bo->session.peers().size() == 1; }));
}

TEST_CASE("A connection that falls silent is given up and resumed") {
  Team team;
  auto options = team.options("ada");
  options.silence = 3s;
  const auto ada = Team::open(options, State::saved);
  team.server.process().signal(SIGSTOP);
  ada->edit(new_group(team.scene, "Crate"));
  const bool noticed = ada->reaches(State::offline);
  team.server.process().signal(SIGCONT);
  CHECK(noticed);
  REQUIRE(ada->reaches(State::saved));
  CHECK(team.stored("Crate") == 1);
}

TEST_CASE("An edit is not shown as saved while the database is away") {
  Team team;
  const auto ada = team.online("ada");
  const auto name = team.server.sql("SELECT current_database()");
  const auto allow = [&](std::string_view yes) {
    const auto sql = fmt::format("ALTER DATABASE \"{}\" ALLOW_CONNECTIONS {}", name, yes);
    const auto end = fmt::format("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{}'", name);
    REQUIRE(run({{tool("psql"), team.server.database() + " dbname=template1", "-c", sql, "-c", end}}).exit_code == 0);
  };
  allow("false");
  ada->edit(new_group(team.scene, "Crate"));
  REQUIRE(ada->reaches(State::database_away));
  CHECK(ada->session.status().unsent == 1);
  allow("true");
  REQUIRE(ada->reaches(State::saved));
  CHECK(eventually([&] { return team.server.call("GET", "/readyz").status == 200; }));
  CHECK(team.stored("Crate") == 1);
}

TEST_CASE("A viewer follows the project but cannot change it until made an editor") {
  Team team;
  team.server.add_member(team.project.text(), "bo", "viewer");
  auto ada = team.online("ada");
  auto bo = team.online("bo");
  ada->edit(new_group(team.scene, "Crate"));
  REQUIRE(bo->sees("Crate"));
  const auto change = must(try_plan(bo->session.document(), plan_of(new_group(team.scene, "No")))).change;
  CHECK(bo->session.commit(change).error().message.contains("view"));
  CHECK_FALSE(bo->session.add_file("bytes"));
  CHECK(count_named(bo->model(), "No") == 0);
  bo.reset();
  CHECK_FALSE(team.offline("bo")->session.editable());

  bo = team.online("bo");
  team.server.add_member(team.project.text(), "bo", "editor");
  REQUIRE(bo->until([&] { return bo->session.editable().has_value(); }));
  bo->edit(new_group(team.scene, "Yes"));
  CHECK(ada->sees("Yes"));
}

TEST_CASE("Edits made while signed out wait for a new token of the same account") {
  Team team;
  const auto ada = team.online("ada");
  must(Api(team.options("ada").login).sign_out());
  REQUIRE(ada->reaches(State::signed_out));
  ada->edit(new_group(team.scene, "Crate"));

  ada->session.use_token(team.tokens.at("bo"));
  REQUIRE(ada->until([&] { return ada->session.status().reason.contains("not as \"bo\""); }));
  CHECK(team.stored("Crate") == 0);
  ada->session.use_token(team.server.sign_in("ada"));
  REQUIRE(ada->reaches(State::saved));
  CHECK(team.stored("Crate") == 1);
}

TEST_CASE("Refused work is saved as a project folder and the project is joined afresh") {
  Team team;
  team.online("ada");
  team.offline("ada")->edit(new_group(team.scene, "Refused"));
  team.server.add_member(team.project.text(), "ada", "viewer");

  Seat ada(team.options("ada"));
  REQUIRE(ada.is_told("Your version is saved in"));
  const auto folder = must(read_folder(ada.notices.back().rescued));
  CHECK(count_named(Model::from_json(folder.records), "Refused") == 1);
  REQUIRE(ada.reaches(State::saved));
  CHECK(count_named(ada.model(), "Level") == 1);
  CHECK(count_named(ada.model(), "Refused") == 0);
  CHECK(team.stored("Refused") == 0);
}

TEST_CASE("An edit past the server's limit is rescued with those that followed it and editing resumes") {
  Team team({"--max-document", "64KiB"});
  const auto ada = team.online("ada");
  ada->edit(new_group(team.scene, "Before"));
  // Past the limit on a document, and then past that on a message too.
  for (const std::size_t size : {limits::mebibyte / 8, 16 * limits::mebibyte}) {
    ada->notices.clear();
    const int replacements = ada->replacements;
    ada->edit(setting(team.scene, "property/notes", Json(std::string(size, 'n'))));
    const auto next = must(try_plan(ada->session.document(), plan_of(new_group(team.scene, "After")))).change;
    const bool accepted = ada->session.commit(next).has_value();

    REQUIRE(ada->is_told("Your version is saved in"));
    const Model rescued = Model::from_json(must(read_folder(ada->notices.back().rescued)).records);
    CHECK(rescued.find(team.scene)->values.at("property/notes").as_string().size() == size);
    CHECK(count_named(rescued, "After") == (accepted ? 1 : 0));
    REQUIRE(ada->until([&] { return ada->replacements > replacements; }));
    CHECK(count_named(ada->model(), "Before") == 1);
    CHECK(count_named(ada->model(), "After") == 0);
  }
  ada->edit(new_group(team.scene, "Resumed"));
  REQUIRE(ada->reaches(State::saved));
  CHECK(team.stored("Resumed") == 1);
}

TEST_CASE("A removed member keeps unsent work and sends it when let in again") {
  Team team;
  team.online("ada");
  team.offline("ada")->edit(new_group(team.scene, "Kept"));
  must(Api({team.options("ada").login.server, "admin", team.server.admin_token()}).remove_member(team.project, "ada"));

  const auto ada = Team::open(team.options("ada"), State::refused);
  CHECK(ada->is_told("Your version is saved in"));
  CHECK_FALSE(ada->session.editable());
  team.server.add_member(team.project.text(), "ada");
  REQUIRE(ada->reaches(State::saved));
  CHECK(team.stored("Kept") == 1);
}

TEST_CASE("An import is one change whose files arrive first and are cached by everyone") {
  Team team;
  auto bo = team.online("bo");
  team.online("ada");
  auto ada = team.offline("ada");
  Import import = find_starter("meadow")->make(ImportTarget::of(ada->model()));
  const auto files = import.files;
  REQUIRE_FALSE(files.empty());
  CHECK_FALSE(must(import_into(ada->session, import)).empty());
  CHECK(ada->session.status().unsent == 1);
  ada.reset();

  ada = team.online("ada");
  REQUIRE(bo->sees(import.scenes.front().name));
  CHECK(must(Api(team.options("bo").login).files(team.project)).size() == files.size());
  REQUIRE(eventually([&] {
    const std::filesystem::recursive_directory_iterator all(team.folder / "bo");
    const auto cached = [&](const auto& file) { return files.contains(file.path().filename()); };
    return std::cmp_equal(std::ranges::count_if(all, cached), files.size());
  }));
  bo.reset();
  bo = team.offline("bo");
  for (const auto& [hash, bytes] : files) {
    CHECK(bo->session.file(hash) == nullptr);
    REQUIRE(bo->until([&] { return std::ranges::contains(bo->files, hash); }));
    CHECK(sha256(*bo->session.file(hash)) == hash);
  }
}

}  // namespace
}  // namespace troupe::test
