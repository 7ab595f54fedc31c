// Cuts the short form into lines of words, numbers, texts and signs.
#pragma once

#include "core/graphs/text/syntax.hpp"

namespace troupe::graphs::text {

struct Token {
  enum class Sort : std::uint8_t { word, quoted_word, number, text, sign, end };
  Sort sort = Sort::end;
  std::string text;
  std::size_t line = 0;
  double number = 0;
};

/// It goes on over a line break while a bracket is open. Its last token is `end`.
struct Line {
  std::size_t indent = 0;
  std::vector<Token> tokens;
};

/// Leaves out comments and empty lines. Throws a Mistake.
std::vector<Line> lines_of(std::string_view source);

bool is_keyword(std::string_view word);

}  // namespace troupe::graphs::text
