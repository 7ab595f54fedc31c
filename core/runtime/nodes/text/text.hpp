// The behaviour node `text`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition text_node() {
  return pure({.name = "text",
               .label = "To text",
               .help = "Any value as text. To join texts, add them.",
               .inputs = {port::any("from")},
               .outputs = {port::text("value")},
               .keywords = "string convert"},
              [](Call& call) { call.give(call.made_text(call.text("from"))); });
}

}  // namespace troupe::runtime::nodes
