// Small fonts whose every pixel is known.
#pragma once

#include "core/base/bytes.hpp"
#include "tests/core/render/pictures.hpp"

namespace troupe::test {

/// "A" is the red 2 x 3 at the left, and "B" the green one at the right.
inline Image letter_sheet() { return {4, 3, {red, red, green, green, red, red, green, green, red, red, green, green}}; }

inline constexpr std::string_view text_bitmap_font = R"(info face="Two letters" size=-4 bold=0 padding=0,0,0,0
common lineHeight=5 base=4 scaleW=4 scaleH=3 pages=1 packed=0
page id=0 file="letters & more.png"
chars count=3
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0
char id=65 x=0 y=0 width=2 height=3 xoffset=0 yoffset=1 xadvance=3 page=0
char id=66 x=2 y=0 width=2 height=3 xoffset=0 yoffset=0 xadvance=3 page=0
kerning first=65 second=66 amount=-1
)";

inline constexpr std::string_view xml_bitmap_font = R"(<?xml version="1.0"?>
<font>
  <info face="Two letters" size="4"/>
  <common lineHeight="5" base="4" pages="1"/>
  <pages><page id="0" file="letters &amp; more.png" /></pages>
  <chars count="3">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="2"/>
    <char id="65" x="0" y="0" width="2" height="3" xoffset="0" yoffset="1" xadvance="3"/>
    <char id='66' x="2" y="0" width="2" height="3" xoffset="0" yoffset="0" xadvance="3"/>
  </chars>
  <kernings><kerning first="65" second="66" amount="-1"/></kernings>
</font>
)";

/// An OpenType font with CFF outlines and only "A": a square of half the size, on a baseline at 0.8 of the line.
inline Bytes square_font() {
  const auto packed = [](int width, std::initializer_list<int> numbers) {
    Bytes bytes;
    for (const int number : numbers) {
      for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
    }
    return bytes;
  };
  const Bytes header = packed(1, {1, 0, 4, 1, 0, 1, 1, 1, 2, 'T', 0, 1, 1, 1, 5, 28, 0, 23, 17, 0, 0, 0, 0});
  const Bytes glyphs = packed(1, {0, 2, 1, 1, 2, 16, 14, 139, 139, 21, 28, 1, 244, 28, 1, 244, 28, 254, 12, 6, 14});
  const std::vector<std::pair<std::string, Bytes>> tables{
      {"CFF ", header + glyphs},
      {"cmap", packed(2, {0, 1, 3, 10, 0, 12, 12, 0}) + packed(4, {28, 0, 1, 'A', 'A', 1})},
      {"head", packed(4, {0x10000, 0, 0, 0x5F0F3CF5, 1000, 0, 0, 0, 0}) + packed(2, {0, 0, 500, 500, 0, 8, 2, 0, 0})},
      {"hhea", packed(2, {1, 0, 800, -200, 0, 600, 0, 0, 500, 1, 0, 0, 0, 0, 0, 0, 0, 2})},
      {"hmtx", packed(2, {600, 0, 600, 0})},
      {"maxp", packed(2, {0, 0x5000, 2})}};
  Bytes directory = "OTTO" + packed(2, {6, 64, 2, 32});
  Bytes body;
  for (const auto& [tag, table] : tables) {
    directory += tag + packed(4, {0, 12 + 6 * 16 + static_cast<int>(body.size()), static_cast<int>(table.size())});
    body += table;
    body.resize((body.size() + 3) / 4 * 4);
  }
  return directory + body;
}

}  // namespace troupe::test
