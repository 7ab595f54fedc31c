#include "core/base/bytes.hpp"
#include "tests/server/studio.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Matches;

struct Publisher : Studio {
  std::string upload(const std::string& bytes) const {
    REQUIRE(server.send("PUT", path("files/" + sha256(bytes)), ada, bytes).status == 200);
    return sha256(bytes);
  }
  /// Returns its id.
  std::string add_texture(const std::string& bytes) const {
    const Json plan = json_of(fmt::format(
        R"({{"steps": [{{"command": "create", "as": "$it", "kind": "texture", "values": {{"file": "{}"}}}}]}})",
        upload(bytes)));
    return std::string(text_at(server.edit(project, ada, plan), "$it"));
  }
  void remove(std::string_view id) const {
    ada_edits(json_of(fmt::format(R"({{"steps": [{{"command": "delete", "ids": ["{}"]}}]}})", id)));
  }

  /// Sets `own` and `game`, the routes of the release and of its game.
  Json release(const Json& body = {}) {
    const Reply reply = call("POST", "releases", body);
    REQUIRE(reply.status == 200);
    const std::string_view link = text_at(reply.json, "link");
    own = fmt::format("releases/{}", text_at(reply.json, "id"));
    game = fmt::format("/api/v1/games{}", link.substr(link.rfind('/')));
    return reply.json;
  }
  int file_status(const std::string& bytes) const {
    return server.call("GET", game + "/files/" + sha256(bytes)).status;
  }

  std::string own;
  std::string game;
};

TEST_CASE_METHOD(Publisher, "A release is one version without comments or deleted records, and serves only its files") {
  add_texture("pixels");
  remove(add_texture("thrown away"));
  upload("named by nothing");
  ada_edits(with_ids(R"({"steps": [{"command": "comment", "on": "CRATE", "text": "Private remark"}]})"));
  const Json made_release = release(JsonObject{{"name", "Beta"}});
  const std::string link(text_at(made_release, "link"));
  CHECK_THAT(link, Matches("http://[^/]+/play/[0-9A-Za-z]{22}"));
  const std::string page = link.substr(link.find("/play/"));
  CHECK_THAT(server.call("GET", page).body, ContainsSubstring("troupe-player " + link));

  ada_edits(add("Later"));
  add_texture("newer");
  const Reply first = server.call("GET", game);
  CHECK(object_at(first.json, "records").contains(crate));
  CHECK(to_text(first.json.at("files")) == fmt::format(R"({{"{}":6}})", sha256("pixels")));
  for (const std::string& secret :
       {std::string("Private remark"), std::string("Later"), sha256("thrown away"), project})
    CHECK_THAT(first.body, !ContainsSubstring(secret));
  CHECK(server.call("GET", game + "/files/" + sha256("pixels")).body == "pixels");
  for (const char* bytes : {"thrown away", "named by nothing", "newer"}) CHECK(file_status(bytes) == 404);
  CHECK(server.call("GET", "/api/v1/games/" + project).status == 404);

  const Json updated = call("PUT", own).json;
  CHECK((text_at(updated, "link") == link && text_at(updated, "name") == "Beta" && number_at(updated, "version") == 2));
  CHECK_THAT(server.call("GET", game).body, ContainsSubstring("Later"));
  CHECK(server.call("GET", game).json.at("id") == first.json.at("id"));
  CHECK(file_status("newer") == 200);

  // Another project's owner can do nothing with its id.
  const std::string other = fmt::format("/api/v1/projects/{}/{}", server.make_project(ada), own);
  for (const char* method : {"PUT", "DELETE"}) CHECK(server.call(method, other, ada).status == 404);

  as(ada, "DELETE", "projects/" + project);
  CHECK((server.call("GET", game).status == 404 && file_status("pixels") == 404));
  as(ada, "POST", "trash/" + project + "/restore");
  CHECK(server.call("GET", game).status == 200);

  CHECK(call("DELETE", own).status == 200);
  CHECK((server.call("GET", game).status == 404 && server.call("GET", page).status == 404 &&
         file_status("pixels") == 404));
  CHECK(call("GET", "releases").body == R"({"releases":[]})");
  CHECK(audited("action=release") == R"(ada: Released the project "Test" as "Beta"
ada: Updated the release "Beta" of the project "Test" to version 2
ada: Withdrew the release "Beta" of the project "Test"
)");
}

TEST_CASE_METHOD(Publisher, "Releasing keeps to the policy, the quota and the limit, and a refusal changes nothing") {
  release();
  const std::string before = server.call("GET", game).body;
  ada_edits(add("Later"));
  CHECK(call("POST", "releases", JsonObject{{"name", "two\nlines"}}).status == 422);

  as_admin("PATCH", "policy", {{"createReleases", "administrators"}});
  CHECK_THAT(call("POST", "releases").message(), ContainsSubstring("may not create releases"));
  CHECK(call("PUT", own).status == 403);
  as_admin("PATCH", "users/ada", {{"createReleases", "allowed"}});

  CHECK(number_at(call("GET", "usage").json.at("projects").at(0), "releaseBytes") > 100);
  as_admin("PATCH", "users/ada", {{"quotaBytes", 1}});
  CHECK(call("POST", "releases").status == 413);
  CHECK(call("PUT", own).status == 413);
  CHECK(server.call("GET", game).body == before);
  CHECK(each(call("GET", "releases").json, "releases", "name") == "Test");

  as_admin("PATCH", "users/ada", {{"quotaBytes", 1'000'000}});
  for (int count = 1; count < 20; ++count) release();
  CHECK_THAT(call("POST", "releases").message(), ContainsSubstring("20 releases"));
}

TEST_CASE_METHOD(Publisher, "A release keeps its files when the project gives up all else, until it is withdrawn") {
  const std::string texture = add_texture("pixels");
  release();
  remove(texture);
  server.sql("UPDATE files SET uploaded_at = now() - interval '1 hour'");
  const Json everything =
      json_of(R"({"trash": true, "automaticSnapshots": true, "namedSnapshots": true, "historyOlderThanDays": 0})");
  REQUIRE(call("POST", "cleanup", everything).status == 200);
  CHECK(file_status("pixels") == 200);
  call("DELETE", own);
  call("POST", "cleanup", everything);
  CHECK(server.sql("SELECT count(*) FROM files") == "0");
}

}  // namespace
}  // namespace troupe::test
