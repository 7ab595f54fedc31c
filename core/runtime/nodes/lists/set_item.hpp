// The behaviour node `set_item`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition set_item_node() {
  return action({.name = "set_item",
                 .help = "Replaces one item of a list variable.",
                 .inputs = {list_variable_port(), index_port(), port::any("item"), port::object()},
                 .shape = item_ports},
                [](Call& call) {
                  const std::int64_t index = call.whole("index");
                  call.change_list([&](Value& list, const Value& item) {
                    if (const auto place = place_in(call, index, list.items().size())) list.set_item(*place, item);
                  });
                });
}

}  // namespace troupe::runtime::nodes
