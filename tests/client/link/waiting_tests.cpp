// Work that has to wait, or has nowhere to go: full quotas, purged records, new names, the trash and demos.
#include "client/link/keeping_api.hpp"
#include "client/link/projects_api.hpp"
#include "client/link/replica.hpp"
#include "tests/client/link/team.hpp"

namespace troupe::test {
namespace {

using namespace client;
namespace fs = std::filesystem;

struct Keepers : Team {
  Api admin{{must(Address::parse(server.url())), "admin", server.admin_token()}};

  void change_account(const std::string& name, const JsonObject& keys) const {
    must(admin.ask("PATCH", "users/" + name, {}, keys));
  }
  void set_quota(std::int64_t bytes) const { change_account("admin", {{"quotaBytes", bytes}}); }
  /// Past any margin.
  void fill_up() const {
    const Bytes large(100'000, 'x');
    must(admin.put_file(project, sha256(large), large));
    set_quota(1000);
  }
  RecordId make(JsonObject step) const {
    step["as"] = "$it";
    return must(admin.edit(project, plan_of(std::move(step)))).at("$it");
  }
  void remove(const RecordId& id) const {
    must(admin.edit(project, plan_of({{"command", "delete"}, {"ids", JsonArray(1, Json(id.text()))}})));
  }
  void purge() const { must(free_space(admin, project, {.trash = true})); }
};

const Record& named(const Model& model, std::string_view name) {
  const Record* found = nullptr;
  model.walk_live([&](const Record& record) { found = record.title() == name ? &record : found; });
  REQUIRE(found != nullptr);
  return *found;
}

TEST_CASE_METHOD(Keepers, "A file that was dropped while the edit that names it waited is sent again") {
  auto ada = online("ada");
  const std::string hash = must(ada->session.add_file("a picture"));
  REQUIRE(ada->until([&] { return admin.get_file(project, hash).has_value() && ada->session.status().unsent == 0; }));
  ada.reset();
  offline("ada")->edit({{"command", "create"}, {"kind", "texture"}, {"values", JsonObject{{"file", hash}}}});
  server.sql("UPDATE files SET uploaded_at = now() - interval '1 hour'");
  purge();
  REQUIRE(!admin.get_file(project, hash));
  ada = online("ada");
  CHECK(ada->until([&] { return admin.get_file(project, hash).has_value(); }));
}

TEST_CASE_METHOD(Keepers, "Edits past the quota wait in the journal and are saved once there is room") {
  fill_up();
  auto ada = online("ada");
  const auto bo = online("bo");
  ada->edit(new_group(scene, "First"));
  REQUIRE(ada->reaches(State::over_quota));
  CHECK(ada->session.status().reason.contains("of 1 kB"));
  ada->edit(new_group(scene, "Second"));
  CHECK(ada->session.status().text() == "Out of space with 2 changes");

  ada.reset();
  ada = open(options("ada"), State::over_quota);
  REQUIRE(ada->until([&] { return ada->session.peers().size() == 1; }));
  CHECK(stored("First") == 0);
  std::set<State> states;
  bool alone = false;
  set_quota(1'000'000);
  REQUIRE(ada->until([&] {
    states.insert(ada->session.status().state);
    alone |= ada->session.peers().empty();
    return ada->session.status().state == State::saved;
  }));
  CHECK(states == std::set{State::over_quota, State::saved});
  CHECK_FALSE(alone);
  CHECK(converge(*ada, *bo));
  CHECK(stored("First") + stored("Second") == 2);
  CHECK(ada->replacements == 1);
  CHECK_FALSE(fs::exists(folder / "ada/rescued"));
}

TEST_CASE_METHOD(Keepers, "A file past the quota waits with the edits behind it while the others' arrive") {
  set_quota(50'000);
  const auto ada = online("ada");
  const auto bo = online("bo");
  const std::string hash = must(ada->session.add_file(Bytes(100'000, 'x')));
  ada->edit(new_group(scene, "Behind"));
  REQUIRE(ada->reaches(State::over_quota));
  bo->edit(new_group(scene, "Small"));
  CHECK(ada->sees("Small"));
  CHECK(stored("Behind") == 0);

  set_quota(1'000'000);
  CHECK(converge(*ada, *bo));
  CHECK(stored("Behind") == 1);
  CHECK(must(admin.files(project)) == std::vector{hash});
  CHECK_FALSE(fs::exists(folder / "ada/rescued"));
}

TEST_CASE_METHOD(Keepers, "Offline edits to purged records make them again under Lost and found") {
  const RecordId crate = make(new_group(scene, "Crate"));
  make(new_group(crate, "Lid"));
  const RecordId unwanted = make(new_group(scene, "Unwanted"));
  const RecordId untouched = make(new_group(scene, "Untouched"));
  online("ada");
  auto ada = offline("ada");
  ada->edit(setting(crate, "name", "Chest"));
  const RecordId hinge = ada->edit(new_group(crate, "Hinge"));
  ada->edit(setting(unwanted, "name", "Doomed"));
  ada->edit({{"command", "delete"}, {"ids", JsonArray(1, Json(unwanted.text()))}});
  ada.reset();
  for (const RecordId& id : {crate, unwanted, untouched}) remove(id);
  purge();

  ada = online("ada");
  CHECK(ada->is_told("Lost and found"));
  const auto bo = online("bo");
  REQUIRE(converge(*ada, *bo));
  const Record& chest = named(bo->model(), "Chest");
  CHECK(chest.lost());
  CHECK(named(bo->model(), "Lid").parent == &chest);
  CHECK(bo->model().find(hinge)->parent == &chest);
  CHECK(bo->model().repaired().empty());
  ada.reset();
  online("ada");
  CHECK(stored("Chest") == 1);
  CHECK(stored("Doomed") + stored("Untouched") == 0);
}

TEST_CASE_METHOD(Keepers, "Emptying the trash to make room loses no edit that was waiting for it") {
  const RecordId crate = make(new_group(scene, "Crate"));
  online("ada");
  offline("ada")->edit(setting(crate, "name", "Chest"));
  remove(crate);
  fill_up();
  const auto ada = open(options("ada"), State::over_quota);
  purge();
  REQUIRE(ada->sees("Chest"));
  set_quota(1'000'000);
  REQUIRE(ada->reaches(State::saved));
  CHECK(named(ada->model(), "Chest").lost());
  CHECK(stored("Chest") == 1);
}

TEST_CASE_METHOD(Keepers, "A deletion passes the edits that wait for room, so that emptying the trash makes it") {
  const RecordId heavy = make(new_group(scene, random_text(100'000)));
  const RecordId spared = make(new_group(scene, "Spared"));
  const auto deletion = [](const RecordId& id) {
    return JsonObject{{"command", "delete"}, {"ids", JsonArray(1, Json(id.text()))}};
  };
  online("ada");
  auto ada = offline("ada");
  ada->edit(new_group(scene, "Waiting"));
  ada->edit(deletion(ada->edit(new_group(scene, "Passing"))));
  ada->edit(deletion(spared));
  must(ada->session.commit({.label = "Undo", .records = {{spared, false, {{"deleted", Json(true), {}}}}}}));
  ada.reset();
  set_quota(50'000);
  ada = open(options("ada"), State::over_quota);
  REQUIRE(ada->session.status().shortfall);
  CHECK(ada->session.status().shortfall->quota.limit == 50'000);

  ada->edit(deletion(heavy));
  REQUIRE(ada->until([&] { return !server.records(project.text()).contains(heavy.text()); }));
  CHECK(stored("Waiting") == 0);
  CHECK(stored("Spared") == 1);
  must(free_space(admin, project, {.trash = true, .history_days = 0}));
  REQUIRE(ada->reaches(State::saved));
  CHECK(stored("Waiting") + stored("Spared") == 2);
  CHECK(stored("Passing") == 0);
  CHECK(ada->model().find(heavy) == nullptr);
  CHECK(converge(*ada, *online("bo")));
}

TEST_CASE("A replica that waits for room notices a purge that comes in one update with other edits") {
  Document server;
  must(server.commit(founding_change()));
  const auto edit = [](Document& document, JsonObject step) {
    const Planned planned = must(try_plan(document, plan_of(std::move(step))));
    return std::pair(planned, must(document.commit(planned.change)));
  };
  const RecordId scene = edit(server, new_scene("Level")).first.made.front();
  const RecordId crate = edit(server, new_group(scene, "Crate")).first.made.front();
  Replica replica;
  replica.connect();
  must(replica.receive(protocol::Step1{server.state_vector()}));
  must(replica.receive(protocol::Step2{server.encode()}));
  Document view = must(replica.build_view());
  replica.stall();
  const auto [renaming, update] = edit(view, setting(crate, "name", "Chest"));
  replica.add(std::make_shared<const Entry>(1, update, to_text(renaming.change.json())));

  must(replica.receive(protocol::Update{edit(server, setting(scene, "name", "Cave")).second}));
  CHECK(replica.take_effects().recoveries.empty());
  const Bytes known = server.state_vector();
  must(server.commit({.purged = {crate}}));
  edit(server, new_group(scene, "Rock"));
  must(replica.receive(protocol::Update{server.encode(known)}));
  const auto recoveries = replica.take_effects().recoveries;
  REQUIRE(recoveries.size() == 1);
  CHECK(to_text(recoveries.front().change.json()).contains("Chest"));
}

TEST_CASE_METHOD(Keepers, "Unsent work follows a renamed account and not its old name") {
  online("ada");
  auto away = offline("ada");
  const std::string hash = must(away->session.add_file("pixels"));
  away->edit(new_group(scene, "Unsent"));
  away.reset();
  change_account("ada", {{"name", "ava"}});
  tokens["ava"] = server.sign_in("ava");

  SECTION("the name stays free") {}
  SECTION("another takes the name") {
    tokens["ada"] = server.make_account("ada");
    server.add_member(project.text(), "ada");
    CHECK(count_named(online("ada")->model(), "Unsent") == 0);
  }
  online("ava");
  CHECK(stored("Unsent") == 1);
  CHECK(must(admin.files(project)) == std::vector{hash});
  CHECK(must(admin.activity(project)).front().author == "ava");
  CHECK(count_named(offline("ava")->model(), "Unsent") == 1);
}

TEST_CASE_METHOD(Keepers, "An open project takes a token under its account's new name") {
  const auto ada = online("ada");
  must(Api(options("ada").login).sign_out());
  REQUIRE(ada->reaches(State::signed_out));
  ada->edit(new_group(scene, "Meanwhile"));
  change_account("ada", {{"name", "ava"}});
  ada->session.use_token(server.sign_in("ava"));
  REQUIRE(ada->reaches(State::saved));
  CHECK(ada->session.account() == "ava");
  CHECK(stored("Meanwhile") == 1);
}

TEST_CASE_METHOD(Keepers, "A project that goes to the trash while open sends its unsent edits after a restore") {
  fill_up();
  const auto ada = online("ada");
  ada->edit(new_group(scene, "Unsent"));
  REQUIRE(ada->reaches(State::over_quota));
  must(trash_project(admin, project));
  REQUIRE(ada->reaches(State::refused));
  CHECK(ada->session.status().reason.contains("trash"));
  CHECK_FALSE(ada->session.editable());

  set_quota(1'000'000);
  CHECK(must(trashed_projects(admin)).at(0).id == project);
  must(restore_project(admin, project));
  REQUIRE(ada->reaches(State::saved));
  CHECK(ada->session.editable());
  CHECK(stored("Unsent") == 1);
}

TEST_CASE_METHOD(Keepers, "A guest edits a private copy of a demo that is saved nowhere") {
  must(admin.put_file(project, sha256("pixels"), "pixels"));
  make({{"command", "create"}, {"kind", "texture"}, {"values", JsonObject{{"file", sha256("pixels")}}}});
  must(offer_demo(admin, project));
  const Login guest{.server = options("ada").login.server, .guest = true};
  const Session::Options demo{guest, must(list_demos(Api(guest))).at(0).link, folder / "guest"};

  auto seat = open(demo, State::demo);
  seat->edit(new_group(scene, "Mine"));
  const std::string added = must(seat->session.add_file("more pixels"));
  REQUIRE(seat->until([&] { return seat->session.file(added) && seat->session.file(sha256("pixels")); }));
  CHECK(count_named(seat->model(), "Mine") == 1);
  CHECK(seat->session.status().text() == "Demo, not saved");
  CHECK(seat->session.status().unsent == 0);
  seat.reset();

  CHECK_FALSE(fs::exists(folder / "guest"));
  CHECK(stored("Mine") == 0);
  CHECK(count_named(open(demo, State::demo)->model(), "Mine") == 0);
  must(withdraw_demo(admin, project));
  Seat late(demo);
  REQUIRE(late.reaches(State::refused));
  CHECK(late.session.status().reason.contains("withdrawn"));
}

}  // namespace
}  // namespace troupe::test
