#include "client/starters/art.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace troupe {
namespace {

constexpr int magnification = 3;

struct Swatch {
  char letter;
  std::uint32_t rgb;
};
constexpr auto palette = std::to_array<Swatch>({
    {'#', 0x33243a}, {'w', 0xfffdf6}, {'v', 0xdcebf7}, {'h', 0xffd9b8},                   // ink, whites, skin
    {'1', 0xbfe66a}, {'2', 0x7cc84e}, {'3', 0x48a14f}, {'4', 0x2f7a52}, {'5', 0x24524a},  // leaves
    {'6', 0x6fb98f}, {'7', 0x59a383},                                                     // leaves in the haze
    {'e', 0xf7e3b5}, {'a', 0xcf9660}, {'f', 0xc58a58}, {'b', 0xa56a46}, {'c', 0x7b4a3a}, {'d', 0x52323a},  // wood
    {'z', 0xfff4b0}, {'y', 0xffd147}, {'Y', 0xe8a033}, {'o', 0xf5873a}, {'O', 0xbf5730},  // gold and fire
    {'p', 0xffa69b}, {'P', 0xff8fb8}, {'r', 0xe04f4f}, {'R', 0xa83648},                   // reds
    {'u', 0xb08cf0}, {'U', 0x7659c4}, {'B', 0x3f86d6}, {'N', 0x2f599e},                   // violets and blues
    {'k', 0x56aef0}, {'l', 0x8fd2f7}, {'m', 0xcdeef5}, {'n', 0xfff1d0},                   // sky
    {'g', 0xc4c1cf}, {'s', 0x9d9ab0}, {'S', 0x6d6a86}, {'t', 0x4f8f8a}, {'T', 0x478381},  // stone and wallpaper
});

Color color_of(char letter) {
  const auto* swatch = std::ranges::find(palette, letter, &Swatch::letter);
  if (swatch == palette.end()) return {0, 0, 0, 0};
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(swatch->rgb >> shift); };
  return {channel(16), channel(8), channel(0), 255};
}

}  // namespace

Image paint_art(std::string_view rows) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(rows, '\n')) {
    if (!line.empty()) lines.emplace_back(line);
  }
  const std::size_t width = std::ranges::min(lines, {}, &std::string_view::size).size();
  Image image = Image::filled(static_cast<int>(width) * magnification, static_cast<int>(lines.size()) * magnification);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = color_of(lines[y / magnification][x / magnification]);
  }
  return image;
}

}  // namespace troupe
