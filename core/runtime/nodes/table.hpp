// Every kind of node that a behaviour may hold.
#pragma once

#include "core/graphs/node_kind.hpp"

namespace troupe::runtime {

/// By category, in the order of the palette and the manual. Each is a `Definition`.
const graphs::NodeTable& behaviour_nodes();

}  // namespace troupe::runtime
