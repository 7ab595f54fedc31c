#include "core/base/color.hpp"

#include <fmt/format.h>

#include <charconv>

namespace troupe {

std::optional<Color> Color::parse(std::string_view text) {
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
  std::uint32_t bits = 0;
  if (std::from_chars(text.begin() + 1, text.end(), bits, 16).ptr != text.end()) return std::nullopt;
  if (text.size() == 7) bits = bits << 8 | 0xFF;
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return Color{byte(24), byte(16), byte(8), byte(0)};
}

std::string Color::text() const {
  const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", r, g, b);
  return a == 255 ? opaque : fmt::format("{}{:02x}", opaque, a);
}

}  // namespace troupe
