// The behaviour node `append`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition append_node() {
  return action({.name = "append",
                 .help = "Adds an item to the end of a list variable.",
                 .inputs = {list_variable_port(), port::any("item"), port::object()},
                 .shape = item_ports,
                 .keywords = "push add"},
                [](Call& call) { call.change_list([](Value& list, const Value& item) { list.append(item); }); });
}

}  // namespace troupe::runtime::nodes
