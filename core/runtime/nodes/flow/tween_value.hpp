// The behaviour node `tween_value`.
#pragma once

#include "core/runtime/nodes/flow/tweening.hpp"

namespace troupe::runtime::nodes {

inline Definition tween_value_node() {
  return flow({.name = "tween_value",
               .help = "Runs its body each step with a value that goes from one to another, and then goes on.",
               .inputs = {port::generic("from", 0.0), port::generic("to", 1.0), port::number("seconds", 1),
                          easing_port(), curve_port()},
               .outputs = {flow_out("body"), flow_out(), port::generic("value")},
               .keywords = "animate count"},
              [](Call& call) {
                Frame& tween = call.frame();
                // It takes turns: back from the body it sleeps, and on waking it runs the body.
                if (call.again() && tween.count % 2 == 1) {
                  ++tween.count;
                  if (!is_over(tween)) call.sleep();
                  return;
                }
                if (call.again()) {
                  tween.elapsed += call.world().delta();
                } else {
                  tween.seconds = call.number("seconds");
                  tween.from = call.raw("from");
                  tween.to = call.raw("to");
                }
                call.give(tweened(call));
                call.visit("body", Frame::Role::loop);
              });
}

}  // namespace troupe::runtime::nodes
