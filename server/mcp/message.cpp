#include "server/mcp/message.hpp"

#include <cmath>

namespace troupe::server::mcp {
namespace {

/// A number that did not fit 64 bits has lost digits in parsing.
bool is_exact_id(const Json& id) {
  return id.is_double() ? std::abs(id.get_double()) < 0x1p53 : id.is_string() || id.is_number();
}

}  // namespace

Checked<std::optional<Request>> read_request(const Json& message) {
  if (text_at(message, "jsonrpc") != "2.0") {
    return fault(Code::invalid_request, R"(A message is an object with "jsonrpc": "2.0".)");
  }
  const Json* method = member(message, "method");
  if (method == nullptr && (member(message, "result") != nullptr || member(message, "error") != nullptr)) {
    return std::nullopt;
  }
  if (method == nullptr || !method->is_string()) {
    return fault(Code::invalid_request, R"(A request names its "method" as a string, such as "tools/list".)");
  }
  static const Json none;
  const Json* params = member(message, "params");
  if (params != nullptr && !params->is_object() && !params->is_null()) {
    return fault(Code::invalid_request, R"(A request's "params" must be an object.)");
  }
  const Json* id = member(message, "id");
  if (id == nullptr) return std::nullopt;
  if (!is_exact_id(*id)) {
    return fault(Code::invalid_request, R"(A request's "id" must be a string or a whole number that fits 64 bits.)");
  }
  return Request{method->get_string(), params != nullptr ? *params : none};
}

JsonObject response_to(const Json& message, Checked<JsonObject> outcome) {
  JsonObject response{{"jsonrpc", "2.0"}, {"id", nullptr}};
  if (const Json* id = member(message, "id"); id != nullptr && is_exact_id(*id)) response["id"] = *id;
  if (outcome) {
    response["result"] = *std::move(outcome);
    return response;
  }
  Fault& failed = outcome.error();
  JsonObject error{{"code", std::to_underlying(failed.code)}, {"message", failed.message}};
  if (!failed.data.is_null()) error["data"] = std::move(failed.data);
  response["error"] = std::move(error);
  return response;
}

}  // namespace troupe::server::mcp
