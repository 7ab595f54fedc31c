// The behaviour node `list`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition list_node() {
  return pure({.name = "list",
               .help = "A list of some items.",
               .inputs = {{.key = "count", .type = graphs::types::number, .initial = 2.0, .setting = true}},
               .outputs = {port::list_of(port::generic("value"))},
               .shape = graphs::list_ports,
               .keywords = "make array"},
              [](Call& call) {
                std::vector<Value> items;
                for (std::size_t at = 1; at < call.input_count(); ++at) items.push_back(call.raw_at(at));
                call.give(call.made_list(std::move(items)));
              });
}

}  // namespace troupe::runtime::nodes
