// The behaviour node `for_each`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition for_each_node() {
  return flow({.name = "for_each",
               .help = "Runs its body for each item that a list had at the start.",
               .inputs = {port::required(port::list_of(port::generic("list")))},
               .outputs = {flow_out("body"), flow_out(), port::generic("item"), port::number("index", 0, "From 0.")},
               .keywords = "loop"},
              [](Call& call) {
                Frame& loop = call.frame();
                if (!call.again()) loop.to = call.raw("list");
                if (loop.count >= loop.to.items().size()) return call.go();
                call.give("item", loop.to.items()[loop.count]);
                call.give("index", static_cast<double>(loop.count));
                call.visit("body", Frame::Role::loop);
              });
}

}  // namespace troupe::runtime::nodes
