// The behaviour node `ease`.
#pragma once

#include "core/runtime/nodes/flow/tweening.hpp"

namespace troupe::runtime::nodes {

inline Definition ease_node() {
  return pure({.name = "ease",
               .help = "An easing, or a curve, at a time from 0 to 1.",
               .inputs = {port::number("time"), easing_port(), curve_port()},
               .outputs = {port::number("value")},
               .keywords = "curve sample"},
              [](Call& call) {
                const double time = call.number("time");
                call.give(Easing::of(call.world().model(), call.text("easing"), call.asset("curve"))(time));
                call.charge(8);
              });
}

}  // namespace troupe::runtime::nodes
