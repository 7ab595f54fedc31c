// The behaviour node `replace`.
#pragma once

#include "core/runtime/nodes/text/letters.hpp"

namespace troupe::runtime::nodes {

inline Definition replace_node() {
  return pure({.name = "replace",
               .help = "A text with each occurrence of one piece replaced by another.",
               .inputs = {port::text("text"), port::text("old"), port::text("new")},
               .outputs = {port::text("value")}},
              [](Call& call) {
                const std::string text = call.text("text");
                const std::string old = call.text("old");
                call.give(old.empty() ? call.made_text(text)
                                      : joined_text(call, pieces_between(call, text, old), call.text("new")));
              });
}

}  // namespace troupe::runtime::nodes
