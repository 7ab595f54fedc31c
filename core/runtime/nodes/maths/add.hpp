// The behaviour node `add`.
#pragma once

#include "core/runtime/nodes/maths/arithmetic.hpp"

namespace troupe::runtime::nodes {

inline Definition add_node() {
  return pure(of_two({.name = "add",
                      .help = "Adds numbers or vectors, or joins texts or lists.",
                      .symbol = "+",
                      .keywords = "plus sum concatenate"}),
              [](Call& call) {
                const Value& a = call.raw("a");
                const Value& b = call.raw("b");
                if (a.is(Sort::text) || b.is(Sort::text))
                  return call.give(call.made_text(call.text_of(a) + call.text_of(b)));
                if (!a.is(Sort::list) || !b.is(Sort::list)) return calculate(call, std::plus{}, a, b);
                std::vector<Value> items(a.items().begin(), a.items().end());
                items.insert(items.end(), b.items().begin(), b.items().end());
                call.give(call.made_list(std::move(items)));
              });
}

}  // namespace troupe::runtime::nodes
