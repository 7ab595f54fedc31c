// The behaviour node `count`.
#pragma once

#include "core/runtime/nodes/text/letters.hpp"

namespace troupe::runtime::nodes {

inline Definition count_node() {
  return pure({.name = "count",
               .help = "How many items a list has, or letters a text.",
               .inputs = {port::required(port::any("of"))},
               .outputs = {port::number("value")},
               .keywords = "size length len"},
              [](Call& call) {
                const Value& value = call.raw("of");
                call.charge(value.text().size() / 64);
                call.give(static_cast<double>(value.is(Sort::text) ? letters_in(value.text()) : value.items().size()));
              });
}

}  // namespace troupe::runtime::nodes
