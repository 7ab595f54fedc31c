#include "tests/mcp/messages.hpp"
#include "tests/mcp/studio.hpp"

namespace troupe::test {
namespace {

struct RawClient : Studio {
  /// Each of `fields` ends in CRLF.
  Reply post(std::string_view fields, const Json& message) const {
    const std::string body = to_text(message);
    return server.exchange(
        fmt::format("POST /mcp HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer {}\r\n"
                    "{}Content-Length: {}\r\n\r\n{}",
                    token, fields, body.size(), body));
  }
};

TEST_CASE_METHOD(RawClient, "POST /mcp answers in plain JSON with no session and the status that MCP asks for") {
  const Reply opened = post("", initialize(1, "2025-11-25"));
  CHECK(opened.status == 200);
  CHECK(opened.head.contains("Content-Type: application/json"));
  CHECK_FALSE(opened.head.contains("Session"));

  const Reply accepted = post("", notification("notifications/initialized"));
  CHECK(accepted.status == 202);
  CHECK(accepted.body.empty());
  CHECK(post("", JsonArray{request(1, "ping"), tool_call(2, "get_view")}).json.at(1).at("id") == 2);

  const Reply garbled = server.send("POST", "/mcp", token, "{");
  CHECK(garbled.status == 400);
  CHECK(error_code(garbled.json) == -32700);

  const std::string later = "MCP-Protocol-Version: 2026-07-28\r\nMCP-METHOD: ping\r\n";
  CHECK(post(later, with_meta(request(1, "ping"))).status == 404);
  CHECK(error_code(post(later, with_meta(request(1, "tools/list"))).json) == -32020);
}

TEST_CASE_METHOD(RawClient, "Only a POST with an agent's token from no foreign page reaches MCP") {
  const Json ping = request(1, "ping");
  for (const auto* method : {"GET", "DELETE"}) CHECK(server.call(method, "/mcp", token).status == 405);
  for (const auto* wrong : {"", "troupe_agent_unknown"}) CHECK(server.call("POST", "/mcp", wrong, ping).status == 401);
  CHECK(server.call("POST", "/mcp", server.admin_token(), ping).message().contains("agent"));
  CHECK(post("Origin: https://games.example\r\n", ping).status == 403);
  CHECK(post("Origin: http://localhost:6274\r\n", ping).status == 200);
}

}  // namespace
}  // namespace troupe::test
