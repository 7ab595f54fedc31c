// The behaviour node `repeat`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition repeat_node() {
  return flow({.name = "repeat",
               .help = "Runs its body a number of times.",
               .inputs = {port::number("times", 3)},
               .outputs = {flow_out("body"), flow_out(), port::number("index", 0, "From 0.")},
               .keywords = "for loop"},
              [](Call& call) {
                Frame& loop = call.frame();
                if (!call.again()) loop.to = std::floor(call.number("times"));
                const auto index = static_cast<double>(loop.count);
                if (index >= loop.to.number()) return call.go();
                call.give(index);
                call.visit("body", Frame::Role::loop);
              });
}

}  // namespace troupe::runtime::nodes
