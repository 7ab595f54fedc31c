// The behaviour node `contains`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"
#include "core/runtime/nodes/text/letters.hpp"

namespace troupe::runtime::nodes {

inline Definition contains_node() {
  return pure({.name = "contains",
               .help = "Whether a list has an item, or a text a piece, and where it first does.",
               .inputs = {port::required(port::any("within")), port::any("item")},
               .outputs = {port::flag("value"), port::number("index", 0, "-1 if nowhere.")},
               .keywords = "has find index search"},
              [](Call& call) {
                const Value& within = call.raw("within");
                std::optional<std::size_t> index;
                if (!within.is(Sort::text)) {
                  if (const std::size_t place = search(call, within, call.raw("item")); place < within.items().size())
                    index = place;
                } else if (const std::string piece = call.text("item"); piece.empty()) {
                  index = 0;
                } else if (const auto pieces = pieces_between(call, within.text(), piece); pieces.size() > 1) {
                  index = letters_in(pieces.front());
                }
                call.give("value", index.has_value());
                call.give("index", index ? static_cast<double>(*index) : -1);
              });
}

}  // namespace troupe::runtime::nodes
