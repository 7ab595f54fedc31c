// Which revision of MCP a request speaks. Nothing is remembered between requests, so each one has to say.
#pragma once

#include <array>

#include "server/mcp/endpoint.hpp"
#include "server/mcp/message.hpp"

namespace troupe::server::mcp {

/// A date, so that revisions compare as text.
using Revision = std::string_view;

/// Newest first.
inline constexpr std::array<Revision, 6> revisions{"2026-07-28", "2025-11-25", "2025-06-18",
                                                   "2025-03-26", "2024-11-05", "2024-10-07"};

/// The earlier generation opens with `initialize`. The later one puts its revision in each request's `_meta`.
constexpr bool has_handshake(Revision revision) { return revision < "2026-07-28"; }
constexpr bool has_batches(Revision revision) { return revision < "2025-06-18"; }

/// The answer to an `initialize` that asks for `wanted`: that one, or else the newest with a handshake.
Revision agreed_revision(std::string_view wanted);

/// What the headers alone say.
Checked<Revision> revision_of(const Headers& headers);
/// Also checks that the headers and `_meta` are as that revision demands.
Checked<Revision> revision_of(const Headers& headers, const Request& request);

}  // namespace troupe::server::mcp
