#include "client/cli/relay.hpp"

#include "client/link/network.hpp"

namespace troupe::cli {
namespace {

constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";

/// Any text as a header's value, in MCP's own encoding. What is cut short could not have been a name anyway.
std::string header_value(std::string_view text) {
  text = text.substr(0, 1024);
  const bool plain = std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
  if (plain && !text.empty() && !text.starts_with("=?")) return std::string(text);
  return fmt::format("=?base64?{}?=", to_base64(text));
}

bool is_response(const Json& json) {
  if (const auto* batch = json.if_array()) return !batch->empty() && std::ranges::all_of(*batch, is_response);
  return text_at(json, "jsonrpc") == "2.0" && (member(json, "result") != nullptr || member(json, "error") != nullptr);
}

}  // namespace

Json error_response(const Json& message, int code, std::string_view sentence) {
  if (const auto* batch = message.if_array()) {
    JsonArray responses;
    for (const Json& one : *batch) {
      if (!one.is_object()) continue;
      if (Json response = error_response(one, code, sentence); !response.is_null()) {
        responses.push_back(std::move(response));
      }
    }
    return responses.empty() ? Json() : Json(std::move(responses));
  }
  const Json* id = member(message, "id");
  if (id == nullptr || member(message, "method") == nullptr) return {};
  return JsonObject{{"jsonrpc", "2.0"}, {"id", *id}, {"error", JsonObject{{"code", code}, {"message", sentence}}}};
}

std::map<std::string, std::string> Relay::headers_for(const Json& message) {
  std::map<std::string, std::string> headers{{"Accept", "application/json, text/event-stream"}};
  const std::string_view method = text_at(message, "method");
  const Json* params = member(message, "params");
  const Json* meta = params != nullptr ? member(*params, "_meta") : nullptr;
  if (meta != nullptr && member(*meta, version_key) != nullptr) {
    headers["MCP-Protocol-Version"] = header_value(text_at(*meta, version_key));
    headers["Mcp-Method"] = header_value(method);
    if (method == "tools/call") headers["Mcp-Name"] = header_value(text_at(*params, "name"));
  } else if (const std::scoped_lock lock(mutex_); !version_.empty() && method != "initialize") {
    headers["MCP-Protocol-Version"] = header_value(version_);
  }
  return headers;
}

Result<Json> Relay::send(const Json& message, const std::stop_token& stop) {
  const auto answer = client::exchange(
      login_, {"POST", "/mcp", to_text(message), "application/json", headers_for(message)}, client::Patience(), stop);
  TROUPE_TRY(answer);
  if (answer->status == 202) return Json();
  Json response = parse_json(answer->body).value_or(Json());
  if (!is_response(response)) {
    const auto error = client::error_in(login_.server, *answer);
    if (error.cause != client::ApiError::Cause::signed_out) return std::unexpected(error);
    return fail("{} An owner of the project can make a new TROUPE_TOKEN with `troupe agent create`.", error.message);
  }
  if (const Json* result = member(response, "result");
      result != nullptr && text_at(message, "method") == "initialize") {
    const std::scoped_lock lock(mutex_);
    version_ = text_at(*result, "protocolVersion");
  }
  return response;
}

}  // namespace troupe::cli
