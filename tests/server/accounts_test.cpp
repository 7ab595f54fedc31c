#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "core/base/utc.hpp"
#include "tests/server/studio.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr int bad_token = std::to_underlying(protocol::CloseCode::bad_token);

/// Signs in as if through a proxy on this machine.
Reply sign_in_from(const TestServer& server, std::string_view address, std::string_view name,
                   std::string_view password) {
  const std::string body = to_text(JsonObject{{"name", name}, {"password", password}});
  return server.exchange(
      fmt::format("POST /api/v1/sessions HTTP/1.1\r\nConnection: close\r\nUser-Agent: Laptop\r\n"
                  "X-Forwarded-For: {}\r\nContent-Length: {}\r\n\r\n{}",
                  address, body.size(), body));
}

TEST_CASE("A deleted account leaves its name in history and nothing that works", "[accounts]") {
  Studio studio;
  TestServer& server = studio.server;
  const std::string binned = server.make_project(studio.ada, "Binned");
  server.sql(fmt::format("UPDATE projects SET trashed_at = now() WHERE id = '{}'", binned));
  const std::string agent = token_in(studio.call("POST", "agents", {{"name", "Bot"}, {"role", "editor"}}));
  const Json id = studio.as(studio.ada, "GET", "me").json.at("id");
  REQUIRE(studio.call("POST", "invitations").status == 200);

  CHECK_THAT(studio.as_admin("DELETE", "users/ADMIN").message(), ContainsSubstring("your own"));
  CHECK(studio.as(studio.ada, "DELETE", "users/admin").status == 403);
  const Reply refused = studio.as_admin("DELETE", "users/ada");
  CHECK(refused.status == 409);
  CHECK_THAT(refused.message(), ContainsSubstring(R"(2 projects: "Binned", "Test")"));
  server.sql("UPDATE projects SET keeper = (SELECT id FROM accounts WHERE name = 'admin')");
  CHECK(studio.as_admin("DELETE", "users/ada").json.at_pointer("/error/projects").as_array().size() == 2);
  server.sql("INSERT INTO members SELECT id, keeper, 'owner' FROM projects");

  SyncClient editor(server, studio.project, studio.ada);
  editor.join();
  REQUIRE(studio.as_admin("DELETE", "users/ada").status == 200);
  CHECK(editor.until_closed() == bad_token);
  CHECK(studio.as(studio.ada, "GET", "me").status == 401);
  CHECK(studio.as(agent, "GET", "me").status == 401);
  CHECK(studio.sign_in("ada").status == 401);
  CHECK(studio.as_admin("PATCH", "users/ada", JsonObject{{"disabled", false}}).status == 404);
  CHECK(studio.as_admin("GET", "users").json.at("users").as_array().size() == 1);
  const auto listed = [&](const std::string& what) {
    return server.call("GET", studio.path(what), server.admin_token()).json.at(what).as_array();
  };
  CHECK(listed("changes").at(0).at("author") == "ada");
  CHECK(listed("members").size() == 1);
  CHECK(listed("agents").empty());
  CHECK(listed("invitations").empty());

  const std::string namesake = server.make_account("ada");
  CHECK(studio.as(namesake, "GET", "me").json.at("id") != id);
  CHECK(server.call("GET", studio.path("records"), namesake).status == 404);
}

TEST_CASE("Changing one's own password takes the current one and ends the other sign-ins", "[accounts]") {
  Studio studio;
  const std::string elsewhere = studio.server.sign_in("ada");
  const auto change = [&](std::string_view current, std::string_view password) {
    return studio.as(studio.ada, "PUT", "me/password", {{"current", current}, {"password", password}}).status;
  };
  CHECK(change("guess", "new") == 403);
  CHECK(change(TestServer::password, "") == 422);
  CHECK(change(TestServer::password, TestServer::password) == 422);
  CHECK(change(TestServer::password, "new") == 200);
  CHECK(studio.as(elsewhere, "GET", "me").status == 401);
  CHECK(studio.sign_in("ada").status == 401);
  CHECK(studio.sign_in("ada", "new").status == 200);
  for (int count = 0; count < 5; ++count) CHECK(change("guess", "newer") == 403);
  CHECK(change("new", "newer") == 429);
}

TEST_CASE("A one-time password is shown once and opens nothing until it is changed", "[accounts]") {
  Studio studio;
  const Reply reset = studio.as_admin("PATCH", "users/ada", JsonObject{{"generatePassword", true}});
  const std::string password(text_at(reset.json, "oneTimePassword"));
  CHECK_THAT(password, Catch::Matchers::Matches("([a-z]{4}-){3}[a-z]{4}"));
  CHECK_THAT(studio.as_admin("GET", "users").body + studio.audited(""), !ContainsSubstring(password));
  CHECK(studio.as(studio.ada, "GET", "me").status == 401);

  const std::string token = token_in(studio.sign_in("ada", password));
  CHECK(studio.as(token, "GET", "me").json.at("mustChangePassword") == true);
  CHECK(studio.as(token, "GET", "projects").status == 403);
  CHECK(studio.as(token, "POST", "me/tokens", JsonObject{{"name", "CI"}}).status == 403);
  CHECK(studio.server.call("GET", "/sync/" + studio.project, token).status == 403);
  CHECK(studio.as(token, "PUT", "me/password", {{"current", password}, {"password", "mine"}}).status == 200);
  CHECK(studio.as(token, "GET", "me").json.at("mustChangePassword") == false);
  CHECK(studio.as(token, "GET", "projects").status == 200);
  CHECK(studio.sign_in("ada", password).status == 401);
}

TEST_CASE("Sign-ins are listed with their origin and ended one by one", "[accounts]") {
  Studio studio({"--trusted-proxy", "127.0.0.1"});
  const std::string laptop = token_in(sign_in_from(studio.server, "192.0.2.7", "ada", TestServer::password));
  SyncClient editor(studio.server, studio.project, laptop);
  editor.join();
  const JsonArray sessions = studio.as(studio.ada, "GET", "me/sessions").json.at("sessions").as_array();
  REQUIRE(sessions.size() == 2);
  CHECK(sessions[0].at("address") == "192.0.2.7");
  CHECK(sessions[0].at("client") == "Laptop");
  CHECK(parse_utc(text_at(sessions[0], "usedAt")));
  CHECK(sessions[0].at("current") == false);
  CHECK(sessions[1].at("current") == true);

  const std::string versions = studio.server.sql("SELECT xmin FROM sessions ORDER BY id");
  studio.as(laptop, "GET", "me");
  CHECK(studio.server.sql("SELECT xmin FROM sessions ORDER BY id") == versions);

  const std::string route = "me/sessions/" + to_text(sessions[0].at("id"));
  const std::string bo = studio.server.make_account("bo");
  CHECK(studio.as(bo, "DELETE", route).status == 404);
  CHECK(studio.as(bo, "GET", "users/ada/sessions").status == 403);
  CHECK(studio.as(studio.ada, "DELETE", route).status == 200);
  CHECK(editor.until_closed() == bad_token);
  CHECK(studio.as_admin("GET", "users/ada/sessions").json.at("sessions").as_array().size() == 1);
  CHECK(studio.as_admin("DELETE", "users/ada/sessions").status == 200);
  CHECK(studio.as(studio.ada, "GET", "me").status == 401);
}

TEST_CASE("A token for scripts is shown once and works until it expires", "[accounts]") {
  Studio studio;
  CHECK(studio.as(studio.ada, "POST", "me/tokens", JsonObject{{"name", " "}}).status == 422);
  CHECK(studio.as(studio.ada, "POST", "me/tokens", {{"name", "CI"}, {"expiresInSeconds", 0}}).status == 422);
  const std::string token =
      token_in(studio.as(studio.ada, "POST", "me/tokens", {{"name", "CI"}, {"expiresInSeconds", 600}}));
  CHECK(studio.as(token, "GET", "me").json.at("name") == "ada");
  CHECK(studio.as(token, "POST", "me/tokens", JsonObject{{"name", "Heir"}}).status == 403);
  CHECK_THAT(studio.as(studio.ada, "GET", "me/sessions").body,
             ContainsSubstring("expiresAt") && !ContainsSubstring(token));
  studio.server.sql("UPDATE sessions SET expires_at = now() + interval '3 seconds' WHERE label = 'CI'");
  CHECK(SyncClient(studio.server, studio.project, token).until_closed() == bad_token);
  studio.server.sql("UPDATE sessions SET expires_at = now() WHERE label = 'CI'");
  CHECK(studio.as(token, "GET", "me").status == 401);
  CHECK(studio.as(studio.ada, "GET", "me/sessions").json.at("sessions").as_array().size() == 1);
}

TEST_CASE("The policy says who creates projects and agents unless an account has its own permission", "[accounts]") {
  Studio studio;
  const auto project = [&](std::string_view token) {
    return studio.as(token, "POST", "projects", JsonObject{{"name", "P"}}).status;
  };
  const auto agent = [&] { return studio.call("POST", "agents", {{"name", "Bot"}, {"role", "viewer"}}).status; };
  CHECK(studio.as(studio.ada, "PATCH", "policy", JsonObject{{"createAgents", "everyone"}}).status == 403);
  CHECK(studio.as_admin("PATCH", "policy", JsonObject{{"createAgents", "nobody"}}).status == 422);
  CHECK(studio.as_admin("PATCH", "users/ada", JsonObject{{"createAgents", "yes"}}).status == 422);
  studio.as_admin("PATCH", "policy", {{"createProjects", "administrators"}, {"createReleases", "administrators"}});
  CHECK(project(studio.ada) == 403);
  CHECK(project(studio.server.admin_token()) == 200);
  CHECK(agent() == 200);
  studio.as_admin("PATCH", "users/ada", {{"createProjects", "allowed"}, {"createAgents", "denied"}});
  CHECK(project(studio.ada) == 200);
  CHECK(agent() == 403);
  CHECK(studio.as(studio.ada, "GET", "me").json.at("mayCreate") ==
        json_of(R"({"projects": true, "agents": false, "releases": false})"));
}

TEST_CASE("An agent stops while its project is in the trash", "[accounts]") {
  Studio studio;
  const std::string agent = token_in(studio.call("POST", "agents", {{"name", "Bot"}, {"role", "editor"}}));
  studio.server.sql("UPDATE projects SET trashed_at = now()");
  CHECK(studio.as(agent, "GET", "me").status == 401);
  studio.server.sql("UPDATE projects SET trashed_at = NULL");
  CHECK(studio.as(agent, "GET", "me").status == 200);
}

TEST_CASE("Five wrong passwords block one name at one address until the block is lifted or runs out", "[accounts]") {
  Studio studio({"--trusted-proxy", "127.0.0.1"});
  TestServer& server = studio.server;
  for (const char* name : {"ada", "my secret"}) {
    std::vector<std::future<int>> guesses(16);
    for (auto& guess : guesses)
      guess = std::async(std::launch::async, [&] { return sign_in_from(server, "192.0.2.1", name, "guess").status; });
    std::map<int, int> statuses;
    for (auto& guess : guesses) ++statuses[guess.get()];
    CHECK(statuses == std::map<int, int>{{401, 5}, {429, 11}});
  }
  server.stop();
  server.start();
  const Reply blocked = sign_in_from(server, "192.0.2.1", "ADA", TestServer::password);
  CHECK(blocked.status == 429);
  const Json wait = blocked.json.at_pointer("/error/retryAfterSeconds");
  CHECK((wait.as_int64() > 600 && wait.as_int64() <= 900));
  CHECK_THAT(blocked.head, ContainsSubstring("Retry-After: " + to_text(wait)));
  CHECK(sign_in_from(server, "192.0.2.2", "ada", TestServer::password).status == 200);
  CHECK(sign_in_from(server, "192.0.2.1", "admin", TestServer::password).status == 200);
  CHECK_THAT(server.sql("TABLE attempts") + server.sql("TABLE audit"), !ContainsSubstring("my secret"));

  const JsonArray blocks = studio.as_admin("GET", "blocks").json.at("blocks").as_array();
  REQUIRE(blocks.size() == 2);
  CHECK(blocks[1].at("name") == "ada");
  const std::string route = "blocks/" + to_text(blocks[1].at("id"));
  CHECK(studio.as(studio.ada, "DELETE", route).status == 403);
  CHECK(studio.as_admin("DELETE", route).status == 200);
  CHECK(sign_in_from(server, "192.0.2.1", "ada", TestServer::password).status == 200);
  CHECK(sign_in_from(server, "192.0.2.1", "my secret", "guess").status == 429);
  server.sql("UPDATE attempts SET ends_at = now()");
  for (int count = 0; count < 2; ++count) CHECK(sign_in_from(server, "192.0.2.1", "my secret", "guess").status == 401);
  CHECK_THAT(studio.audited("action=block"),
             ContainsSubstring(R"(Blocked "ada" at 192.0.2.1 after 5)") && ContainsSubstring("admin: Lifted"));
}

TEST_CASE("An address has a higher ceiling that a whole IPv6 network shares", "[accounts]") {
  Studio studio({"--trusted-proxy", "127.0.0.1", "--address-attempts", "8"});
  for (int count = 1; count <= 8; ++count) {
    const std::string address = fmt::format("2001:db8:0:1::{}", count);
    CHECK(sign_in_from(studio.server, address, "ada", TestServer::password).status == 200);
    CHECK(sign_in_from(studio.server, address, fmt::format("pupil{}", count), "guess").status == 401);
  }
  CHECK(sign_in_from(studio.server, "2001:db8:0:1:ffff::1", "ada", TestServer::password).status == 429);
  CHECK(sign_in_from(studio.server, "2001:db8:0:2::1", "ada", TestServer::password).status == 200);
  CHECK(studio.as_admin("GET", "blocks").json.at_pointer("/blocks/0/address") == "2001:db8:0:1::/64");
}

TEST_CASE("Recovery lets in an account that was disabled and blocked with its whole address", "[accounts]") {
  Studio studio({"--address-attempts", "5"});
  studio.as_admin("PATCH", "users/ada", JsonObject{{"disabled", true}});
  for (int count = 0; count < 5; ++count) studio.sign_in("ada");
  REQUIRE(studio.sign_in("admin").status == 429);
  const Finished recovery = run({{program("troupe-server"), "recover-admin", "ADA", "--data", studio.server.data()},
                                 {{"TROUPE_ADMIN_PASSWORD", "found again"}}});
  REQUIRE(recovery.exit_code == 0);
  CHECK(studio.as(token_in(studio.sign_in("ada", "found again")), "GET", "me").json.at("admin") == true);
  CHECK_THAT(studio.audited("action=account.recover"), ContainsSubstring(R"(Recovered "ada")"));
}

TEST_CASE("The audit log says who did what and is read by page and by filter", "[accounts]") {
  Studio studio;
  const std::string agent =
      "agents/" + std::string(text_at(studio.call("POST", "agents", {{"name", "Bot"}, {"role", "editor"}}).json, "id"));
  studio.call("PATCH", agent, JsonObject{{"paused", true}});
  studio.call("DELETE", agent);
  studio.as_admin("PATCH", "users/ada", {{"name", "Zoë"}, {"admin", true}, {"password", "hush-hush"}});
  studio.as_admin("PATCH", "users/admin", {{"name", "Zoë"}, {"admin", false}});

  CHECK(studio.audited("action=account") == R"(admin: Made the account "ada"
admin: Renamed "ada" to "Zoë"
admin: Reset the password of "Zoë"
admin: Made "Zoë" an administrator
)");
  CHECK(studio.audited("action=agent&actor=ADA&project=" + studio.project) ==
        R"(ada: Made the agent "Bot" of "Test", as editor
ada: Paused the agent "Bot" of "Test"
ada: Revoked the agent "Bot" of "Test"
)");
  CHECK(studio.audited("text=RENAMED") == studio.audited("action=account.rename"));
  CHECK(studio.audited("text=%25").empty());
  CHECK(studio.audited("since=2200-01-01T00:00:00Z").empty());
  CHECK_THAT(studio.audited("since=2000-01-01T00:00:00Z"),
             ContainsSubstring("ada: Signed in") && !ContainsSubstring("hush") && !ContainsSubstring("troupe_"));
  const std::string last = to_text(studio.as_admin("GET", "audit?limit=2").json.at_pointer("/events/1/id"));
  CHECK(studio.audited("before=" + last) + studio.audited("limit=2") == studio.audited(""));
  for (const char* query : {"limit=0", "limit=1001", "since=yesterday", "actr=ada", "text=%00"})
    CHECK(studio.as_admin("GET", fmt::format("audit?{}", query)).status == 422);
  CHECK(studio.as(studio.server.make_account("bo"), "GET", "audit").status == 403);
}

}  // namespace
}  // namespace troupe::test
