// The behaviour node `remove_at`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition remove_at_node() {
  return action({.name = "remove_at",
                 .help = "Takes the item at an index out of a list variable.",
                 .inputs = {list_variable_port(), index_port(), port::object()},
                 .outputs = {port::any("item")},
                 .shape = item_ports,
                 .keywords = "pop erase delete"},
                [](Call& call) {
                  const std::int64_t index = call.whole("index");
                  Value taken;
                  const auto take = [&](Value& list, const Value&) {
                    const auto place = place_in(call, index, list.items().size());
                    if (!place) return;
                    call.charge((list.items().size() - *place) / 8);
                    taken = list.items()[*place];
                    list.erase(*place);
                  };
                  call.change_list(take, false);
                  call.give(std::move(taken));
                });
}

}  // namespace troupe::runtime::nodes
