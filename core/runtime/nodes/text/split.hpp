// The behaviour node `split`.
#pragma once

#include "core/runtime/nodes/text/letters.hpp"

namespace troupe::runtime::nodes {

inline Definition split_node() {
  return pure({.name = "split",
               .label = "Split text",
               .help = "The pieces of a text between separators; with none, its letters.",
               .inputs = {port::text("text"), port::text("separator", ",")},
               .outputs = {port::list_of(port::text("value"))}},
              [](Call& call) {
                const std::string text = call.text("text");
                const std::string separator = call.text("separator");
                std::vector<Value> items;
                for (std::string_view rest = text; separator.empty() && !rest.empty();) {
                  const std::size_t size = byte_of_letter(rest, 1);
                  items.push_back(Value::of_text(std::string(rest.substr(0, size))));
                  rest.remove_prefix(size);
                }
                if (!separator.empty() && !text.empty()) {
                  for (const std::string_view piece : pieces_between(call, text, separator))
                    items.push_back(Value::of_text(std::string(piece)));
                }
                call.charge(2 * items.size());
                call.grew(text.size());
                call.give(call.made_list(std::move(items)));
              });
}

}  // namespace troupe::runtime::nodes
