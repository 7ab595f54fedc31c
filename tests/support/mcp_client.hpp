// The official TypeScript MCP clients from npm, run under Node.js and driven from a test.
#pragma once

#include "tests/support/server.hpp"

namespace troupe::test {

/// What a tool gave back.
struct ToolResult {
  /// All of it: `content`, and `structuredContent` or `isError`.
  Json json;

  bool is_error() const;
  /// Its text blocks, one a line.
  std::string text() const;
  /// `structuredContent`, or null.
  Json data() const;
  /// The bytes of its first image block, or none.
  std::string image() const;
};

/// When the client itself reports an error, such as a JSON-RPC one, the call throws with its message.
class McpClient {
 public:
  enum class Generation {
    /// @modelcontextprotocol/sdk, which opens with `initialize`.
    of_2025,
    /// @modelcontextprotocol/client, which opens with `server/discover`.
    of_2026,
  };
  enum class Transport {
    http,
    /// Through `troupe mcp`, so the target troupe must be built.
    stdio,
  };

  /// Returns once it is connected.
  McpClient(const TestServer& server, std::string_view token, Generation generation = Generation::of_2026,
            Transport transport = Transport::http);

  /// The revision that was negotiated, such as "2025-11-25".
  std::string version() const { return std::string(text_at(opening_, "version")); }
  /// `{"version", "server", "capabilities", "instructions"}`, as the client understood them.
  const Json& opening() const { return opening_; }

  JsonArray list_tools();
  ToolResult call(std::string_view name, const JsonObject& arguments = {});
  /// Starts a call, and returns a ticket for `finish`. Any number may be under way.
  int start(std::string_view name, const JsonObject& arguments = {});
  ToolResult finish(int ticket);

  /// Any command of mcp_client.mjs, such as `{"do": "ping"}`; returns its result.
  Json ask(const JsonObject& command);
  Process& process() { return process_; }

 private:
  Process process_;
  Json opening_;
};

}  // namespace troupe::test
