#include "protocol/sizes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/text.hpp"
#include "protocol/lib0.hpp"

namespace troupe::protocol {

std::optional<std::int64_t> parse_size(std::string_view text) {
  using Unit = std::pair<std::string_view, double>;
  static constexpr auto units = std::to_array<Unit>({{"", 1},
                                                     {"b", 1},
                                                     {"bytes", 1},
                                                     {"kb", 1e3},
                                                     {"mb", 1e6},
                                                     {"gb", 1e9},
                                                     {"tb", 1e12},
                                                     {"kib", 0x1p10},
                                                     {"mib", 0x1p20},
                                                     {"gib", 0x1p30},
                                                     {"tib", 0x1p40}});
  std::string number(text.substr(0, text.find_first_not_of("0123456789.,")));
  text.remove_prefix(number.size());
  if (text.starts_with(' ')) text.remove_prefix(1);
  if (text.starts_with("\u00a0")) text.remove_prefix(2);
  const std::string name = lowered(text);
  const auto* const unit = std::ranges::find(units, name, &Unit::first);
  if (unit == units.end()) return std::nullopt;

  std::ranges::replace(number, ',', '.');
  const auto point = number.find('.');
  if (point != std::string::npos && (unit->second == 1 || number.size() - point > 3)) return std::nullopt;
  double value = 0;
  const std::string_view digits = number;
  const auto parsed = std::from_chars(digits.begin(), digits.end(), value);
  if (parsed.ec != std::errc() || parsed.ptr != digits.end()) return std::nullopt;
  value *= unit->second;
  if (value > static_cast<double>(largest_number)) return std::nullopt;
  return std::llround(value);
}

}  // namespace troupe::protocol
