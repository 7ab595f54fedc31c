#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "client/link/profile.hpp"
#include "core/base/files.hpp"
#include "tests/client/link/team.hpp"
#include "tests/core/formats/imported.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> all_sets() {
  std::vector<fs::path> sets;
  for (const auto& entry : fs::directory_iterator(fs::path(TROUPE_SOURCE_DIR) / "tests" / "stored")) {
    if (entry.is_directory()) sets.push_back(entry.path());
  }
  REQUIRE_FALSE(sets.empty());
  return sets;
}

Json json_in(const fs::path& file) { return canonical(must(parse_json(must(read_file(file))))); }

std::vector<std::string> each_text(const Json& answer, std::string_view list, std::string_view key) {
  std::vector<std::string> texts;
  for (const Json& entry : answer.at(list).as_array()) texts.emplace_back(text_at(entry, key));
  return texts;
}

/// Today's server on a set's database, and a copy of what its editor kept.
struct Restored {
  explicit Restored(const fs::path& set) {
    server.kill();
    server.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public;\n" + must(read_file(set / "database.sql")));
    project = server.sql("SELECT id FROM projects ORDER BY created_at LIMIT 1");
    server.start();
    fs::copy(set / "editor", editor.path(), fs::copy_options::recursive);
    login = must(profile.login());
  }

  /// As the member, with the token from back then.
  Reply call(std::string_view method, std::string_view route) const {
    Reply reply = server.call(method, fmt::format("/api/v1/projects/{}{}", project, route), login.token);
    INFO(reply.body);
    REQUIRE(reply.status == 200);
    return reply;
  }
  Json records() const { return canonical(call("GET", "/records").json.at("records")); }
  void check_files(std::size_t count) const {
    const auto hashes = each_text(call("GET", "/files").json, "files", "sha256");
    CHECK(hashes.size() == count);
    for (const std::string& hash : hashes) CHECK(sha256(call("GET", "/files/" + hash).body) == hash);
  }

  /// The sets grow older, and their changes and trash must not expire.
  TestServer server{{"--history-days", "36500", "--trash-days", "36500"}};
  TemporaryFolder editor;
  client::Profile profile{editor / "config", editor / "data"};
  client::Login login;
  std::string project;
};

std::vector<fs::path> sets_with_a_studio() {
  std::vector<fs::path> sets = all_sets();
  std::erase_if(sets, [](const fs::path& set) { return !fs::exists(set / "studio.json"); });
  REQUIRE_FALSE(sets.empty());
  return sets;
}

/// A set's second project, as the administrator with a token for scripts from back then.
struct RestoredStudio : Restored {
  explicit RestoredStudio(const fs::path& set) : Restored(set), notes(json_in(set / "studio.json")) {
    project = text_at(notes, "project");
    login.token = text_at(notes, "script");
  }
  Json get(std::string_view route) const {
    return server.call("GET", fmt::format("/api/v1{}", route), login.token).json;
  }
  Json gate() const { return records().at(text_at(notes, "gate")); }

  Json notes;
};

using Texts = std::vector<std::string>;

TEST_CASE("An earlier version's database opens with its accounts, records and files") {
  const fs::path set = GENERATE(from_range(all_sets()));
  INFO(set);
  Restored restored(set);
  const TestServer& server = restored.server;
  const auto migrations = std::ranges::count(fs::directory_iterator(fs::path(TROUPE_SOURCE_DIR) / "migrations"), ".sql",
                                             [](const auto& entry) { return entry.path().extension().string(); });
  CHECK(server.sql("SELECT max(version) FROM migrations") == std::to_string(migrations));

  const auto signs_in = [&](std::string_view name, std::string_view password) {
    return server.call("POST", "/api/v1/sessions", {}, {{"name", name}, {"password", password}}).status == 200;
  };
  CHECK(signs_in("admin", TestServer::password));
  CHECK(signs_in("member", "an older password"));
  CHECK_FALSE(signs_in("member", TestServer::password));
  CHECK(text_at(server.call("GET", "/api/v1/me", restored.login.token).json, "name") == "member");
  CHECK(text_at(restored.call("GET", "").json, "name") == "Höhle");
  CHECK(each_text(restored.call("GET", "/members").json, "members", "role") ==
        std::vector<std::string>{"owner", "editor"});
  CHECK(restored.records() == json_in(set / "records.json"));
  restored.check_files(1);
}

TEST_CASE("An earlier version's changes are listed and can be reverted") {
  const fs::path set = GENERATE(from_range(all_sets()));
  INFO(set);
  Restored restored(set);
  const Json listed = restored.call("GET", "/changes").json;
  REQUIRE(each_text(listed, "changes", "label") == std::vector<std::string>{"Turn the sign", "Drop the spare",
                                                                            "Add a crate", "Import Tile.png",
                                                                            "Lay out the cave"});
  CHECK(each_text(listed, "changes", "author") ==
        std::vector<std::string>{"member", "member", "member", "admin", "admin"});

  const auto revert = [&](std::size_t index) {
    restored.call("POST", fmt::format("/changes/{}/revert", number_at(listed.at("changes").at(index), "number")));
  };
  revert(0);
  Json expected = json_in(set / "records.json");
  expected.at("sign").at("rotation") = 15;
  CHECK(restored.records() == canonical(expected));
  revert(1);
  CHECK(text_at(restored.records().at("spare"), "name") == "Spare");
}

TEST_CASE("An earlier version's project folder imports whole") {
  const fs::path set = GENERATE(from_range(all_sets()));
  INFO(set);
  Imported imported(set / "folder");
  CHECK(canonical(imported.model().live_json()) == json_in(set / "records.json"));
  CHECK(imported.import.warnings.empty());
  CHECK(imported.images()(imported.texture_of("Crate").get(props::file))->width == 16);
}

TEST_CASE("An earlier editor's cache and journal open offline, and their edits reach the server") {
  const fs::path set = GENERATE(from_range(all_sets()));
  INFO(set);
  Restored restored(set);
  const Model expected = Model::from_json(json_in(set / "offline_records.json").as_object());
  client::Session::Options options{restored.login, ProjectId(restored.project),
                                   must(restored.profile.account_folder(restored.login))};

  const LocalPort nowhere;
  options.login.server = nowhere.address();
  {
    const auto seat = Team::open(options, State::offline);
    CHECK(seat->model().hash() == expected.hash());
    CHECK(seat->session.status().text() == "Offline with 2 changes");
    for (const auto& notice : seat->notices) CHECK(notice.message.starts_with("Cannot reach the server"));
  }
  options.login.server = must(client::Address::parse(restored.server.url()));
  const auto seat = Team::open(options, State::saved);
  CHECK(seat->conflicts.empty());
  CHECK(restored.records() == canonical(expected.live_json()));
  restored.check_files(2);
  CHECK(each_text(restored.call("GET", "/changes?limit=3").json, "changes", "label") ==
        std::vector<std::string>{"Import Corner.png", "Rotate \"Ball\"", "Turn the sign"});
}

TEST_CASE("An earlier version's Tiled import and comments open from its database and its folder") {
  const fs::path set = GENERATE(from_range(sets_with_a_studio()));
  INFO(set);
  const RestoredStudio studio(set);
  const Json expected = json_in(set / "studio_records.json");
  CHECK(studio.records() == expected);
  Imported imported(set / "studio_folder");
  CHECK(canonical(imported.model().live_json()) == expected);
  CHECK(imported.import.warnings.empty());

  const Json gate = studio.gate();
  // The first import had no keys of their own for a class and for parallax.
  const std::string prefix = set.filename() == "006" ? "property/" : "";
  CHECK(text_at(gate, prefix + "class") == "Door");
  CHECK(to_text(gate.at("property/locked")) == "true");
  CHECK(to_text(gate.at("property/weight")) == "2.5");
  const Json records = studio.records();
  CHECK(text_at(records.at(text_at(gate, "property/opener")), "name") == "Lever");
  CHECK_THAT(to_text(records), Catch::Matchers::ContainsSubstring('"' + prefix + R"(parallax":[0.5,0.25])") &&
                                   Catch::Matchers::ContainsSubstring("Schön so."));
}

TEST_CASE("An earlier version's agents keep their tokens and changes and proposals") {
  const fs::path set = GENERATE(from_range(sets_with_a_studio()));
  INFO(set);
  RestoredStudio studio(set);
  const Json agents = studio.call("GET", "/agents").json;
  REQUIRE(each_text(agents, "agents", "name") == Texts{"Builder", "Scout"});
  CHECK(each_text(agents, "agents", "role") == Texts{"editor", "proposer"});

  const Json proposals = studio.call("GET", "/proposals").json;
  REQUIRE(each_text(proposals, "proposals", "label") == Texts{"Move the gate"});
  studio.call("POST", fmt::format("/proposals/{}/accept", each_text(proposals, "proposals", "id").front()));
  CHECK(to_text(studio.gate().at("position")) == "[1,2]");
  CHECK(number_at(studio.gate(), "rotation") == 90);
  studio.call("POST", fmt::format("/agents/{}/revert", each_text(agents, "agents", "id").front()));
  CHECK(number_at(studio.gate(), "rotation") == 0);

  studio.login.token = text_at(studio.notes, "builder");
  CHECK(text_at(studio.gate(), "name") == "Gate");
}

TEST_CASE("An earlier version's snapshots and trash restore and its demo opens") {
  const fs::path set = GENERATE(from_range(sets_with_a_studio()));
  INFO(set);
  const RestoredStudio studio(set);
  CHECK(each_text(studio.call("GET", "/deleted").json, "records", "name") == Texts{"Well"});
  const std::string route = "/snapshots/" + studio.server.sql("SELECT id FROM snapshots WHERE name = 'First draft'");
  const Json expected = json_in(set / "snapshot_records.json");
  CHECK(canonical(studio.call("GET", route + "/records").json.at("records")) == expected);
  studio.call("POST", route + "/restore");
  const Json restored = studio.records();
  for (const auto& [id, record] : expected.as_object()) CHECK(restored.at(id) == record);

  const Json demo = studio.server.call("GET", fmt::format("/api/v1/demos/{}", text_at(studio.notes, "demo"))).json;
  CHECK(number_at(demo.at("records").at(text_at(studio.notes, "gate")), "rotation") == 90);

  const Json trash = studio.get("/trash");
  REQUIRE(each_text(trash, "projects", "name") == Texts{"Scrapped"});
  const std::string scrapped = each_text(trash, "projects", "id").front();
  CHECK(studio.server.call("POST", "/api/v1/trash/" + scrapped + "/restore", studio.login.token).status == 200);
  CHECK(text_at(studio.get("/projects/" + scrapped), "name") == "Scrapped");
}

TEST_CASE("An earlier version's invitations and policy and audit log hold") {
  const fs::path set = GENERATE(from_range(sets_with_a_studio()));
  INFO(set);
  const RestoredStudio studio(set);
  const Json users = studio.get("/users");
  REQUIRE(each_text(users, "users", "name") == Texts{"admin", "barred", "member"});
  const Json& barred = users.at("users").at(1);
  CHECK(barred.at("disabled").as_bool());
  CHECK(number_at(barred, "quotaBytes") == 5'000'000);
  CHECK(text_at(barred, "createProjects") == "denied");
  CHECK(text_at(studio.get("/policy"), "createAgents") == "administrators");
  CHECK_THAT(to_text(studio.get("/audit?action=account.delete")), Catch::Matchers::ContainsSubstring("gone"));

  // No invitation lasts as long as a set does.
  studio.server.sql("UPDATE invitations SET expires_at = now() + interval '1 day'");
  const JsonObject body{
      {"code", text_at(studio.notes, "invitation")}, {"name", "gone"}, {"password", "a new password"}};
  const Json welcome = studio.server.call("POST", "/api/v1/invitations/redeem", {}, body).json;
  CHECK(text_at(welcome, "projectName") == "Studio");
  CHECK(text_at(welcome, "role") == "viewer");
}

}  // namespace
}  // namespace troupe::test
