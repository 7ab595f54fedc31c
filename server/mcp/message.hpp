// JSON-RPC messages, and the ways in which one fails.
#pragma once

#include "core/base/json.hpp"

namespace troupe::server::mcp {

enum class Code {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  header_mismatch = -32020,
  unsupported_version = -32022,
};

struct Fault {
  Code code;
  std::string message;
  /// Of HTTP: 200 if the request reached its method.
  unsigned status = 400;
  Json data;
};

template <class T = void>
using Checked = std::expected<T, Fault>;

inline std::unexpected<Fault> fault(Code code, std::string message, unsigned status = 400, Json data = {}) {
  return std::unexpected(Fault{code, std::move(message), status, std::move(data)});
}

/// Points into the message that it was read from.
struct Request {
  std::string_view method;
  /// An object, or null.
  const Json& params;
};

/// Nothing for a notification or a response, which get no answer.
Checked<std::optional<Request>> read_request(const Json& message);

/// The response to `message`, with its id, or with null if it has none that can be given back exactly.
JsonObject response_to(const Json& message, Checked<JsonObject> outcome);

}  // namespace troupe::server::mcp
