#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "tests/server/crew.hpp"
#include "tests/server/sync_client.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Keeper : Crew {
  using Crew::Crew;

  void set_quota(double bytes) {
    REQUIRE(server.call("PATCH", "/api/v1/users/ada", server.admin_token(), JsonObject{{"quotaBytes", bytes}}).status ==
            200);
  }
  Json usage() const { return call("GET", "usage").json; }
  double used() const { return number_at(usage(), "usedBytes"); }
  double part(std::string_view key) const { return number_at(usage().at("projects").at(0), key); }
  Reply upload(const std::string& bytes) const {
    return server.send("PUT", path("files/" + sha256(bytes)), ada, bytes);
  }
  /// Returns the id of a texture with these bytes.
  std::string add_texture(const std::string& bytes) const {
    REQUIRE(upload(bytes).status == 200);
    const Json plan =
        json_of(R"({"steps": [{"command": "create", "as": "$t", "kind": "texture", "values": {"file": ")" +
                sha256(bytes) + R"("}}]})");
    return std::string(text_at(server.edit(project, ada, plan), "$t"));
  }
  void remove(const std::string& id) const {
    ada_edits(json_of(R"({"steps": [{"command": "delete", "ids": [")" + id + R"("]}]})"));
  }
  std::string snapshot(std::string_view name) const {
    const Reply reply = call("POST", "snapshots", JsonObject{{"name", name}});
    REQUIRE(reply.status == 200);
    return std::string(text_at(reply.json, "id"));
  }
  std::string snapshot_names() const { return each(call("GET", "snapshots").json, "snapshots", "name"); }
};

TEST_CASE("A snapshot is compared and restored while another client is editing and the restore can be reverted") {
  Keeper crew;
  StockClient other(crew.server, crew.project, crew.ada);
  const JsonObject first = crew.server.records(crew.project);
  const std::string one = "snapshots/" + crew.snapshot("One");
  crew.ada_edits(crew.set_crate(R"({"rotation": 9})"));
  crew.ada_edits(crew.add("Rock"));
  const std::string two = crew.snapshot("Two");
  crew.remove(crew.crate);
  CHECK(crew.call("GET", one + "/records").json.at("records") == first);
  CHECK(each(crew.call("GET", one + "/differences?to=" + two).json, "differences", "sentence") ==
        R"("Crate": rotation 0 → 9 Add the shape "Rock")");
  CHECK(each(crew.call("GET", one + "/differences").json, "differences", "what") == "added removed");
  CHECK(each(crew.call("GET", "deleted").json, "records", "name") == "Crate");

  CHECK(crew.call("POST", one + "/restore", JsonObject{{"record", "nope"}}).status == 422);
  CHECK(crew.call("POST", one + "/restore", JsonObject{{"record", crew.crate}}).status == 200);
  CHECK(crew.crate_has("rotation") == "null");
  CHECK(crew.count_named("Rock") == 1);
  const Json restored = crew.call("POST", one + "/restore").json;
  CHECK(canonical(crew.server.records(crew.project)) == canonical(first));
  CHECK(crew.snapshot_names() == R"(Before restoring "One" Before restoring "One" Two One)");
  REQUIRE(eventually(
      [&] { return other.synced() && other.records().size() == 4 && other.get(crew.crate, "deleted").is_null(); }));
  other.set(crew.crate, "opacity", 0.5);
  REQUIRE(eventually([&] { return crew.crate_has("opacity") == "0.5"; }));
  CHECK(crew.call("POST", fmt::format("changes/{}/revert", to_text(restored.at("number")))).status == 200);
  CHECK(crew.count_named("Rock") == 1);

  const std::string elsewhere = fmt::format("/api/v1/projects/{}/{}", crew.server.make_project(crew.ada), one);
  CHECK(crew.server.call("GET", elsewhere + "/records", crew.ada).status == 404);
  CHECK(crew.server.call("POST", elsewhere + "/restore", crew.ada).status == 404);
  CHECK(crew.call("POST", "snapshots", JsonObject{{"name", "a\nb"}}).status == 422);
}

TEST_CASE("An old automatic snapshot that stands for the state before a restore counts as new") {
  Keeper crew;
  const std::string first = crew.snapshot("First");
  crew.ada_edits(crew.add("Rock"));
  crew.call("POST", "snapshots", JsonObject{{"name", "Friday"}, {"automatic", true}});
  crew.server.sql("UPDATE snapshots SET created_at = created_at - interval '3 days'");
  crew.call("POST", "snapshots/" + first + "/restore");
  CHECK(crew.server.sql("SELECT name FROM snapshots WHERE created_at > now() - interval '1 hour'") ==
        R"(Before restoring "First")");
}

TEST_CASE("Uploads that race never take an account past its quota") {
  Keeper crew;
  const std::string second = crew.server.make_project(crew.ada);
  crew.set_quota(351'000);
  std::vector<std::future<Reply>> racing;
  racing.reserve(8);
  for (char letter = 'a'; letter < 'i'; ++letter) {
    racing.push_back(std::async(std::launch::async, [&, bytes = std::string(100'000, letter)] {
      const std::string path =
          fmt::format("/api/v1/projects/{}/files/{}", bytes.front() % 2 == 0 ? second : crew.project, sha256(bytes));
      return crew.server.send("PUT", path, crew.ada, bytes);
    }));
  }
  int stored = 0;
  for (auto& future : racing) {
    const Reply reply = future.get();
    stored += reply.status == 200 ? 1 : 0;
    if (reply.status == 200) continue;
    CHECK(reply.status == 413);
    CHECK_THAT(reply.message(), ContainsSubstring("needs 100 kB") && ContainsSubstring(" of 351 kB are used"));
    CHECK(number_at(reply.json.at("error"), "neededBytes") == 100'000);
  }
  CHECK(stored == 3);
  CHECK(crew.usage().at("warning") == false);
  crew.set_quota(std::floor(crew.used() * 1.05));
  CHECK(crew.usage().at("warning") == true);
  CHECK(array_at(crew.server.call("GET", "/api/v1/me/usage", crew.ada).json, "projects").size() == 2);
  CHECK(each(crew.server.call("GET", "/api/v1/usage", crew.server.admin_token()).json, "accounts", "account") ==
        "ada admin");
  CHECK(crew.server.call("GET", "/api/v1/usage", crew.ada).status == 403);
}

TEST_CASE("Imports that race in several projects take turns with each other and with uploads") {
  Keeper crew;
  std::vector<std::string> projects;
  std::vector<std::unique_ptr<SyncClient>> editors;
  for (int index = 0; index < 9; ++index) projects.push_back(crew.server.make_project(crew.ada));
  for (int index = 0; index < 4; ++index) {
    editors.push_back(std::make_unique<SyncClient>(crew.server, projects.at(index), crew.ada));
    editors.back()->join();
  }
  // Each racer takes about 200 kB: an edit is stored as its update and as its Change.
  constexpr double quota = 700'000;
  const std::string text = random_text(100'000);
  const Json plan = json_of(R"({"steps": [{"command": "create", "kind": "scene", "name": ")" + text + R"("}]})");
  crew.set_quota(quota);
  std::vector<std::future<Reply>> calls;
  for (int index = 4; index < 9; ++index) {
    calls.push_back(std::async(std::launch::async, [&, index] {
      const std::string path = "/api/v1/projects/" + projects.at(index);
      const std::string file(200'000, 'x');
      return index < 7 ? crew.server.call("POST", path + "/edits", crew.ada, plan)
                       : crew.server.send("PUT", path + "/files/" + sha256(file), crew.ada, file);
    }));
  }
  for (const auto& editor : editors) editor->edit(setting("property/import", Json(text)));

  std::vector<std::optional<protocol::Shortfall>> refusals;
  for (const auto& editor : editors) {
    const auto refused = [&] { return editor->notices.back().code == "over_quota"; };
    REQUIRE(editor->until([&] { return editor->receipt == editor->sent || refused(); }));
    if (refused()) refusals.push_back(editor->notices.back().shortfall);
  }
  for (auto& call : calls) {
    const Reply reply = call.get();
    if (reply.status == 200) continue;
    CHECK(reply.status == 413);
    refusals.push_back(protocol::Shortfall::from_json(reply.json.at("error")));
  }
  CHECK(refusals.size() == 6);
  for (const auto& refusal : refusals) {
    REQUIRE(refusal);
    CHECK(refusal->quota.limit == 700'000);
    CHECK(refusal->quota.used / 100'000 == 6);
    CHECK(refusal->needed / 10'000 == 20);
  }
  CHECK(crew.used() > 600'000);
  CHECK(crew.used() <= quota);
}

TEST_CASE("Reserved room counts until its edit is stored or comes to nothing or its time is up") {
  Keeper crew;
  crew.set_quota(500'000);
  const auto reserve = [&] {
    crew.server.sql(
        "DELETE FROM reservations; INSERT INTO reservations "
        "SELECT project, max(sequence), 499000, now() + interval '1 hour' FROM updates GROUP BY project");
  };
  reserve();
  CHECK(crew.upload(std::string(2000, 'a')).status == 413);
  crew.ada_edits(crew.add("Stored"));
  CHECK(crew.upload(std::string(2000, 'a')).status == 200);
  reserve();
  crew.server.sql("UPDATE reservations SET expires_at = now()");
  CHECK(crew.upload(std::string(2000, 'b')).status == 200);

  SyncClient editor(crew.server, crew.project, crew.ada);
  editor.join();
  const Bytes update = editor.document.commit(setting("property/large", Json(random_text(100'000)))).value();
  for (int time = 0; time < 2; ++time) {
    editor.send(protocol::Update{update});
    REQUIRE(editor.until_confirmed());
  }
  CHECK(eventually([&] { return crew.server.sql("SELECT count(*) FROM reservations") == "0"; }));
}

TEST_CASE("A full quota refuses snapshots and large plans and leaves live edits a margin") {
  Keeper crew;
  REQUIRE(crew.upload("held").status == 200);
  crew.set_quota(std::floor(crew.used()));
  CHECK(crew.upload("held").status == 200);
  CHECK(crew.call("POST", "snapshots", JsonObject{{"name", "No"}}).status == 413);
  CHECK(crew.call("POST", "edits", crew.add(std::string(100'000, 'x'))).status == 413);
  SyncClient editor(crew.server, crew.project, crew.ada);
  editor.join();
  editor.edit(setting("property/small", Json(std::string(1000, 'x'))));
  REQUIRE(editor.until_confirmed());
  editor.edit(setting("property/large", Json(std::string(20'000, 'x'))));
  REQUIRE(editor.until_notice(protocol::Notice::Type::refusal));
  CHECK(editor.notices.back().code == "over_quota");
  CHECK(editor.receipt < editor.sent);

  crew.set_quota(1);
  crew.remove(crew.crate);
  CHECK(editor.until([&] { return editor.document.model().find_live(RecordId(crew.crate)) == nullptr; }));
  StockClient stock(crew.server, crew.project, crew.ada);
  REQUIRE(eventually([&] { return stock.synced(); }));
  stock.set(crew.level, "name", Json(std::string(30'000, 'y')));
  REQUIRE(eventually([&] { return crew.server.process().errors().contains("needs 30.1 kB"); }));
  crew.set_quota(1e6);
  CHECK(eventually([&] { return crew.count_named(std::string(30'000, 'y')) == 1; }));
}

TEST_CASE("An owner over the quota frees space at once and loses nothing that is still named") {
  Keeper crew;
  const std::string kept(200'000, 'k');
  const std::string going(300'000, 'g');
  const std::string other = crew.server.make_project(crew.server.admin_token());
  const std::string shared = fmt::format("/api/v1/projects/{}/files/{}", other, sha256(going));
  REQUIRE(crew.server.send("PUT", shared, crew.server.admin_token(), going).status == 200);
  crew.add_texture(kept);
  const std::string texture = crew.add_texture(going);
  crew.remove(crew.add_texture(std::string(1000, 'o')));
  crew.ada_edits(crew.set_crate(R"({"property/essay": ")" + random_text(100'000) + R"("})"));
  crew.snapshot("Old");
  REQUIRE(crew.upload("about to be named").status == 200);
  crew.set_quota(250'000);
  crew.remove(texture);
  crew.remove(crew.crate);
  CHECK(crew.part("documentBytes") > 100'000);

  CHECK(crew.call("POST", "cleanup", JsonObject{{"trash", true}, {"historyOlderThanDays", 0}}).status == 200);
  CHECK(crew.part("documentBytes") < 2000);
  CHECK(crew.part("historyBytes") == 0);
  CHECK(crew.part("fileBytes") == 500'017);
  CHECK(crew.call("POST", "cleanup", JsonObject{{"namedSnapshots", true}}).json.at("warning") == false);
  CHECK(crew.part("fileBytes") == 200'017);
  CHECK(crew.server.call("GET", shared, crew.server.admin_token()).body == going);
  CHECK(crew.server.sql("SELECT count(DISTINCT sha256) FROM file_chunks") == "3");
  crew.ada_edits(crew.add("Again"));
  crew.server.kill();
  crew.server.start();
  CHECK(crew.count_named("Again") == 1);
  CHECK(array_at(crew.call("GET", "deleted").json, "records").empty());
}

TEST_CASE("The running sum of a long history equals its rows") {
  Keeper crew;
  for (int turn = 1; turn <= 450; ++turn) {
    crew.ada_edits(crew.set_crate(fmt::format(R"({{"rotation": {}}})", turn)));
    if (turn % 225 != 0) continue;
    CHECK(to_text(crew.part("historyBytes")) == crew.server.sql("SELECT sum(change_bytes(changes)) FROM changes"));
  }
  CHECK(crew.server.sql("SELECT counted_through > 400 FROM upkeep") == "t");
}

TEST_CASE("The server takes and thins snapshots and purges and collects what has outlived its time") {
  Keeper crew({"--upkeep-interval", "0.1"});
  const auto count = [&](const std::string& rest) { return crew.server.sql("SELECT count(*) FROM " + rest); };
  REQUIRE(eventually([&] { return crew.snapshot_names() == "Automatic"; }));
  crew.snapshot("Named");
  crew.server.sql(R"(
      UPDATE snapshots SET created_at = now() - interval '2 years' WHERE NOT automatic;
      INSERT INTO snapshots SELECT 'old' || hours, project, name, true, NULL, now() - make_interval(hours => hours), 0, 1, files, '{}'
      FROM snapshots, generate_series(1, 24 * 400, 3) hours WHERE automatic)");
  REQUIRE(eventually([&] { return std::stoi(count("snapshots")) < 45; }));
  CHECK(count("snapshots WHERE created_at > now() - interval '23 hours'") == "9");
  CHECK(std::stoi(count("snapshots WHERE created_at < now() - interval '60 days'")) >= 10);
  CHECK(count("snapshots WHERE created_at < now() - interval '366 days'") == "1");

  const std::string texture = crew.add_texture("picture");
  crew.remove(texture);
  REQUIRE(eventually([&] { return count("deletions") == "1"; }));
  crew.remove(crew.crate);
  REQUIRE(eventually([&] { return count("deletions") == "2"; }));
  CHECK(count("files WHERE unnamed_since IS NULL") == "1");
  REQUIRE(eventually([&] {
    crew.server.sql(
        "UPDATE changes SET stored_at = now() - interval '31 days'; DELETE FROM snapshots WHERE files <> '{}';"
        "UPDATE deletions SET seen_at = now() - interval '31 days' WHERE record = '" +
        texture + "'");
    return count("files WHERE unnamed_since IS NOT NULL") == "1";
  }));
  CHECK(each(crew.call("GET", "deleted").json, "records", "name") == "Crate");
  crew.server.sql("UPDATE files SET unnamed_since = now() - interval '25 hours'");
  CHECK(eventually([&] { return count("file_chunks") == "0"; }));
}

}  // namespace
}  // namespace troupe::test
