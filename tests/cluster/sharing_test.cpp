#include "tests/cluster/cluster.hpp"
#include "tests/operations/studio.hpp"
#include "tests/server/crew.hpp"

namespace troupe::test {
namespace {

Bot hire(Cluster& cluster, const TestServer& through) {
  const Reply reply =
      through.call("POST", cluster.path("agents"), cluster.admin, JsonObject{{"name", "Bot"}, {"role", "editor"}});
  REQUIRE(reply.status == 200);
  return {through, std::string(text_at(reply.json, "id")), std::string(text_at(reply.json, "token"))};
}

TEST_CASE_METHOD(Cluster, "Sockets and requests and agents reach a project through any server") {
  const auto seat = open("ada");
  SyncClient tunnelled(other(), project, tokens.at("bo"));
  tunnelled.join();
  tunnelled.edit(setting("large", Json(Bytes(3 * limits::mebibyte, 'x'))));
  REQUIRE(tunnelled.until_confirmed());

  other(1).edit(project, admin, plan_of(new_group(scene, "By plan")));
  hire(*this, other()).ask("edit", plan_of(new_group(scene, "By agent")));
  CHECK(seat->sees("By plan"));
  CHECK(seat->sees("By agent"));
  CHECK(tunnelled.until([&] { return tunnelled.document.model().hash() == seat->model().hash(); }));
  CHECK(other().records(project) == owner().records(project));
  CHECK(metric(other(), "troupe_projects_loaded") == 0);

  const Reply refused = other().call("POST", path("edits"), admin, JsonObject{{"steps", 1}});
  CHECK(refused.status == 422);
  CHECK(refused.body == owner().call("POST", path("edits"), admin, JsonObject{{"steps", 1}}).body);
  CHECK(other().call("DELETE", "/api/v1/projects/" + project, admin).status == 200);
  CHECK(tunnelled.until_closed() == 4403);
  CHECK(other().call("DELETE", "/api/v1/trash/" + project, admin).status == 200);
  CHECK(host.sql("SELECT count(*) FROM leases") == "0");
}

TEST_CASE_METHOD(Cluster, "Only a server can vouch for a client's address") {
  const auto rename = [&](std::string_view header) {
    return other().exchange(
        fmt::format("PATCH /api/v1/projects/{} HTTP/1.1\r\nAuthorization: Bearer {}\r\nConnection: close\r\n{}\r\n"
                    "Content-Length: 14\r\n\r\n{{\"name\":\"New\"}}",
                    project, admin, header));
  };
  CHECK(rename("Troupe-Forwarded: " + std::string(32, 'x') + " 192.0.2.1").status == 421);
  CHECK(rename("X-Forwarded-For: 192.0.2.9").status == 200);
  CHECK(host.sql("SELECT address FROM audit ORDER BY id DESC LIMIT 1") == "192.0.2.9");
}

TEST_CASE_METHOD(Cluster, "A token that is revoked on one server is dead on all before the answer comes") {
  SyncClient signed_out(owner(), project, tokens.at("ada"));
  SyncClient disabled(other(), project, tokens.at("bo"));
  const Bot bot = hire(*this, other());
  SyncClient revoked(other(1), project, bot.token);
  for (SyncClient* client : {&signed_out, &disabled, &revoked}) client->join();

  TestServer& elsewhere = other(1);
  REQUIRE(elsewhere.call("DELETE", "/api/v1/sessions/current", tokens.at("ada")).status == 200);
  signed_out.edit(setting("late", true));
  REQUIRE(elsewhere.call("PATCH", "/api/v1/users/bo", admin, JsonObject{{"disabled", true}}).status == 200);
  disabled.edit(setting("late", true));
  REQUIRE(elsewhere.call("DELETE", path("agents/" + bot.id), admin).status == 200);
  revoked.edit(setting("late", true));
  CHECK(signed_out.until_closed() == 4401);
  CHECK(disabled.until_closed() == 4401);
  CHECK(revoked.until_closed() == 4403);
  CHECK(setting_on(elsewhere, project, "late").is_null());
  for (const TestServer& server : servers) {
    for (const std::string& token : {tokens.at("ada"), tokens.at("bo"), bot.token})
      CHECK(server.call("GET", "/api/v1/me", token).status == 401);
  }
}

TEST_CASE_METHOD(Cluster, "A server that missed the news of a revocation catches up") {
  SyncClient client(owner(), project, tokens.at("ada"));
  client.join();
  host.sql(R"(DELETE FROM sessions USING accounts WHERE account = accounts.id AND name = 'ada';
              SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name LIKE 'troupe-server%')");
  CHECK(client.until_closed() == 4401);
}

TEST_CASE_METHOD(Cluster, "Wrong passwords count together on all servers") {
  const auto sign_in = [&](std::size_t server, std::string_view password) {
    const JsonObject body{{"name", "ada"}, {"password", password}};
    return servers.at(server % 3).call("POST", "/api/v1/sessions", {}, body).status;
  };
  for (std::size_t attempt = 0; attempt < 5; ++attempt) CHECK(sign_in(attempt, "not the password") == 401);
  for (std::size_t server = 0; server < 3; ++server) CHECK(sign_in(server, TestServer::password) == 429);
}

TEST_CASE_METHOD(Cluster, "One quota holds over the projects of all servers") {
  const std::string& ada = tokens.at("ada");
  std::deque<SyncClient> clients;
  std::vector<std::string> projects;
  for (const TestServer& server : servers) {
    clients.emplace_back(server, projects.emplace_back(server.make_project(ada)), ada).join();
  }
  const auto set_quota = [&](int bytes) {
    REQUIRE(servers[0].call("PATCH", "/api/v1/users/ada", admin, JsonObject{{"quotaBytes", bytes}}).status == 200);
  };
  const auto answer = [](SyncClient& client) {
    client.until([&] { return client.receipt == client.sent || !client.notices.back().code.empty(); });
    return client.notices.back().code;
  };

  // Each takes 400 kB with its Change, and all three are sent at once.
  set_quota(1'000'000);
  for (SyncClient& client : clients) client.edit(setting("large", Json(Bytes(200'000, 'x'))));
  CHECK(std::ranges::count(clients | std::views::transform(answer), "over_quota") == 1);

  set_quota(1000);
  for (SyncClient& client : clients) {
    client.edit(setting("small", true));
    CHECK(answer(client) == "over_quota");
  }
}

TEST_CASE("Servers with TLS of their own forward to each other over it") {
  Team team;
  team.server.kill();
  std::deque<TestServer> servers;
  std::vector<std::unique_ptr<Seat>> seats;
  for (const std::string name : {"ada", "bo"}) {
    TestServer& server = servers.emplace_back(std::vector<std::string>{
        "--database", team.server.database(), "--tls-self-signed", "--advertise", "localhost"});
    client::Session::Options options = team.options(name);
    options.login.server = pinned_address(server);
    seats.push_back(Team::open(options, State::saved));
  }
  seats[1]->edit(new_group(team.scene, "Through two"));
  CHECK(seats[0]->sees("Through two"));
}

TEST_CASE("Servers that start at once on an empty database make one administrator") {
  TestServer host;
  host.sql("CREATE DATABASE empty");
  const TemporaryFolder folder;
  std::vector<Process> started;
  for (const std::string name : {"a", "b", "c"}) {
    started.emplace_back(Command{{program("troupe-server"), "serve", "--data", folder / name, "--listen", "127.0.0.1:0",
                                  "--database", host.database() + " dbname=empty"},
                                 {{"TROUPE_ADMIN_PASSWORD", std::nullopt}}});
  }
  int made = 0;
  for (Process& server : started) {
    REQUIRE(eventually([&] { return server.output().contains("listening on") || !server.running(); }));
    INFO(server.errors());
    CHECK(server.running());
    made += server.output().contains("created the account") ? 1 : 0;
  }
  CHECK(made == 1);
}

}  // namespace
}  // namespace troupe::test
