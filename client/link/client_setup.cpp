#include "client/link/client_setup.hpp"

#include "core/base/json.hpp"

namespace troupe::client {
namespace {

std::string configuration(JsonObject entry) {
  JsonObject whole;
  whole["mcpServers"].emplace_object()["troupe"] = std::move(entry);
  return to_pretty_text(whole);
}

}  // namespace

std::vector<ClientSetup> client_setups(const Address& server, std::string_view token) {
  const bool pinned = !server.fingerprint.empty();
  std::vector<ClientSetup> setups{
      {"HTTP",
       pinned
           ? "For a client that reaches MCP servers by address. It must be told to trust the server's certificate.pem."
           : "For a client that reaches MCP servers by address. Add it to the client's list of servers.",
       configuration({{"type", "http"},
                      {"url", server.url() + "/mcp"},
                      {"headers", JsonObject{{"Authorization", fmt::format("Bearer {}", token)}}}})},
      {"Command", "For a client that starts MCP servers as programs. It needs troupe on its PATH.",
       configuration({{"command", "troupe"},
                      {"args", JsonArray{Json("mcp")}},
                      {"env", JsonObject{{"TROUPE_URL", server.text()}, {"TROUPE_TOKEN", token}}}})},
  };
  // Only Troupe's own command knows what to do with a fingerprint.
  if (pinned) std::ranges::reverse(setups);
  return setups;
}

}  // namespace troupe::client
