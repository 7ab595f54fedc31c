// The behaviour node `shuffle`.
#pragma once

#include "core/runtime/nodes/random/drawing.hpp"

namespace troupe::runtime::nodes {

inline Definition shuffle_node() {
  return pure({.name = "shuffle",
               .help = "A list in a random order.",
               .inputs = {port::required(port::list_of(port::generic("list")))},
               .outputs = {port::list_of(port::generic("value"))}},
              [](Call& call) {
                const auto given = call.raw("list").items();
                std::vector<Value> items(given.begin(), given.end());
                for (std::size_t left = items.size(); left > 1; --left)
                  std::swap(items[left - 1], items[random_index(call, left)]);
                call.charge(items.size());
                call.give(call.made_list(std::move(items)));
              });
}

}  // namespace troupe::runtime::nodes
