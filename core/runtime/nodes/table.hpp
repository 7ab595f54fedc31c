// Every kind of node that a behaviour may hold.
#pragma once

#include "core/graphs/node_kind.hpp"

namespace troupe::runtime {

/// By category, in the order of the palette and the manual. Each is a `Definition`.
const graphs::NodeTable& behaviour_nodes();

/// Those of the asset that `record` is or stands in: the particles' or the shaders' own, or else the behaviours'.
const graphs::NodeTable& nodes_for(const Record& record);

}  // namespace troupe::runtime
