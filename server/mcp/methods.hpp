// The methods that Troupe serves: the opening of each generation, and tools.
#pragma once

#include "server/mcp/revision.hpp"

namespace troupe::server::mcp {

/// The `result`, in the form that `revision` wants.
Checked<JsonObject> perform(const Request& request, Revision revision, const Toolbox& toolbox);

}  // namespace troupe::server::mcp
