#include "core/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <numeric>
#include <vector>

namespace troupe {
namespace {

namespace utf = boost::locale::utf;

utf::code_point next_character(const char*& at, const char* end) { return utf::utf_traits<char>::decode(at, end); }

/// Two letters that have changed places count as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> earlier = row;
  for (std::size_t i = 0; i < a.size(); ++i) {
    earlier.swap(last);
    last.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({last[j + 1] + 1, row[j] + 1, last[j] + (a[i] == b[j] ? 0 : 1)});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j]) row[j + 1] = std::min(row[j + 1], earlier[j - 1] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool is_storable_text(std::string_view text) {
  for (const char* at = text.begin(); at != text.end();) {
    const auto character = next_character(at, text.end());
    if (character == 0 || !utf::is_valid_codepoint(character)) return false;
  }
  return true;
}

std::string printable(std::string_view text, std::size_t limit) {
  std::string line;
  std::size_t count = 0;
  for (const char* at = text.begin(); at != text.end(); ++count) {
    if (count == limit) return line + "…";
    const char* start = at;
    const auto character = next_character(at, text.end());
    if (!utf::is_valid_codepoint(character)) {
      line += '?';
      at = start + 1;
    } else if (character < 0x20 || (character >= 0x7F && character < 0xA0)) {
      line += ' ';
    } else {
      line.append(start, at);
    }
  }
  return line;
}

std::string in_quotes(std::string_view text) { return '"' + printable(text, 60) + '"'; }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
  if (candidates.empty()) return {};
  const std::string wanted = lowered(word.substr(0, 64));
  return std::ranges::min(candidates, {}, [&](std::string_view candidate) {
    // "pos" means "position", though other words are fewer edits away.
    const std::string known = lowered(candidate);
    const bool shortened = wanted.size() >= 3 && known.starts_with(wanted);
    return std::min(edit_distance(wanted, known), shortened ? std::size_t{1} : std::string::npos);
  });
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

}  // namespace troupe
