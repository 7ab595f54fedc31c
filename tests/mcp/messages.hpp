// JSON-RPC messages as each generation of MCP writes them.
#pragma once

#include "core/base/json.hpp"

namespace troupe::test {

inline JsonObject request(const Json& id, std::string_view method, const JsonObject& params = {}) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}};
}

inline JsonObject notification(std::string_view method, const JsonObject& params = {}) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", params}};
}

inline JsonObject tool_call(const Json& id, std::string_view tool, const Json& arguments = JsonObject()) {
  return request(id, "tools/call", {{"name", tool}, {"arguments", arguments}});
}

inline JsonObject initialize(const Json& id, std::string_view version) {
  return request(id, "initialize",
                 {{"protocolVersion", version},
                  {"capabilities", JsonObject()},
                  {"clientInfo", JsonObject{{"name", "test"}, {"version", "1"}}}});
}

/// `message` with the `_meta` of the later generation.
inline JsonObject with_meta(JsonObject message, std::string_view version = "2026-07-28") {
  message["params"].as_object()["_meta"] = JsonObject{{"io.modelcontextprotocol/protocolVersion", version},
                                                      {"io.modelcontextprotocol/clientCapabilities", JsonObject()}};
  return message;
}

/// Zero if `response` is no error.
inline int error_code(const Json& response) {
  return static_cast<int>(number_at(object_at(response, "error"), "code"));
}

inline std::string error_message(const Json& response) {
  return std::string(text_at(object_at(response, "error"), "message"));
}

}  // namespace troupe::test
