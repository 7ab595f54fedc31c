// The behaviour node `join`.
#pragma once

#include "core/runtime/nodes/text/letters.hpp"

namespace troupe::runtime::nodes {

inline Definition join_node() {
  return pure({.name = "join",
               .help = "The items of a list as one text.",
               .inputs = {port::required(port::list_of(port::any("list"))), port::text("separator", ", ")},
               .outputs = {port::text("value")}},
              [](Call& call) {
                const auto items = call.raw("list").items();
                const auto text_of = [&](const Value& item) { return call.text_of(item); };
                call.charge(items.size());
                call.give(joined_text(call, items | std::views::transform(text_of), call.text("separator")));
              });
}

}  // namespace troupe::runtime::nodes
