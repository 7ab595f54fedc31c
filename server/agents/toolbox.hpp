// Serves one MCP request with the tools.
#pragma once

#include "server/agents/tool.hpp"
#include "server/mcp/endpoint.hpp"

namespace troupe::server {

/// `token` is an agent's. Blocks.
mcp::Answer serve_tools(const Workplace& workplace, Sql& sql, std::string_view token, const mcp::Headers& headers,
                        std::string_view body);

}  // namespace troupe::server
