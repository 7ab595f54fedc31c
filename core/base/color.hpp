// An sRGB colour with straight alpha, stored as "#rrggbb" or "#rrggbbaa".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

struct Color {
  std::uint8_t r = 255;
  std::uint8_t g = 255;
  std::uint8_t b = 255;
  std::uint8_t a = 255;

  static std::optional<Color> parse(std::string_view text);
  std::string text() const;
  friend constexpr bool operator==(Color, Color) = default;
};

}  // namespace troupe
