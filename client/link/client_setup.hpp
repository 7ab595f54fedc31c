// What to paste into an MCP client so that it joins a project as an agent.
#pragma once

#include <vector>

#include "client/link/address.hpp"

namespace troupe::client {

struct ClientSetup {
  /// Such as "HTTP".
  std::string_view title;
  /// One sentence on which clients take it, and where it goes.
  std::string_view help;
  std::string text;
};

/// The first is the JSON that most clients take.
std::vector<ClientSetup> client_setups(const Address& server, std::string_view token);

}  // namespace troupe::client
