// The behaviour node `return`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition return_node() {
  return flow(
      {.name = "return", .help = "Ends what the event started, with its loops and sequences.", .keywords = "stop exit"},
      [](Call& call) { call.stop(); });
}

}  // namespace troupe::runtime::nodes
