// The behaviour node `random_item`.
#pragma once

#include "core/runtime/nodes/random/drawing.hpp"

namespace troupe::runtime::nodes {

inline Definition random_item_node() {
  return pure({.name = "random_item",
               .help = "One item of a list.",
               .inputs = {port::required(port::list_of(port::generic("list")))},
               .outputs = {port::generic("item")},
               .keywords = "choose pick"},
              [](Call& call) {
                const auto items = call.raw("list").items();
                if (items.empty()) return call.mistake("The list is empty.");
                call.give(items[random_index(call, items.size())]);
              });
}

}  // namespace troupe::runtime::nodes
