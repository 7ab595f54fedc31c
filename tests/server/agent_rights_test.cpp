#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "tests/server/crew.hpp"
#include "tests/server/sync_client.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The presence state of an agent as `person` has it, or null.
Json agent_seen_by(StockClient& person) {
  for (const Json& state : person.others()) {
    if (member(state.at("user"), "agent") != nullptr) return state;
  }
  return {};
}

TEST_CASE("Only an owner makes an agent and its token is shown once") {
  Crew crew;
  const std::string bo = crew.server.make_account("bo");
  crew.server.add_member(crew.project, "bo");
  const Bot bot = crew.hire();
  crew.hire("viewer");
  CHECK(crew.server.call("POST", crew.path("agents"), bo, json_of(R"({"name": "X", "role": "viewer"})")).status == 403);
  const Reply listed = crew.server.call("GET", crew.path("agents"), bo);
  CHECK(each(listed.json, "agents", "name") == "Bot Bot 2");
  CHECK_THAT(listed.body + crew.server.sql("TABLE agents") + crew.server.process().errors(),
             !ContainsSubstring(bot.token));
  for (const char* body :
       {R"({"name": "X", "role": "owner"})", R"({"name": " ", "role": "editor"})",
        R"({"name": "a\nb", "role": "editor"})", R"({"name": "X", "role": "editor", "expiresInSeconds": 0})",
        R"({"name": "X", "role": "editor", "expiresInSeconds": 9e15})"}) {
    CHECK(crew.call("POST", "agents", json_of(body)).status == 422);
  }
  const std::string own = crew.path("agents/" + bot.id);
  CHECK(crew.server.call("PATCH", own, bo, JsonObject{{"paused", true}}).status == 200);
  CHECK(crew.server.call("PATCH", own, bo, JsonObject{{"paused", false}}).status == 403);
  CHECK(crew.server.call("DELETE", own, bo).status == 403);
  const std::string elsewhere = fmt::format("/api/v1/projects/{}/agents/{}", crew.server.make_project(bo), bot.id);
  CHECK(crew.server.call("DELETE", elsewhere, bo).status == 404);
  CHECK(crew.server.call("POST", elsewhere + "/revert", bo).status == 404);
}

TEST_CASE("An agent reaches neither another project nor the accounts even when an administrator made it") {
  Crew crew;
  const std::string other = crew.server.make_project(crew.server.admin_token());
  const Reply made = crew.server.call("POST", crew.path("agents"), crew.server.admin_token(),
                                      json_of(R"({"name": "ada", "role": "editor"})"));
  const std::string token(text_at(made.json, "token"));
  const auto status = [&](std::string_view method, const std::string& path) {
    return crew.server.call(method, path, token, method == "GET" ? Json() : JsonObject()).status;
  };
  for (const char* rest : {"", "/records", "/changes", "/files", "/agents", "/proposals"}) {
    CHECK(status("GET", "/api/v1/projects/" + other + rest) == 404);
  }
  CHECK(SyncClient(crew.server, other, token).until_closed() == 4403);
  CHECK(each(crew.server.call("GET", "/api/v1/projects", token).json, "projects", "id") == crew.project);
  CHECK(crew.server.call("GET", "/api/v1/me", token).json.at("admin") == false);
  const std::string self = crew.path(fmt::format("agents/{}", text_at(made.json, "id")));
  for (const auto& [method, path] :
       std::vector<std::pair<std::string, std::string>>{{"GET", "/api/v1/users"},
                                                        {"POST", "/api/v1/users"},
                                                        {"PATCH", "/api/v1/users/ada"},
                                                        {"POST", "/api/v1/projects"},
                                                        {"DELETE", "/api/v1/sessions/current"},
                                                        {"GET", crew.path("members")},
                                                        {"PUT", crew.path("members/ada")},
                                                        {"DELETE", crew.path("members/ada")},
                                                        {"POST", crew.path("agents")},
                                                        {"PATCH", self},
                                                        {"POST", crew.path("changes/1/revert")},
                                                        {"POST", crew.path("proposals/x/accept")}}) {
    INFO(method << " " << path);
    CHECK(status(method, path) == 403);
  }
  CHECK(crew.server.call("POST", crew.path("edits"), token, crew.set_crate(R"({"rotation": 5})")).status == 200);
  CHECK(crew.call("GET", "changes").json.at("changes").at(0).at("worksFor") == "admin");
  CHECK(Bot{crew.server, "", crew.ada}.post("get_view").status == 401);
}

TEST_CASE("A viewer only reads and a proposer is a viewer outside proposals and comments") {
  Crew crew;
  const Bot viewer = crew.hire("viewer");
  const Bot proposer = crew.hire("proposer");
  for (const char* tool : {"edit", "undo", "comment", "upload_image"})
    CHECK_THAT(viewer.error(tool), ContainsSubstring("You are a viewer"));
  CHECK(viewer.ask("list", JsonObject{{"scene", crew.level}}).at("total") == 1.0);
  CHECK(crew.server.call("POST", crew.path("edits"), proposer.token, crew.set_crate(R"({"rotation": 5})")).status ==
        403);
  SyncClient socket(crew.server, crew.project, proposer.token);
  socket.join();
  socket.edit(setting("property/x", 1));
  CHECK(socket.until_notice(protocol::Notice::Type::refusal));
}

TEST_CASE("Pausing and revoking an agent act at once on calls and sockets and presence") {
  Crew crew;
  const Bot bot = crew.hire();
  StockClient person(crew.server, crew.project, crew.ada);
  bot.ask("get_view");
  REQUIRE(eventually([&] { return !agent_seen_by(person).is_null(); }));
  SyncClient socket(crew.server, crew.project, bot.token);
  socket.join();

  REQUIRE(crew.call("PATCH", "agents/" + bot.id, JsonObject{{"paused", true}}).status == 200);
  CHECK_THAT(bot.error("edit", crew.add("Late")), ContainsSubstring("paused"));
  CHECK_THAT(bot.error("list"), ContainsSubstring("paused"));
  CHECK(crew.server.call("GET", crew.path("records"), bot.token).status == 403);
  CHECK(socket.until_closed() == 4403);
  CHECK(eventually([&] { return agent_seen_by(person).is_null(); }));

  REQUIRE(crew.call("PATCH", "agents/" + bot.id, JsonObject{{"paused", false}}).status == 200);
  bot.ask("edit", crew.add("Late"));
  REQUIRE(eventually([&] { return !agent_seen_by(person).is_null(); }));
  REQUIRE(crew.call("DELETE", "agents/" + bot.id).status == 200);
  CHECK(bot.post("get_view").status == 401);
  CHECK(eventually([&] { return agent_seen_by(person).is_null(); }));
  CHECK(crew.count_named("Late") == 1);
}

TEST_CASE("An agent has no more rights than its maker has now") {
  Crew crew;
  const Bot bot = crew.hire();
  crew.server.make_account("bo");
  crew.server.add_member(crew.project, "bo", "owner");
  SyncClient socket(crew.server, crew.project, bot.token);
  socket.join();
  crew.server.add_member(crew.project, "ada", "viewer");
  CHECK_THAT(bot.error("edit", crew.add("No")), ContainsSubstring("You are a viewer"));
  CHECK(socket.until_notice(protocol::Notice::Type::role));
  SECTION("removed") { crew.server.call("DELETE", crew.path("members/ada"), crew.server.admin_token()); }
  SECTION("disabled") {
    crew.server.call("PATCH", "/api/v1/users/ada", crew.server.admin_token(), JsonObject{{"disabled", true}});
  }
  CHECK(bot.post("get_view").status == 401);
  CHECK(socket.until_closed() == 4403);
}

TEST_CASE("An expired token stops working on open sockets too") {
  Crew crew;
  const Reply made =
      crew.call("POST", "agents", json_of(R"({"name": "Temp", "role": "editor", "expiresInSeconds": 2})"));
  const Bot bot{crew.server, "", std::string(text_at(made.json, "token"))};
  CHECK(SyncClient(crew.server, crew.project, bot.token).until_closed() == 4401);
  CHECK_THAT(bot.post("get_view").message(), ContainsSubstring("expired"));
  CHECK(crew.call("GET", "agents").json.at("agents").at(0).at("expired") == true);
}

TEST_CASE("An agent shows in presence with its last change and nobody can pose as one") {
  Crew crew;
  const Bot bot = crew.hire();
  const Json edited = bot.ask("edit", crew.set_crate(R"({"position": [40, 8]})"));
  StockClient person(crew.server, crew.project, crew.ada);
  REQUIRE(eventually([&] { return member(agent_seen_by(person), "changed") != nullptr; }));
  const Json state = agent_seen_by(person);
  CHECK(state.at("user") == JsonObject{{"agent", bot.id}, {"for", "ada"}, {"name", "Bot"}});
  CHECK(state.at("doing") == R"(Move "Crate")");
  CHECK(text_at(state, "scene") == crew.level);
  CHECK(to_text(state.at("pointer")) == "[40,8]");
  CHECK(state.at("changed") == JsonObject{{"number", edited.at("change")}, {"records", JsonArray{Json(crew.crate)}}});

  person.set_presence(json_of(R"({"user": {"agent": "x", "for": "bo"}})"));
  REQUIRE(eventually([&] { return each(bot.ask("get_view"), "people", "name") == "ada"; }));
  CHECK(each(crew.hire("viewer", "Other").ask("get_view"), "agents", "name") == "Bot");
}

TEST_CASE("An agent that stops calling leaves presence") {
  Crew crew({"--agent-presence", "1"});
  SyncClient person(crew.server, crew.project, crew.ada);
  person.join();
  crew.server.edit(crew.project, crew.hire().token, crew.add("Over HTTP"));
  CHECK(person.until([&] { return person.presence.size() == 1; }));
  CHECK(person.until([&] { return person.presence.empty() || person.presence.begin()->second.left(); }));
}

TEST_CASE("A flood of calls is slowed and then refused while people and other agents go on") {
  Crew crew({"--agent-rate", "1", "--agent-queue", "2"});
  const Bot flood = crew.hire();
  std::vector<std::future<Reply>> replies;
  replies.reserve(30);
  for (int call = 0; call < 30; ++call)
    replies.push_back(std::async(std::launch::async, [&] { return flood.post("list"); }));
  crew.ada_edits(crew.add("Mine"));
  crew.hire().ask("edit", crew.add("Mine"));
  std::map<int, int> statuses;
  for (auto& future : replies) {
    const Reply reply = future.get();
    ++statuses[reply.status];
    if (reply.status == 429)
      CHECK_THAT(reply.head + reply.message(),
                 ContainsSubstring("Retry-After") && ContainsSubstring("2 calls waiting"));
  }
  CHECK(statuses[200] + statuses[429] == 30);
  CHECK(statuses[200] >= 2);
  CHECK(statuses[429] > 0);
  CHECK(flood.ask("list", JsonObject{{"name", "mine"}}).at("total") == 2.0);
}

}  // namespace
}  // namespace troupe::test
