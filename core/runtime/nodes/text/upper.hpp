// The behaviour node `upper`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition upper_node() {
  return pure({.name = "upper",
               .label = "Upper case",
               .help = "A text with the letters a to z as capitals.",
               .inputs = {port::text("text")},
               .outputs = {port::text("value")}},
              [](Call& call) {
                std::string text = call.text("text");
                for (char& letter : text) {
                  if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
                }
                call.give(call.made_text(std::move(text)));
              });
}

}  // namespace troupe::runtime::nodes
