#include <catch2/generators/catch_generators_range.hpp>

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
    project = server.sql("SELECT id FROM projects");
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

  /// The sets grow older, and their changes must not expire.
  TestServer server{{"--history-days", "36500"}};
  TemporaryFolder editor;
  client::Profile profile{editor / "config", editor / "data"};
  client::Login login;
  std::string project;
};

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

}  // namespace
}  // namespace troupe::test
