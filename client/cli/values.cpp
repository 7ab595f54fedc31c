#include "client/cli/values.hpp"

#include <charconv>
#include <cmath>
#include <map>
#include <ranges>
#include <vector>

namespace troupe::cli {

std::optional<Box> parse_area(std::string text) {
  std::erase(text, ' ');
  std::vector<double> numbers;
  for (const auto part : std::views::split(text, ',')) {
    const char* last = part.data() + part.size();
    const auto [end, error] = std::from_chars(part.data(), last, numbers.emplace_back());
    if (error != std::errc() || end != last || !std::isfinite(numbers.back())) return std::nullopt;
  }
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) return std::nullopt;
  return Box{{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

std::optional<std::int64_t> parse_count(std::string_view text) {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  return error == std::errc() && end == text.data() + text.size() && count > 0 ? std::optional(count) : std::nullopt;
}

std::optional<std::chrono::seconds> parse_duration(std::string_view text) {
  using namespace std::chrono;
  if (text.empty()) return std::nullopt;
  const std::map<char, seconds> units{{'s', 1s}, {'m', 1min}, {'h', 1h}, {'d', days(1)}, {'w', weeks(1)}};
  const auto unit = units.find(text.back());
  const auto count = parse_count(text.substr(0, text.size() - 1));
  if (unit == units.end() || !count || *count > years(100) / unit->second) return std::nullopt;
  return *count * unit->second;
}

std::optional<Moment> parse_since(std::string_view text) {
  if (const auto ago = parse_duration(text)) return utc_now() - *ago;
  return parse_utc(text);
}

}  // namespace troupe::cli
