// The behaviour node `round`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition round_node() {
  return pure({.name = "round",
               .help = "Rounds a number or a vector to the nearest multiple of a step.",
               .inputs = {port::generic("a", 0.0), port::number("step", 1)},
               .outputs = {port::generic("value")},
               .keywords = "snap integer"},
              [](Call& call) {
                const Value& value = call.raw("a");
                const double step = call.number("step");
                calculate(call, [&](double a) { return step != 0 ? std::round(a / step) * step : a; }, value);
              });
}

}  // namespace troupe::runtime::nodes
