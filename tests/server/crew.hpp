// A project with an owner and a scene, and agents that call tools in it over plain HTTP.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "tests/support/mcp_client.hpp"

namespace troupe::test {

inline Json json_of(std::string_view text) { return parse_json(text).value(); }

struct Bot {
  const TestServer& server;
  std::string id;
  std::string token;

  Reply post(std::string_view tool, const Json& arguments = JsonObject()) const {
    const JsonObject parameters{{"name", tool}, {"arguments", arguments}};
    return server.call("POST", "/mcp", token,
                       JsonObject{{"jsonrpc", "2.0"}, {"id", 1}, {"method", "tools/call"}, {"params", parameters}});
  }
  ToolResult call(std::string_view tool, const Json& arguments = JsonObject()) const {
    const Reply reply = post(tool, arguments);
    INFO(reply.body.substr(0, 1000));
    REQUIRE(member(reply.json, "result") != nullptr);
    return {reply.json.at("result")};
  }
  /// The answer of a call that must succeed.
  Json ask(std::string_view tool, const Json& arguments = JsonObject()) const {
    const ToolResult result = call(tool, arguments);
    if (result.is_error()) FAIL(result.text());
    return canonical(json_of(result.text()));
  }
  /// The sentence of a call that must fail.
  std::string error(std::string_view tool, const Json& arguments = JsonObject()) const {
    const ToolResult result = call(tool, arguments);
    INFO(result.text());
    REQUIRE(result.is_error());
    CHECK(result.data().is_null());
    return result.text();
  }
};

struct Crew {
  explicit Crew(std::vector<std::string> flags = {}) : server(std::move(flags)) {}

  TestServer server;
  std::string ada = server.make_account("ada");
  std::string project = server.make_project(ada);
  Json made = server.edit(project, ada, json_of(R"({"label": "Begin", "steps": [
      {"command": "create", "as": "$level", "kind": "scene", "name": "Level"},
      {"command": "create", "as": "$crate", "kind": "shape", "name": "Crate", "parent": "$level"}]})"));
  std::string level{text_at(made, "$level")};
  std::string crate{text_at(made, "$crate")};

  std::string path(std::string_view rest) const { return fmt::format("/api/v1/projects/{}/{}", project, rest); }
  /// As the owner.
  Reply call(std::string_view method, std::string_view rest, const Json& body = {}) const {
    return server.call(method, path(rest), ada, body);
  }
  Bot hire(std::string_view role = "editor", std::string_view name = "Bot") const {
    const Reply reply = call("POST", "agents", JsonObject{{"name", name}, {"role", role}});
    REQUIRE(reply.status == 200);
    return {server, std::string(text_at(reply.json, "id")), std::string(text_at(reply.json, "token"))};
  }

  /// JSON in which `CRATE` and `LEVEL` stand for their ids.
  Json with_ids(std::string text) const {
    for (const auto& [word, id] : {std::pair("CRATE", crate), {"LEVEL", level}}) {
      for (std::size_t at = 0; (at = text.find(word)) != std::string::npos;) text.replace(at, 5, id);
    }
    return json_of(text);
  }
  Json set_crate(const std::string& values) const {
    return with_ids(R"({"steps": [{"command": "set", "id": "CRATE", "values": )" + values + "}]}");
  }
  Json add(const std::string& name, const std::string& values = "{}") const {
    return with_ids(R"({"steps": [{"command": "create", "as": "$it", "kind": "shape", "parent": "LEVEL", "name": ")" +
                    name + R"(", "values": )" + values + "}]}");
  }
  void ada_edits(const Json& plan) const { server.edit(project, ada, plan); }

  /// One key of the crate as JSON text, or "null".
  std::string crate_has(std::string_view key) {
    const JsonObject records = server.records(project);
    const Json* value = member(records.at(crate), key);
    return to_text(value != nullptr ? *value : Json());
  }
  std::size_t count_named(std::string_view name) {
    return std::ranges::count_if(server.records(project),
                                 [&](const auto& entry) { return text_at(entry.value(), "name") == name; });
  }
};

/// The values of one key in a list of objects, with spaces between them.
inline std::string each(const Json& answer, std::string_view list, std::string_view key) {
  std::string text;
  for (const Json& item : array_at(answer, list))
    text += fmt::format("{}{}", text.empty() ? "" : " ", text_at(item, key, "-"));
  return text;
}

}  // namespace troupe::test
