// The behaviour node `sort`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"

namespace troupe::runtime::nodes {

inline Definition sort_node() {
  return pure({.name = "sort",
               .help = "A list of numbers or texts in order.",
               .inputs = {list_port(), port::flag("descending")},
               .outputs = {port::list_of(port::generic("value"))},
               .keywords = "order"},
              [](Call& call) {
                const Value& list = call.raw("list");
                std::vector<Value> items(list.items().begin(), list.items().end());
                const bool descending = call.flag("descending");
                const auto before = [](const Value& a, const Value& b) {
                  if (a.sort() != b.sort()) return a.sort() < b.sort();
                  return a.is(Sort::text) ? a.text() < b.text() : a.number() < b.number();
                };
                std::ranges::stable_sort(
                    items, [&](const Value& a, const Value& b) { return descending ? before(b, a) : before(a, b); });
                call.charge(2 * list.weight());
                call.give(call.made_list(std::move(items)));
              });
}

}  // namespace troupe::runtime::nodes
