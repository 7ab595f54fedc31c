#include <csignal>
#include <list>

#include "tests/operations/studio.hpp"
#include "tests/support/server_connection.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Negative if there is no such series.
double metric(const TestServer& server, const std::string& series) {
  const std::string text = server.call("GET", "/metrics").body;
  const std::size_t at = text.find("\n" + series + " ");
  return at == std::string::npos ? -1 : std::stod(text.substr(at + series.size() + 2));
}

bool logs(TestServer& server, std::string_view text) {
  return eventually([&] { return server.process().errors().contains(text); });
}

TEST_CASE("X-Forwarded-For counts only from a trusted proxy") {
  Studio studio("log-level = debug");
  TestServer& server = studio.team.server;
  constexpr std::string_view request =
      "GET /healthz HTTP/1.0\r\nX-Forwarded-For: 198.51.100.9, 192.0.2.1\r\nx-forwarded-for: 10.0.0.2\r\n\r\n";
  server.exchange(request);
  REQUIRE(logs(server, "GET /healthz"));
  CHECK_THAT(server.process().errors(), ContainsSubstring(R"(address="127.0.0.1")") && !ContainsSubstring("10.0.0.2"));
  studio.restart_with("log-level = debug\ntrusted-proxy = 127.0.0.1, 10.0.0.0/8");
  server.exchange(request);
  CHECK(logs(server, R"(address="192.0.2.1")"));
}

TEST_CASE("The log is a JSON object a line, and holds no token or password at any level") {
  Studio studio("log-format = json\nlog-level = debug");
  Team& team = studio.team;
  StockClient stock(team.server, team.project.text(), team.tokens.at("ada"));
  REQUIRE(eventually([&] { return stock.synced(); }));
  team.server.call("POST", "/api/v1/sessions", {}, {{"name", "typed-in-the-wrong-box"}, {"password", "hunter2"}});
  team.server.send("POST", "/api/v1/sessions", {}, R"({"password": "hunter2)");
  team.server.call("GET", "/api/v1/projects/hunter2?token=hunter2", "hunter2");
  team.server.call("GET", "/hunter2");
  team.server.exchange("hunter2 / HTTP/1.0\r\n\r\n");
  REQUIRE(team.server.stop() == 0);

  const std::string log = team.server.process().errors();
  for (const std::string& secret : {team.tokens.at("ada"), team.server.admin_token(), std::string(TestServer::password),
                                    std::string("hunter2"), std::string("wrong-box")}) {
    CHECK_THAT(log, !ContainsSubstring(secret));
  }
  CHECK_THAT(log, ContainsSubstring(R"("route":"GET /sync/{id}","status":101)"));
  CHECK_THAT(log, ContainsSubstring(R"("route":"POST /api/v1/sessions","status":401)"));
  for (const auto line : std::views::split(std::string_view(log).substr(0, log.size() - 1), '\n')) {
    const Json entry = must(parse_json(std::string_view(line)));
    for (const char* key : {"time", "level", "message"}) CHECK_FALSE(text_at(entry, key).empty());
  }
  CHECK_THAT(outcome(operate({"backup", studio.folder / "backup", "--database", "postgresql://ada:hunter2@[broken"})),
             ContainsSubstring("its address is not like") && !ContainsSubstring("hunter2"));
}

TEST_CASE("Metrics need no token, follow what happens, and name nobody") {
  Team team;
  TestServer& server = team.server;
  auto ada = team.online("ada");
  const double commits = metric(server, "troupe_commit_seconds_count");
  ada->edit(new_group(team.scene, "Counted"));
  REQUIRE(ada->reaches(State::saved));
  server.call("GET", "/api/v1/projects/nowhere", team.tokens.at("ada"));
  server.call("GET", "/nowhere");
  CHECK(metric(server, "troupe_commit_seconds_count") > commits);
  CHECK(metric(server, R"(troupe_http_requests_total{route="GET /api/v1/projects/{id}",status="404"})") == 1);
  CHECK(metric(server, R"(troupe_http_request_seconds_bucket{route="unmatched",le="+Inf"})") == 1);
  for (const char* name : {"troupe_sync_sockets", "troupe_projects_loaded", "troupe_database_up"})
    CHECK(metric(server, name) == 1);
  for (const char* name : {"troupe_sync_messages_received_total", "troupe_sync_messages_sent_total",
                           "process_resident_memory_bytes", "process_cpu_seconds_total"})
    CHECK(metric(server, name) > 0);
  CHECK_THAT(server.call("GET", "/metrics").body,
             !ContainsSubstring(team.project.text()) && !ContainsSubstring("nowhere") && !ContainsSubstring("/ada"));
  ada.reset();
  CHECK(eventually([&] { return metric(server, "troupe_sync_sockets") == 0; }));
}

TEST_CASE("A server without its database is healthy but not ready") {
  TestServer host;
  host.sql("CREATE DATABASE other");
  const TestServer server({"--database", host.database() + " dbname=other"});
  CHECK(server.call("GET", "/readyz").status == 200);
  REQUIRE(host.stop() == 0);
  CHECK(server.call("GET", "/readyz").status == 503);
  CHECK(server.call("GET", "/healthz").status == 200);
  CHECK(eventually([&] { return metric(server, "troupe_database_up") == 0; }));
}

TEST_CASE("Connections past the cap are told so, while health and metrics still answer") {
  const TestServer server({"--max-connections", "3"});
  std::list<ServerConnection> held;
  for (int count = 0; count < 3; ++count) held.emplace_back(server.port());
  const Reply refused = server.call("GET", "/api/v1/me");
  CHECK(refused.status == 503);
  CHECK_THAT(refused.message(), ContainsSubstring("limit of 3 connections"));
  CHECK(server.call("GET", "/healthz").status == 200);
  CHECK(metric(server, "troupe_connections_refused_total") >= 1);
  held.clear();
  CHECK(eventually([&] { return server.call("GET", "/api/v1/me").status == 401; }));
}

TEST_CASE("Plain HTTP gets a warning only beyond loopback") {
  TestServer host;
  host.sql("CREATE DATABASE other");
  const TemporaryFolder folder;
  Process open({{program("troupe-server"), "serve", "--data", folder.path(), "--listen", "0.0.0.0:0", "--database",
                 host.database() + " dbname=other"}});
  REQUIRE(eventually([&] { return open.output().contains("listening on"); }));
  open.signal(SIGTERM);
  CHECK(open.wait() == 0);
  CHECK_THAT(open.errors(), ContainsSubstring("warning: Serving plain HTTP"));
  CHECK_THAT(host.process().errors(), !ContainsSubstring("plain HTTP"));
}

}  // namespace
}  // namespace troupe::test
