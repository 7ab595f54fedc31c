// The behaviour node `insert`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition insert_node() {
  return action({.name = "insert",
                 .help = "Puts an item into a list variable, before an index.",
                 .inputs = {list_variable_port(), port::number("index"), port::any("item"), port::object()},
                 .shape = item_ports},
                [](Call& call) {
                  const auto index = static_cast<std::size_t>(std::max<std::int64_t>(call.whole("index"), 0));
                  call.change_list([&](Value& list, const Value& item) {
                    call.charge((list.items().size() - std::min(index, list.items().size())) / 8);
                    list.insert(index, item);
                  });
                });
}

}  // namespace troupe::runtime::nodes
