// Takes one MCP message from a stdio client to the server's POST /mcp, and brings back what to answer.
#pragma once

#include <mutex>

#include "client/link/api.hpp"

namespace troupe::cli {

/// JSON-RPC's error codes.
inline constexpr int parse_error_code = -32700;
inline constexpr int internal_error_code = -32603;

/// The error response to a request, or a list of them for a batch. Null if nothing in `message` awaits an answer.
Json error_response(const Json& message, int code, std::string_view sentence);

/// Any number of threads may send at once.
class Relay {
 public:
  explicit Relay(client::Login login) : login_(std::move(login)) {}

  /// Blocks. Returns the server's response, or null if it has none. Fails if the message did not get through to MCP.
  Result<Json> send(const Json& message, const std::stop_token& stop);

 private:
  std::map<std::string, std::string> headers_for(const Json& message);

  client::Login login_;
  std::mutex mutex_;
  /// What `initialize` agreed on, which over HTTP goes with each later message.
  std::string version_;
};

}  // namespace troupe::cli
