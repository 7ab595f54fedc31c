// The behaviour node `slice`.
#pragma once

#include "core/runtime/nodes/lists/items.hpp"
#include "core/runtime/nodes/text/letters.hpp"

namespace troupe::runtime::nodes {

inline Definition slice_node() {
  return pure(
      {.name = "slice",
       .help = "Part of a list or a text.",
       .inputs = {port::required(port::generic("of")), port::number("from", 0, "From 0; -1 is the last."),
                  port::number("count", 1)},
       .outputs = {port::generic("value")},
       .keywords = "substring range"},
      [](Call& call) {
        const Value& whole = call.raw("of");
        const auto size =
            static_cast<std::int64_t>(whole.is(Sort::text) ? letters_in(whole.text()) : whole.items().size());
        const std::int64_t from = call.whole("from");
        const std::int64_t first = std::clamp<std::int64_t>(from < 0 ? from + size : from, 0, size);
        const std::int64_t last = std::clamp(first + call.whole("count"), first, size);
        if (!whole.is(Sort::text))
          return call.give(call.made_list({whole.items().begin() + first, whole.items().begin() + last}));
        const std::string& text = whole.text();
        const std::size_t start = byte_of_letter(text, static_cast<std::size_t>(first));
        call.charge(text.size() / 16);
        call.give(call.made_text(text.substr(start, byte_of_letter(text, static_cast<std::size_t>(last)) - start)));
      });
}

}  // namespace troupe::runtime::nodes
