#include "server/serve/config_file.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace troupe::server {
namespace {

/// With the no-break space that text copied from a web page brings.
constexpr std::array<std::string_view, 3> blanks{" ", "\t", "\xc2\xa0"};

std::string_view without_blanks(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

Result<std::string_view> value_in(std::string_view rest) {
  rest = without_blanks(rest);
  if (rest.starts_with("“") || rest.starts_with("‘")) return fail("has curly quotes. Use straight ones");
  if (!rest.starts_with('"') && !rest.starts_with('\'')) {
    if (rest.starts_with('#')) return {};
    return without_blanks(rest.substr(0, std::min(rest.find(" #"), rest.find("\t#"))));
  }
  const std::size_t close = rest.find(rest.front(), 1);
  if (close == std::string_view::npos) return fail("has a quote that is not closed");
  const std::string_view after = without_blanks(rest.substr(close + 1));
  if (!after.empty() && !after.starts_with('#')) return fail("goes on after its closing quote");
  return rest.substr(1, close - 1);
}

Result<ConfigLine> parse_line(std::string_view line, std::span<const std::string_view> keys) {
  if (!is_storable_text(line)) return fail("This is not UTF-8. Save the file in that encoding.");
  const std::size_t equals = line.find('=');
  std::string key = lowered(without_blanks(line.substr(0, equals)));
  std::ranges::replace(key, '_', '-');
  if (equals == std::string_view::npos || key.empty() || key.contains(':')) {
    return fail("A setting looks like `listen = 0.0.0.0:7420`, and a comment starts with #.");
  }
  if (!std::ranges::contains(keys, key)) {
    return fail("There is no setting {}. The nearest is {}.", in_quotes(key), in_quotes(nearest(key, keys)));
  }
  const Result<std::string_view> value = value_in(line.substr(equals + 1));
  if (!value) return fail("The value of {} {}.", key, value.error().message);
  if (value->empty()) return fail("{} has no value. Give one, or leave the line out.", key);
  return ConfigLine{.key = key, .value = std::string(*value)};
}

}  // namespace

Result<std::vector<ConfigLine>> parse_config(std::string_view text, std::span<const std::string_view> keys) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<ConfigLine> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = without_blanks(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    Result<ConfigLine> parsed = parse_line(line, keys);
    if (!parsed) return fail("line {}: {}", number, parsed.error().message);
    parsed->number = number;
    lines.push_back(std::move(*parsed));
  }
  return lines;
}

std::vector<std::string> list_items(std::string_view value) {
  constexpr std::string_view separators = ", \t\"'[]";
  std::vector<std::string> items;
  for (std::size_t start = value.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = value.find_first_of(separators, start);
    items.emplace_back(value.substr(start, end - start));
    start = value.find_first_not_of(separators, end);
  }
  return items;
}

}  // namespace troupe::server
