// The behaviour node `sequence`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition sequence_node() {
  return flow({.name = "sequence",
               .help = "Runs each output to its end, one after another.",
               .outputs = {flow_out("first"), flow_out("second"), flow_out("third"), flow_out()}},
              [](Call& call) {
                switch (call.frame().count) {
                  case 0:
                    return call.visit("first");
                  case 1:
                    return call.visit("second");
                  case 2:
                    return call.visit("third");
                  default:
                    return call.go();
                }
              });
}

}  // namespace troupe::runtime::nodes
