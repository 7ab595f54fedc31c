// The behaviour node `remove`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition remove_node() {
  return action({.name = "remove",
                 .help = "Takes the first such item out of a list variable, if it is there.",
                 .inputs = {list_variable_port(), port::any("item"), port::object()},
                 .shape = item_ports,
                 .keywords = "erase delete"},
                [](Call& call) {
                  call.change_list([&](Value& list, const Value& item) {
                    call.charge(list.items().size() / 8);
                    list.erase(search(call, list, item));
                  });
                });
}

}  // namespace troupe::runtime::nodes
