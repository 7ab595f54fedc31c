// Text as letters rather than bytes, and searches that take no longer than the text is.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

constexpr bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

inline std::size_t letters_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_letter));
}

/// Where a letter starts; the text's end if it has too few.
inline std::size_t byte_of_letter(std::string_view text, std::size_t letter) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (starts_letter(text[at]) && letter-- == 0) return at;
  }
  return text.size();
}

/// What lies between the places where `mark`, which is not empty, stands in `text`.
inline std::vector<std::string_view> pieces_between(Call& call, std::string_view text, std::string_view mark) {
  // Knuth, Morris and Pratt: a plain search can take the product of the two lengths.
  std::vector<std::size_t> fallback(mark.size());
  const auto advanced = [&](std::size_t matched, char byte) {
    while (matched > 0 && mark[matched] != byte) matched = fallback[matched - 1];
    return mark[matched] == byte ? matched + 1 : matched;
  };
  for (std::size_t at = 1; at < mark.size(); ++at) fallback[at] = advanced(fallback[at - 1], mark[at]);
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  for (std::size_t at = 0, matched = 0; at < text.size(); ++at) {
    matched = advanced(matched, text[at]);
    if (matched < mark.size()) continue;
    pieces.push_back(text.substr(start, at + 1 - matched - start));
    start = at + 1;
    matched = 0;
  }
  pieces.push_back(text.substr(start));
  call.charge((text.size() + mark.size()) / 8);
  return pieces;
}

/// Stops adding once the text is too long to be a value, which `Call::made` then reports.
template <class Pieces>
Value joined_text(Call& call, const Pieces& pieces, std::string_view between) {
  std::string text;
  bool first = true;
  for (const auto& piece : pieces) {
    if (text.size() > Value::most_weight) break;
    text.append(std::exchange(first, false) ? std::string_view{} : between).append(piece);
  }
  return call.made_text(std::move(text));
}

}  // namespace troupe::runtime::nodes
