#include "server/mcp/endpoint.hpp"

#include "core/base/text.hpp"
#include "server/mcp/methods.hpp"

namespace troupe::server::mcp {
namespace {

/// A whole batch runs in the one turn that its agent gets for a POST.
constexpr std::size_t longest_batch = 10;

bool is_loopback(std::string_view origin) {
  const std::size_t scheme_end = origin.find("://");
  if (!origin.starts_with("http://") && !origin.starts_with("https://")) return false;
  std::string_view host = origin.substr(scheme_end + 3);
  if (const std::size_t last = host.find_last_not_of("0123456789"); last != host.npos && host[last] == ':') {
    host = host.substr(0, last);
  }
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

Answer answer_with(const Json& message, Checked<JsonObject> outcome) {
  const unsigned status = outcome ? 200 : outcome.error().status;
  return {status, to_text(response_to(message, std::move(outcome)))};
}

Checked<JsonObject> serve(const Headers& headers, const Request& request, bool batched, const Toolbox& toolbox) {
  const auto revision = revision_of(headers, request);
  TROUPE_TRY(revision);
  if (batched && (request.method == "initialize" || !has_batches(*revision))) {
    return fault(Code::invalid_request, "This request cannot be part of a batch. Send it alone.");
  }
  return perform(request, *revision, toolbox);
}

Answer answer_message(const Headers& headers, const Json& message, bool batched, const Toolbox& toolbox) {
  const auto request = read_request(message);
  if (!request) return answer_with(message, std::unexpected(request.error()));
  if (!*request) return {.status = 202};
  return answer_with(message, serve(headers, **request, batched, toolbox));
}

Checked<> check_batch(const Headers& headers, const JsonArray& batch) {
  const auto revision = revision_of(headers);
  TROUPE_TRY(revision);
  if (!has_batches(*revision)) {
    return fault(Code::invalid_request, fmt::format("MCP {} has no batches. Send each message alone.", *revision));
  }
  if (batch.empty() || batch.size() > longest_batch) {
    return fault(Code::invalid_request,
                 fmt::format("A batch holds 1 to {} messages, and this one has {}.", longest_batch, batch.size()));
  }
  return {};
}

Answer answer_batch(const Headers& headers, const JsonArray& batch, const Toolbox& toolbox) {
  if (const auto checked = check_batch(headers, batch); !checked) {
    return answer_with({}, std::unexpected(checked.error()));
  }
  std::string list;
  for (const Json& message : batch) {
    const Answer one = answer_message(headers, message, true, toolbox);
    if (!one.body.empty()) list.append(list.empty() ? "[" : ",").append(one.body);
  }
  if (list.empty()) return {.status = 202};
  return {.body = std::move(list) + "]"};
}

}  // namespace

bool is_foreign(const Headers& headers) {
  const auto origin = headers.find("origin");
  return origin != headers.end() && !is_loopback(lowered(origin->second));
}

Answer answer(const Headers& headers, std::string_view body, const Toolbox& toolbox) {
  const auto json = parse_json(body);
  if (!json) return answer_with({}, fault(Code::parse_error, json.error().message));
  if (const auto* batch = json->if_array()) return answer_batch(headers, *batch, toolbox);
  return answer_message(headers, *json, false, toolbox);
}

}  // namespace troupe::server::mcp
