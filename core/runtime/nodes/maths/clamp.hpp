// The behaviour node `clamp`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition clamp_node() {
  return pure({.name = "clamp",
               .help = "Keeps a number or a vector between two others.",
               .inputs = {port::generic("a", 0.0), port::generic("min", 0.0), port::generic("max", 1.0)},
               .outputs = {port::generic("value")},
               .keywords = "limit"},
              [](Call& call) {
                const Value& value = call.raw("a");
                const Value& least = call.raw("min");
                calculate(
                    call, [](double a, double low, double high) { return std::min(std::max(a, low), high); }, value,
                    least, call.raw("max"));
              });
}

}  // namespace troupe::runtime::nodes
