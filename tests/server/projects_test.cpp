#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/server/crew.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Studio : Crew {
  using Crew::Crew;

  std::string bo = server.make_account("bo");
  std::string admin = server.admin_token();
  std::string root = "/api/v1/projects/" + project;
  std::string in_trash = "/api/v1/trash/" + project;

  /// Returns its hash.
  std::string upload(const std::string& bytes) const {
    REQUIRE(server.send("PUT", path("files/" + sha256(bytes)), ada, bytes).status == 200);
    return sha256(bytes);
  }
  std::string add_texture(const std::string& bytes) const {
    const JsonObject values{{"file", upload(bytes)}};
    const Json step = JsonObject{{"command", "create"}, {"kind", "texture"}, {"values", values}};
    ada_edits(JsonObject{{"steps", JsonArray(1, step)}});
    return sha256(bytes);
  }
  void set_quota(const std::string& name, std::int64_t bytes) const {
    REQUIRE(server.call("PATCH", "/api/v1/users/" + name, admin, JsonObject{{"quotaBytes", bytes}}).status == 200);
  }
  Reply hand_over(std::string_view token, std::string_view name) const {
    return server.call("PUT", path("keeper"), token, JsonObject{{"name", name}});
  }
  std::string keeper() const { return std::string(text_at(server.call("GET", root, admin).json, "keeper")); }
  std::string audited() const {
    return server.sql("SELECT string_agg(action, ' ' ORDER BY id) FROM audit WHERE project = '" + project + "'");
  }
  /// The tables that still have a row for the project, but for the empty ones that fence its log.
  std::string traces() const {
    return server.sql(fmt::format(R"(
        SELECT string_agg(table_name, ' ' ORDER BY table_name) FROM information_schema.columns
        WHERE table_schema = 'public' AND column_name = 'project' AND xpath_exists('//row', query_to_xml(
          format('SELECT 1 AS one FROM %I WHERE project = %L', table_name, '{}')
            || CASE table_name WHEN 'updates' THEN ' AND count > 0' ELSE '' END, false, false, '')))",
                                  project));
  }
};

TEST_CASE_METHOD(Studio, "An owner renames a project and an administrator sees it without being a member") {
  server.add_member(project, "bo");
  CHECK(server.call("PATCH", root, bo, JsonObject{{"name", "Mine"}}).status == 403);
  CHECK(server.call("PATCH", root, ada, JsonObject{{"name", "two\nlines"}}).status == 422);
  CHECK(server.call("PATCH", root, ada, JsonObject{{"name", "Höhle {0}"}}).json.at("name") == "Höhle {0}");
  const Json seen = server.call("GET", "/api/v1/projects", admin).json.at("projects").at(0);
  CHECK(seen.at("name") == "Höhle {0}");
  CHECK(seen.at("member") == false);
  CHECK(seen.at("keeper") == "ada");
  CHECK(server.call("GET", root, bo).json.at("member") == true);
  CHECK(call("DELETE", "members/bo").status == 200);
  CHECK(call("DELETE", "members/bo").status == 200);
  CHECK(audited() == "project.create member.set project.rename member.remove");
}

TEST_CASE_METHOD(Studio, "A duplicate has the live records and shares their files within the caller's quota") {
  const std::string named = add_texture(std::string(50'000, 'n'));
  upload("named by nothing");
  ada_edits(with_ids(R"({"steps": [{"command": "delete", "ids": ["CRATE"]}]})"));
  CHECK(server.call("POST", path("duplicate"), bo).status == 404);
  server.add_member(project, "bo", "viewer");

  set_quota("bo", 40'000);
  const Reply refused = server.call("POST", path("duplicate"), bo);
  CHECK(refused.status == 413);
  CHECK(number_at(refused.json.at("error"), "neededBytes") > 50'000);
  set_quota("bo", 60'000);
  const Json made_copy = server.call("POST", path("duplicate"), bo).json;
  CHECK(made_copy.at("name") == "Test copy");
  CHECK(made_copy.at("keeper") == "bo");

  const std::string copy(text_at(made_copy, "id"));
  CHECK(server.records(copy) == server.records(project));
  CHECK(each(server.call("GET", "/api/v1/projects/" + copy + "/files", bo).json, "files", "sha256") == named);
  CHECK(server.sql("SELECT count(*) FROM file_chunks") == "2");
  CHECK(server.call("GET", "/api/v1/projects/" + copy, ada).status == 404);
  server.edit(copy, bo, add("Only here"));
  CHECK(count_named("Only here") == 0);

  REQUIRE(server.call("DELETE", root, ada).status == 200);
  REQUIRE(server.call("DELETE", in_trash, ada).status == 200);
  CHECK(server.sql("SELECT sha256 FROM file_chunks") == named);
  CHECK(server.call("GET", "/api/v1/projects/" + copy + "/files/" + named, bo).body.size() == 50'000);
  set_quota("bo", 0);
  CHECK(server.call("POST", "/api/v1/projects", bo, JsonObject{{"name", "More"}}).status == 413);
}

TEST_CASE_METHOD(Studio, "A large duplicate is stored in parts, which its first compaction replaces") {
  const Json value(random_text(600'000));
  SyncClient author(server, project, ada);
  author.join();
  author.edit(setting("large", value));
  REQUIRE(author.until_confirmed());
  const std::string copy(text_at(call("POST", "duplicate").json, "id"));
  const std::string parts = fmt::format("SELECT sequence FROM state_parts WHERE project = '{}'", copy);
  CHECK(server.sql(parts) == "0\n0");
  CHECK((setting_on(server, copy, "large") == value));

  server.edit(copy, ada, add("Only here"));
  REQUIRE(server.call("POST", "/api/v1/projects/" + copy + "/cleanup", ada, JsonObject()).status == 200);
  CHECK(server.sql(parts) == "1\n1");
  server.kill();
  server.start();
  CHECK((setting_on(server, copy, "large") == value));
}

TEST_CASE_METHOD(Studio, "The keeper hands a project to someone with room and an administrator to anyone") {
  server.add_member(project, "bo", "owner");
  CHECK(hand_over(bo, "bo").status == 403);
  CHECK(hand_over(ada, "nobody").status == 404);
  set_quota("bo", 10);
  CHECK(hand_over(ada, "bo").status == 413);
  CHECK(call("DELETE", "members/ada").status == 413);
  CHECK(keeper() == "ada");
  CHECK(hand_over(admin, "BO").json.at("keeper") == "bo");

  const std::string cy = server.make_account("cy");
  CHECK(hand_over(bo, "cy").status == 200);
  CHECK(server.call("GET", root, cy).json.at("role") == "owner");
  set_quota("ada", 10);
  set_quota("bo", 1'000'000);
  CHECK(server.call("DELETE", path("members/cy"), cy).status == 200);
  CHECK(keeper() == "bo");
  server.call("PATCH", "/api/v1/users/cy", admin, JsonObject{{"disabled", true}});
  CHECK(hand_over(admin, "cy").status == 409);
  CHECK_THAT(audited(), ContainsSubstring("hand_over project.hand_over project.hand_over member.remove"));
}

TEST_CASE_METHOD(Studio, "A project in the trash closes its sockets and is hidden until an owner restores it") {
  server.add_member(project, "bo");
  SyncClient socket(server, project, bo);
  socket.join();
  CHECK(server.call("DELETE", root, bo).status == 403);
  CHECK(server.call("DELETE", in_trash, ada).status == 404);
  REQUIRE(server.call("DELETE", root, ada).status == 200);
  CHECK(socket.until_closed() == 4403);
  CHECK_THAT(socket.close_reason, ContainsSubstring("trash"));
  CHECK(SyncClient(server, project, ada).until_closed() == 4403);
  for (const std::string& token : {ada, bo, admin}) {
    CHECK(server.call("GET", path("records"), token).status == 404);
    CHECK(array_at(server.call("GET", "/api/v1/projects", token).json, "projects").empty());
    CHECK(each(server.call("GET", "/api/v1/trash", token).json, "projects", "id") == (token == bo ? "" : project));
  }
  const Json listed = server.call("GET", "/api/v1/trash", ada).json.at("projects").at(0);
  CHECK(text_at(listed, "expiresAt") > text_at(listed, "trashedAt"));
  CHECK(server.call("POST", in_trash + "/restore", bo).status == 404);
  CHECK(server.call("DELETE", in_trash, bo).status == 404);

  REQUIRE(server.call("POST", in_trash + "/restore", ada).status == 200);
  server.edit(project, bo, add("After"));
  CHECK(count_named("Crate") == 1);
  CHECK_THAT(audited(), ContainsSubstring("project.trash project.restore"));
}

TEST_CASE_METHOD(Studio, "An agent cannot reach a project in the trash") {
  const Bot bot = hire();
  SyncClient socket(server, project, bot.token);
  socket.join();
  REQUIRE(server.call("DELETE", root, ada).status == 200);
  CHECK(socket.until_closed() == 4403);
  CHECK(server.call("GET", path("records"), bot.token).status == 401);
  CHECK(server.call("GET", "/api/v1/projects", bot.token).status == 401);
  CHECK(bot.post("edit", add("No")).status == 401);
  REQUIRE(server.call("POST", in_trash + "/restore", ada).status == 200);
  bot.ask("edit", add("Yes"));
  CHECK(count_named("No") == 0);
}

TEST_CASE_METHOD(Studio, "Deleting for good leaves only the audit log even while edits are being stored") {
  add_texture("pixels");
  hire("proposer").ask("edit", add("Proposed"));
  REQUIRE(server.call("PUT", path("demo"), admin).status == 200);
  CHECK_THAT(traces(), ContainsSubstring("changes") && ContainsSubstring("snapshots") && ContainsSubstring("updates"));
  server.sql(
      R"(CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END $$;
                CREATE TRIGGER dawdle BEFORE INSERT ON updates EXECUTE FUNCTION dawdle())");
  SyncClient socket(server, project, ada);
  socket.join();
  for (int i = 0; i < 50; ++i) socket.edit(setting("count", i));
  REQUIRE(server.call("DELETE", root, ada).status == 200);
  REQUIRE(server.call("DELETE", in_trash, ada).status == 200);
  server.stop();
  server.start();
  CHECK(traces() == "audit");
  CHECK(server.sql("SELECT count(*) FROM file_chunks") == "0");
  CHECK(server.call("POST", in_trash + "/restore", ada).status == 404);
}

TEST_CASE("Projects leave the trash by themselves once their time is up") {
  Studio studio({"--upkeep-interval", "1"});
  const std::string recent = studio.server.make_project(studio.ada);
  REQUIRE(studio.server.call("DELETE", studio.root, studio.ada).status == 200);
  studio.server.sql("UPDATE projects SET trashed_at = trashed_at - interval '31 days'");
  REQUIRE(studio.server.call("DELETE", "/api/v1/projects/" + recent, studio.ada).status == 200);
  CHECK(eventually([&] { return studio.traces() == "audit"; }));
  CHECK(studio.server.sql("SELECT id FROM projects") == recent);

  studio.server.sql("INSERT INTO updates VALUES ('" + studio.project + "', 9, 1, 'late')");
  CHECK(eventually([&] { return studio.traces() == "audit"; }));
}

TEST_CASE_METHOD(Studio, "A demo shows guests one version without comments and only the files that it names") {
  const std::string named = add_texture("pixels");
  const std::string secret = upload("named by nothing");
  ada_edits(with_ids(R"({"steps": [{"command": "comment", "on": "CRATE", "text": "Private remark"}]})"));
  CHECK(server.call("PUT", path("demo"), ada).status == 403);
  const std::string link(text_at(server.call("PUT", path("demo"), admin).json, "demo"));
  REQUIRE(link.size() == 22);
  const std::string demo = "/api/v1/demos/" + link;
  CHECK(each(server.call("GET", "/api/v1/demos").json, "demos", "link") == link);

  ada_edits(add("Later"));
  const Reply first = server.call("GET", demo);
  CHECK(object_at(first.json, "records").contains(crate));
  CHECK_THAT(first.body, !ContainsSubstring("Private remark") && !ContainsSubstring("Later"));
  CHECK(server.call("GET", demo + "/files/" + named).body == "pixels");
  CHECK(server.call("GET", demo + "/files/" + secret).status == 404);
  CHECK(server.call("GET", "/api/v1/demos/" + project).status == 404);

  CHECK(text_at(server.call("PUT", path("demo"), admin).json, "demo") == link);
  CHECK_THAT(server.call("GET", demo).body, ContainsSubstring("Later"));
  CHECK(server.sql("SELECT count(*) FROM snapshots WHERE NOT automatic") == "1");

  SECTION("withdrawn") {
    CHECK(server.call("DELETE", path("demo"), ada).status == 403);
    CHECK(server.call("DELETE", path("demo"), admin).status == 200);
  }
  SECTION("in the trash") { server.call("DELETE", root, ada); }
  CHECK(server.call("GET", demo).status == 404);
  CHECK(server.call("GET", demo + "/files/" + named).status == 404);
  CHECK(server.call("GET", "/api/v1/demos").body == R"({"demos":[]})");
}

}  // namespace
}  // namespace troupe::test
