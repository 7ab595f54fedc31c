// Checking users' text, and putting it into sentences.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// Valid UTF-8 with no NUL: the only text that y-crdt and PostgreSQL accept.
bool is_storable_text(std::string_view text);

/// One line of at most `limit` characters, with control characters and broken UTF-8 replaced. Safe in a log.
std::string printable(std::string_view text, std::size_t limit = 200);

/// `printable` in double quotes, cut short for use in a sentence.
std::string in_quotes(std::string_view text);

/// "1 object", "3 objects".
std::string counted(std::size_t count, std::string_view noun);

/// The candidate that takes the fewest edits to reach from `word`; empty if there are none.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

/// Without the spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// Lower-cases ASCII letters.
std::string lowered(std::string_view text);

}  // namespace troupe
