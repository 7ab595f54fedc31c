#include "server/mcp/endpoint.hpp"
#include "tests/mcp/messages.hpp"

namespace troupe::test {
namespace {

using server::mcp::Headers;

struct Posted {
  unsigned status = 0;
  std::string body;
  Json json;

  /// The HTTP status and the JSON-RPC error code.
  std::pair<unsigned, int> failure() const { return {status, error_code(json)}; }
};

struct Endpoint {
  Posted send(std::string_view body, const Headers& headers = {}) {
    const auto echo = [this](std::string_view name, const JsonObject& arguments) {
      ++calls;
      return JsonObject{{"content", JsonArray()},
                        {"structuredContent", JsonObject{{"tool", name}, {"arguments", arguments}}}};
    };
    const auto answer = server::mcp::answer(headers, body, {"Look first.", tools, echo});
    return {answer.status, answer.body, parse_json(answer.body).value_or(Json())};
  }
  Posted post(const Json& message, const Headers& headers = {}) { return send(to_text(message), headers); }

  JsonArray tools{JsonObject{{"name", "edit"}}, JsonObject{{"name", "screenshot"}}};
  int calls = 0;
};

Headers speaking(const std::string& version) { return {{"mcp-protocol-version", version}}; }

Headers later(const std::string& method, const std::string& name = {}) {
  Headers headers{{"mcp-protocol-version", "2026-07-28"}, {"mcp-method", method}};
  if (!name.empty()) headers["mcp-name"] = name;
  return headers;
}

TEST_CASE_METHOD(Endpoint, "Initialize agrees on each earlier revision and offers the newest of them for any other") {
  for (const std::string version : {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"}) {
    const Json result = post(initialize(1, version)).json.at("result");
    CHECK(text_at(result, "protocolVersion") == version);
    CHECK(to_text(result.at("capabilities")) == R"({"tools":{}})");
    CHECK(result.at("instructions") == "Look first.");
    CHECK(result.at_pointer("/serverInfo/name") == "troupe");
    CHECK(post(request(2, "ping"), speaking(version)).body == R"({"jsonrpc":"2.0","id":2,"result":{}})");
    CHECK(post(request(3, "tools/list"), speaking(version)).json.at("result") == JsonObject{{"tools", tools}});
  }
  for (const std::string version : {"2026-07-28", "2031-01-01", "1.0"}) {
    CHECK(post(initialize(1, version), speaking(version)).json.at_pointer("/result/protocolVersion") == "2025-11-25");
  }
  CHECK(post(request(1, "initialize")).failure() == std::pair{200U, -32602});
}

TEST_CASE_METHOD(Endpoint, "The later generation needs no opening and its results say what they are") {
  const Json found = post(with_meta(request(1, "server/discover")), later("server/discover")).json.at("result");
  CHECK(found.at_pointer("/supportedVersions/0") == "2026-07-28");
  CHECK(to_text(found.at("capabilities")) == R"({"tools":{}})");
  CHECK(found.at("instructions") == "Look first.");
  CHECK(found.at("_meta").at("io.modelcontextprotocol/serverInfo").at("name") == "troupe");

  const Json listed = post(with_meta(request(2, "tools/list")), later("tools/list")).json.at("result");
  CHECK(listed.at("tools") == tools);
  CHECK(listed.at("ttlMs").is_int64());
  CHECK(listed.at("cacheScope") == "private");

  const Json called = post(with_meta(tool_call(3, "edit")), later("tools/call", "edit")).json.at("result");
  CHECK(called.at_pointer("/structuredContent/tool") == "edit");
  CHECK(member(called, "ttlMs") == nullptr);
  for (const Json& result : {found, listed, called}) CHECK(result.at("resultType") == "complete");
}

TEST_CASE_METHOD(Endpoint, "An unknown revision is refused with the ones that would do") {
  for (const JsonObject& message : {request(1, "tools/list"), with_meta(request(1, "tools/list"), "2031-01-01")}) {
    const auto refused = post(message, speaking("2031-01-01"));
    CHECK(refused.failure() == std::pair{400U, -32022});
    CHECK(refused.json.at_pointer("/error/data/requested") == "2031-01-01");
    // Whichever of them the client then picks is served.
    for (const Json& offered : refused.json.at_pointer("/error/data/supported").as_array()) {
      const std::string version(offered.as_string());
      const Headers headers{{"mcp-protocol-version", version}, {"mcp-method", "tools/list"}};
      CHECK(post(with_meta(request(2, "tools/list"), version), headers).failure() == std::pair{200U, 0});
    }
  }
  CHECK(post(request(1, "ping"), speaking("\xff\x01")).failure() == std::pair{400U, -32022});
}

TEST_CASE_METHOD(Endpoint, "Headers that are missing or differ from the body stop a call of the later generation") {
  const Json call = with_meta(tool_call(7, "edit"));
  for (const std::string name : {"mcp-protocol-version", "mcp-method", "mcp-name"}) {
    CAPTURE(name);
    Headers headers = later("tools/call", "edit");
    headers[name] = "2025-11-25";
    CHECK(post(call, headers).failure() == std::pair{400U, -32020});
    headers.erase(name);
    const auto refused = post(call, headers);
    CHECK(refused.failure() == std::pair{400U, -32020});
    CHECK(refused.json.at("id") == 7);
    CHECK(error_message(refused.json).contains("is missing"));
  }
  for (const std::string name : {"EDIT", "=?base64?ZWRpdA?=", "=?base64?=", "\xff"}) {
    CHECK(post(call, later("tools/call", name)).failure() == std::pair{400U, -32020});
  }
  CHECK(calls == 0);
  for (const std::string name : {" edit\t", "=?base64?ZWRpdA==?="}) post(call, later("tools/call", name));
  CHECK(calls == 2);
}

TEST_CASE_METHOD(Endpoint, "A request of the later generation is told what its _meta lacks") {
  for (const std::string key :
       {"io.modelcontextprotocol/protocolVersion", "io.modelcontextprotocol/clientCapabilities"}) {
    JsonObject wrong = with_meta(request(1, "tools/list"));
    JsonObject missing = wrong;
    wrong["params"].at("_meta").at(key) = 5;
    missing["params"].at("_meta").as_object().erase(key);
    for (const JsonObject& message : {wrong, missing}) {
      const auto refused = post(message, later("tools/list"));
      CHECK(refused.failure() == std::pair{400U, -32602});
      CHECK(error_message(refused.json).contains(key));
    }
  }
  CHECK(post(request(1, "server/discover")).failure() == std::pair{400U, -32602});
}

TEST_CASE_METHOD(Endpoint, "An unknown method is 404 only in the later generation") {
  CHECK(post(request(1, "resources/list")).failure() == std::pair{200U, -32601});
  for (const std::string method : {"resources/list", "ping", "initialize"}) {
    CHECK(post(with_meta(request(1, method)), later(method)).failure() == std::pair{404U, -32601});
  }
}

TEST_CASE_METHOD(Endpoint, "Notifications and stray responses are accepted and run nothing") {
  for (const JsonObject& message :
       {notification("notifications/initialized"), notification("tools/call", {{"name", "edit"}}),
        with_meta(notification("notifications/cancelled", {{"requestId", 1}})),
        JsonObject{{"jsonrpc", "2.0"}, {"id", 1}, {"result", JsonObject()}},
        JsonObject{{"jsonrpc", "2.0"}, {"id", nullptr}, {"error", JsonObject{{"code", 1}, {"message", "No."}}}}}) {
    const auto posted = post(message);
    CHECK(posted.status == 202);
    CHECK(posted.body.empty());
  }
  CHECK(calls == 0);
}

TEST_CASE_METHOD(Endpoint, "An id comes back exactly or the request is refused") {
  const auto ping = [&](std::string_view id) {
    return send(fmt::format(R"({{"jsonrpc": "2.0", "method": "ping", "id": {}}})", id));
  };
  for (const auto* id :
       {"0", "-1", "9007199254740993", "18446744073709551615", "1.5", R"("")", R"("7")", R"("é\"\n")"}) {
    CHECK(ping(id).body == fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{{}}}})", id));
  }
  for (const auto* id : {"null", "true", "[1]", "{}", "18446744073709551617", "1e400"}) {
    CAPTURE(id);
    CHECK(ping(id).failure() == std::pair{400U, -32600});
    CHECK(ping(id).json.at("id").is_null());
  }
}

TEST_CASE_METHOD(Endpoint, "A body that is not JSON or not JSON-RPC is explained") {
  for (const std::string& body :
       {std::string(), std::string("{\"id\":"), std::string("\xff"), std::string(9999, '[')}) {
    CHECK(send(body).failure() == std::pair{400U, -32700});
  }
  for (const auto* body : {"7", "null", "{}", R"({"jsonrpc": "1.0", "id": 1, "method": "ping"})",
                           R"({"jsonrpc": "2.0", "id": 1})", R"({"jsonrpc": "2.0", "id": 1, "method": 4})",
                           R"({"jsonrpc": "2.0", "id": 1, "method": "ping", "params": [1]})"}) {
    CAPTURE(body);
    CHECK(send(body).failure() == std::pair{400U, -32600});
  }
}

TEST_CASE_METHOD(Endpoint, "A call names a known tool and gives an object or no arguments") {
  CHECK(error_message(post(tool_call(1, "screen_shot")).json) ==
        R"(There is no tool "screen_shot". The nearest is "screenshot".)");
  CHECK(post(request(1, "tools/call")).failure() == std::pair{200U, -32602});
  for (const Json& arguments : {Json("{}"), Json(JsonArray()), Json(3)}) {
    const auto refused = post(tool_call(1, "edit", arguments));
    CHECK(refused.failure() == std::pair{200U, -32602});
    CHECK(error_message(refused.json).contains("must be an object"));
  }
  CHECK(post(request(1, "tools/list", {{"cursor", "2"}})).failure() == std::pair{200U, -32602});
  CHECK(calls == 0);

  const auto received = [&](const Json& call) {
    return to_text(post(call).json.at_pointer("/result/structuredContent/arguments"));
  };
  CHECK(received(request(1, "tools/call", {{"name", "edit"}})) == "{}");
  CHECK(received(tool_call(1, "edit", nullptr)) == "{}");
  CHECK(received(tool_call(1, "edit", JsonObject{{"label", "Über"}})) == R"({"label":"Über"})");
}

TEST_CASE_METHOD(Endpoint, "A short batch is answered in order under the revisions that have batches") {
  const JsonArray batch{tool_call("a", "edit"),        notification("notifications/initialized"), 5,
                        initialize("b", "2025-03-26"), with_meta(request("c", "tools/list")),     request("d", "ping")};
  for (const Headers& headers : {Headers(), speaking("2025-03-26")}) {
    const auto posted = post(batch, headers);
    CHECK(posted.status == 200);
    std::string outcomes;
    for (const Json& one : posted.json.as_array())
      outcomes += fmt::format("{} {}, ", to_text(one.at("id")), error_code(one));
    CHECK(outcomes == R"("a" 0, null -32600, "b" -32600, "c" -32020, "d" 0, )");
  }
  CHECK(post(JsonArray(2, notification("notifications/initialized"))).status == 202);
  CHECK(post(JsonArray(10, request(1, "ping"))).json.as_array().size() == 10);

  calls = 0;
  CHECK(post(JsonArray()).failure() == std::pair{400U, -32600});
  CHECK(error_message(post(JsonArray(11, tool_call(1, "edit"))).json).contains("1 to 10 messages"));
  for (const auto* version : {"2025-06-18", "2025-11-25", "2026-07-28"}) {
    CHECK(post(batch, speaking(version)).failure() == std::pair{400U, -32600});
  }
  CHECK(calls == 0);
}

TEST_CASE("Every origin is foreign but a loopback one") {
  using server::mcp::is_foreign;
  CHECK_FALSE(is_foreign({}));
  for (const std::string origin :
       {"http://localhost", "https://LOCALHOST:6274", "http://127.0.0.1:80", "http://[::1]:7420"}) {
    CHECK_FALSE(is_foreign({{"origin", origin}}));
  }
  for (const std::string origin : {"", "null", "localhost", "http://", "file://localhost", "https://games.example",
                                   "http://localhost.games.example", "http://127.0.0.1.example:80", "http://127.0.0.10",
                                   "http://localhost:80@games.example", "http://games.example/localhost"}) {
    CAPTURE(origin);
    CHECK(is_foreign({{"origin", origin}, {"host", "games.example"}}));
  }
}

}  // namespace
}  // namespace troupe::test
