#include "core/document/order.hpp"

#include <algorithm>
#include <optional>

// A key is a whole number, then a fraction, both in base 62. The first letter gives the number's length: "a" to "z"
// for 1 to 26 digits, and "Z" down to "A" for the numbers below. So appending n records makes keys of log n digits.

namespace troupe {
namespace {

constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

std::size_t whole_length(char head) {
  if (head >= 'a' && head <= 'z') return static_cast<std::size_t>(head - 'a') + 2;
  if (head >= 'A' && head <= 'Z') return static_cast<std::size_t>('Z' - head) + 2;
  return 0;
}

/// The whole number one above or below that of `key`, if it has one.
std::optional<std::string> neighbour(std::string_view key, bool up) {
  const std::size_t size = key.empty() ? 0 : whole_length(key[0]);
  if (size == 0 || key.size() < size) return std::nullopt;
  std::string whole(key.substr(0, size));
  if (whole.find_first_not_of(digits) != std::string::npos) return std::nullopt;
  const char last = up ? digits.back() : digits.front();
  const char first = up ? digits.front() : digits.back();
  for (std::size_t i = size; i-- > 0;) {
    if (whole[i] == last || (i == 0 && !up && whole[i] == 'A')) {
      whole[i] = first;
      continue;
    }
    whole[i] = digits[up ? digits.find(whole[i]) + 1 : digits.find(whole[i]) - 1];
    whole.resize(whole_length(whole[0]), first);
    return whole;
  }
  return std::nullopt;
}

/// Halves the gap at the first position that has one. Never ends in "0", which would leave no room below.
std::string midpoint(std::string_view low, std::string_view high) {
  std::string key;
  bool bounded = !high.empty();
  for (std::size_t i = 0;; ++i) {
    if (bounded && i >= high.size()) return std::string(high) + 'V';
    const auto floor = static_cast<unsigned char>(i < low.size() ? low[i] : '0');
    const auto ceiling = static_cast<unsigned char>(bounded ? high[i] : '{');
    const auto* from = std::upper_bound(digits.begin() + 1, digits.end(), floor);
    const auto* to = std::lower_bound(digits.begin(), digits.end(), ceiling);
    const bool inside_character = (floor & 0xC0) == 0x80;
    if (from < to && !inside_character) return key + from[(to - from) / 2];
    key += static_cast<char>(floor);
    bounded = bounded && floor >= ceiling;
  }
}

}  // namespace

std::string order_between(std::string_view low, std::string_view high) {
  if (low.empty() && high.empty()) return "a0";
  if (high <= low) high = {};
  const auto fits = [&](const std::string& key) { return key > low && (high.empty() || key < high); };
  if (const auto key = low.empty() ? neighbour(high, false) : neighbour(low, true); key && fits(*key)) return *key;
  const std::string key = midpoint(low, high);
  return fits(key) ? key : std::string(std::max(low, high)) + 'V';
}

}  // namespace troupe
