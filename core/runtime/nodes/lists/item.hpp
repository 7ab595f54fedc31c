// The behaviour node `item`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition item_node() {
  return pure({.name = "item",
               .help = "One item of a list.",
               .inputs = {list_port(), index_port()},
               .outputs = {port::generic("item")},
               .keywords = "get at element"},
              [](Call& call) {
                const auto items = call.raw("list").items();
                if (const auto place = place_in(call, call.whole("index"), items.size())) call.give(items[*place]);
              });
}

}  // namespace troupe::runtime::nodes
