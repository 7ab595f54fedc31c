#include "server/mcp/revision.hpp"

#include <fmt/ranges.h>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"

namespace troupe::server::mcp {
namespace {

constexpr std::string_view version_header = "MCP-Protocol-Version";
constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
/// The last revision whose clients send no version header.
constexpr Revision unstated = "2025-03-26";

std::optional<std::string_view> header(const Headers& headers, std::string_view name) {
  const auto found = headers.find(lowered(name));
  if (found == headers.end()) return std::nullopt;
  std::string_view value = found->second;
  value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
  return value.substr(0, value.find_last_not_of(" \t") + 1);
}

/// A name that a header cannot carry travels as =?base64?…?=.
std::optional<std::string> decoded(std::string_view value) {
  constexpr std::string_view start = "=?base64?";
  constexpr std::string_view end = "?=";
  if (!value.starts_with(start) || !value.substr(start.size()).ends_with(end)) return std::string(value);
  return from_base64(value.substr(start.size(), value.size() - start.size() - end.size()));
}

Checked<> check_header(const Headers& headers, std::string_view name, std::string_view in_body) {
  const auto given = header(headers, name);
  if (!given) {
    return fault(Code::header_mismatch,
                 fmt::format("The header {} is missing. It must be {}, as in the body.", name, in_quotes(in_body)));
  }
  if (name == "Mcp-Name" ? decoded(*given) == in_body : *given == in_body) return {};
  return fault(Code::header_mismatch,
               fmt::format("The header {} is {}, but the body says {}.", name, in_quotes(*given), in_quotes(in_body)));
}

Checked<Revision> supported(std::string_view wanted) {
  if (const auto found = std::ranges::find(revisions, wanted); found != revisions.end()) return *found;
  return fault(
      Code::unsupported_version,
      fmt::format("This server does not speak MCP version {}. It speaks {}.", in_quotes(wanted),
                  fmt::join(revisions, ", ")),
      400, JsonObject{{"supported", JsonArray(revisions.begin(), revisions.end())}, {"requested", printable(wanted)}});
}

std::unexpected<Fault> incomplete_meta(std::string_view key, std::string_view type) {
  return fault(Code::invalid_params,
               fmt::format(R"(In MCP {}, a request's params._meta must hold "{}" as {}.)", revisions[0], key, type));
}

Checked<Revision> revision_in_meta(const Headers& headers, const Request& request, const Json& meta) {
  if (!meta.at(version_key).is_string()) return incomplete_meta(version_key, "a string");
  const std::string_view stated = text_at(meta, version_key);
  if (header(headers, version_header)) TROUPE_TRY(check_header(headers, version_header, stated));
  auto revision = supported(stated);
  if (!revision || has_handshake(*revision)) return revision;

  const Json* capabilities = member(meta, capabilities_key);
  if (capabilities == nullptr || !capabilities->is_object()) return incomplete_meta(capabilities_key, "an object");
  TROUPE_TRY(check_header(headers, version_header, stated));
  TROUPE_TRY(check_header(headers, "Mcp-Method", request.method));
  const Json* name = member(request.params, "name");
  if (request.method == "tools/call" && name != nullptr && name->is_string()) {
    TROUPE_TRY(check_header(headers, "Mcp-Name", name->get_string()));
  }
  return revision;
}

}  // namespace

Revision agreed_revision(std::string_view wanted) {
  const auto revision = supported(wanted);
  return revision && has_handshake(*revision) ? *revision : *std::ranges::find_if(revisions, has_handshake);
}

Checked<Revision> revision_of(const Headers& headers) {
  return supported(header(headers, version_header).value_or(unstated));
}

Checked<Revision> revision_of(const Headers& headers, const Request& request) {
  const Json* meta = member(request.params, "_meta");
  if (meta != nullptr && member(*meta, version_key) != nullptr) return revision_in_meta(headers, request, *meta);
  // Nothing is agreed yet, so a header can only hold the client's wish, which the body repeats.
  if (request.method == "initialize") return agreed_revision(text_at(request.params, "protocolVersion"));
  auto revision = revision_of(headers);
  TROUPE_TRY(revision);
  if (!has_handshake(*revision) || request.method == "server/discover") return incomplete_meta(version_key, "a string");
  return revision;
}

}  // namespace troupe::server::mcp
