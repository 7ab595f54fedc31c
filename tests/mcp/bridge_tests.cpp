#include "core/base/limits.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/mcp/messages.hpp"
#include "tests/mcp/studio.hpp"

namespace troupe::test {
namespace {

/// The real `troupe mcp`.
struct Bridge {
  Bridge(const std::string& url, const std::string& token)
      : process({{program("troupe"), "mcp"}, {{"TROUPE_URL", url}, {"TROUPE_TOKEN", token}}}) {}

  void send(const Json& message) { process.write_line(to_text(message)); }
  Json next() { return parse_json(process.read_line().value()).value(); }
  Json ask(const Json& message) {
    send(message);
    return next();
  }
  /// Ends its input, and returns the responses that were still to come.
  std::vector<Json> finish() {
    process.close_input();
    std::vector<Json> responses;
    while (const auto line = process.read_line()) responses.push_back(parse_json(*line).value());
    REQUIRE(process.wait() == 0);
    return responses;
  }

  Process process;
};

struct BridgeToSlowServer {
  Process server{{{tool("node"), TROUPE_SOURCE_DIR "/tests/mcp/slow_server.mjs"}}};
  Bridge bridge{"127.0.0.1:" + server.read_line().value(), "troupe_agent_test"};
};

TEST_CASE_METHOD(BridgeToSlowServer, "The bridge adds the headers that each generation needs") {
  const auto headers = [&](const Json& message) { return bridge.ask(message).at_pointer("/result/headers"); };
  const Json opening = headers(initialize(1, "2025-06-18"));
  CHECK(opening.at("authorization") == "Bearer troupe_agent_test");
  CHECK(member(opening, "mcp-protocol-version") == nullptr);
  CHECK(headers(tool_call(2, "edit")).at("mcp-protocol-version") == "2025-06-18");

  const Json later = headers(with_meta(tool_call(3, "edit")));
  CHECK(later.at("mcp-protocol-version") == "2026-07-28");
  CHECK(later.at("mcp-method") == "tools/call");
  CHECK(later.at("mcp-name") == "edit");
  CHECK(headers(with_meta(tool_call(4, "é\r\nA: b"))).at("mcp-name") == "=?base64?w6kNCkE6IGI=?=");
}

TEST_CASE_METHOD(BridgeToSlowServer, "Slow calls hold up no ping and are all answered before the bridge exits") {
  bridge.send(tool_call(0, "hold"));
  CHECK(server.read_line() == "holding 0");
  CHECK(bridge.ask(tool_call("other", "list")).at("id") == "other");
  for (int id = 1; id < 20; ++id) bridge.send(tool_call(id, "hold"));
  for (int held = 1; held < 4; ++held) CHECK(server.read_line().value().starts_with("holding"));
  CHECK(bridge.ask(request("ping", "ping")).at("id") == "ping");
  CHECK(std::ranges::count(server.output(), '\n') == 5);

  for (int id = 20; id < 100; ++id) bridge.send(tool_call(id, "hold"));
  bridge.process.close_input();
  server.write_line("release");
  std::set<std::int64_t> answered;
  for (const Json& response : bridge.finish()) {
    if (member(response, "result") != nullptr) answered.insert(response.at("id").as_int64());
  }
  CHECK(answered.size() == 100);
}

TEST_CASE_METHOD(BridgeToSlowServer, "A cancelled call is hung up on or never sent and gets no answer") {
  for (int id = 1; id <= 4; ++id) {
    bridge.send(tool_call(id, "hold"));
    CHECK(server.read_line() == fmt::format("holding {}", id));
  }
  bridge.send(tool_call(5, "hold"));
  for (const int id : {5, 2, 99}) bridge.send(notification("notifications/cancelled", {{"requestId", id}}));
  CHECK(server.read_line() == "dropped 2");
  server.write_line("release");
  std::set<std::int64_t> answered;
  for (const Json& response : bridge.finish()) answered.insert(response.at("id").as_int64());
  CHECK(answered == std::set<std::int64_t>{1, 3, 4});
  CHECK_FALSE(server.output().contains("holding 5"));
}

TEST_CASE_METHOD(BridgeToSlowServer, "An answer that is not MCP becomes an error with a sentence") {
  const auto sentence = [&](int status, std::string_view body) {
    const Json response = bridge.ask(tool_call(status, "reply", JsonObject{{"status", status}, {"body", body}}));
    CHECK(response.at("id") == status);
    CHECK(error_code(response) == -32603);
    return error_message(response);
  };
  CHECK(sentence(429, R"({"error": {"code": "too_many", "message": "Wait a second."}})") == "Wait a second.");
  CHECK(sentence(429, "<html>").contains("too many requests"));
  CHECK(sentence(502, "<html>").contains("is unavailable"));
  CHECK(sentence(200, "<html>").contains("not a Troupe server"));
  CHECK(bridge.finish().empty());
}

TEST_CASE_METHOD(BridgeToSlowServer, "Odd lines are skipped or answered with their id and the bridge goes on") {
  bridge.process.write("\xEF\xBB\xBF" + to_text(request(1, "ping")) + "\r\n\r\n \t\n");
  CHECK(bridge.next().at("id") == 1);

  const auto refusal = [&](const std::string& line, const Json& id) {
    bridge.process.write_line(line);
    const Json response = bridge.next();
    CHECK(response.at("id") == id);
    CHECK(error_code(response) == -32700);
    return error_message(response);
  };
  const auto call_with = [](const std::string& value) {
    return R"({"method": "tools/call", "params": {"id": 0, "a": "}\"\\", "b": )" + value + R"(}, "id": "last"})";
  };
  CHECK(refusal("hello", nullptr).contains("not valid"));
  CHECK(refusal(std::string("\0\xff", 2), nullptr).contains("not valid"));
  CHECK(refusal(call_with("NaN"), "last").contains("not valid"));
  CHECK(refusal(call_with(std::string(99, '[') + std::string(99, ']')), "last").contains("nests deeper"));
  CHECK(refusal(call_with('"' + std::string(limits::body_bytes, 'x') + '"'), "last").contains("limit of 8 MiB"));

  bridge.send(notification("notifications/initialized"));
  bridge.process.write(to_text(request("no newline", "ping")));
  const auto rest = bridge.finish();
  REQUIRE(rest.size() == 1);
  CHECK(rest[0].at("id") == "no newline");
}

TEST_CASE_METHOD(Studio, "The bridge outlasts a restart and says when its token is revoked") {
  Bridge bridge(server.url(), token);
  CHECK(bridge.ask(initialize(1, "2025-03-26")).at_pointer("/result/protocolVersion") == "2025-03-26");
  CHECK(error_code(bridge.ask(with_meta(request(2, "prompts/list")))) == -32601);
  CHECK(error_message(bridge.ask(with_meta(tool_call(3, "édit")))).contains(R"(The nearest is "edit")"));
  const JsonArray batch{request(4, "ping"), notification("notifications/initialized"), tool_call(5, "get_view")};
  CHECK(error_code(bridge.ask(batch).at(1)) == 0);

  server.stop();
  bridge.send(notification("notifications/initialized"));
  CHECK(error_message(bridge.ask(tool_call(6, "get_view"))).contains("Cannot reach the server at " + server.url()));
  CHECK(error_code(bridge.ask(batch).at(1)) == -32603);
  server.start();
  CHECK(member(bridge.ask(tool_call(7, "get_view")), "result") != nullptr);

  change_agent("DELETE");
  CHECK(error_message(bridge.ask(tool_call(8, "get_view"))).contains("troupe agent create"));
  CHECK(bridge.finish().empty());
  CHECK_FALSE((bridge.process.output() + bridge.process.errors()).contains(token));
}

TEST_CASE("With no agent's token the bridge says how to get one") {
  Terminal terminal;
  for (const bool persons : {false, true}) {
    if (persons) terminal.environment["TROUPE_TOKEN"] = "troupe_0123456789";
    const auto finished = terminal.troupe({"mcp"});
    CHECK(finished.exit_code == 1);
    CHECK(finished.output.empty());
    CHECK(finished.errors.contains("troupe agent create"));
    CHECK(finished.errors.contains("not a person's") == persons);
  }
}

}  // namespace
}  // namespace troupe::test
