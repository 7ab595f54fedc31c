// The behaviour node `power`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition power_node() {
  return pure({.name = "power",
               .help = "Raises a to the power of b.",
               .inputs = {port::number("a"), port::number("b", 2)},
               .outputs = {port::number("value")},
               .keywords = "exponent pow"},
              [](Call& call) {
                const double a = call.number("a");
                call.give(std::pow(a, call.number("b")));
              });
}

}  // namespace troupe::runtime::nodes
