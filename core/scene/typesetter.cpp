#include "core/scene/typesetter.hpp"

#include <hb.h>

#include <ranges>
#include <span>

#include "core/scene/fonts.hpp"

namespace troupe {
namespace {

struct Shaped {
  std::uint32_t glyph;
  Vec2 offset;
  double advance;
  bool space;
  /// The first glyph of a character with its accents, before which an overlong word may be cut.
  bool starts_cluster;
  bool break_after;
  bool own_font;
};

struct Line {
  std::size_t first_glyph;
  double width;
};

using Buffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

Buffer buffer_of(std::string_view text) {
  Buffer buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
  return buffer;
}

/// Until the buffer is shaped these are letters: each has its code point, and as its cluster its place in the text.
std::span<const hb_glyph_info_t> contents(const Buffer& buffer) {
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  return {infos, count};
}

double scale_of(const Font& font, double size) {
  return size / (font.bitmap() != nullptr ? font.bitmap()->size : hb_face_get_upem(hb_font_get_face(font.shaper())));
}

struct LineMetrics {
  double ascent;
  double height;
};

LineMetrics metrics_of(const Font& font, double size) {
  const double scale = scale_of(font, size);
  if (const BitmapFont* bitmap = font.bitmap()) return {bitmap->base * scale, bitmap->line_height * scale};
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font.shaper(), &extents);
  const double height = (extents.ascender - extents.descender + extents.line_gap) * scale;
  return height > 0 ? LineMetrics{extents.ascender * scale, height} : LineMetrics{size, size};
}

/// One kind of line end, and no control characters, which the font would draw as boxes.
std::string cleaned(std::string_view text) {
  std::string clean;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\t') {
      clean += "    ";
    } else if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) {
      clean += '\n';
    } else if (static_cast<unsigned char>(text[i]) >= ' ') {
      clean += text[i];
    }
  }
  return clean;
}

void shape_outlines(const Font& font, std::string_view run, double scale, bool own, std::vector<Shaped>& shaped) {
  const Buffer buffer = buffer_of(run);
  // Lines are only set from left to right, and a guessed language would differ from machine to machine.
  hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
  hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(font.shaper(), buffer.get(), nullptr, 0);

  const auto infos = contents(buffer);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (std::size_t i = 0; i < infos.size(); ++i) {
    const char first = run[infos[i].cluster];
    shaped.push_back({.glyph = infos[i].codepoint,
                      .offset = {positions[i].x_offset * scale, -positions[i].y_offset * scale},
                      .advance = positions[i].x_advance * scale,
                      .space = first == ' ',
                      .starts_cluster = i == 0 || infos[i].cluster != infos[i - 1].cluster,
                      .break_after = first == ' ' || first == '-',
                      .own_font = own});
  }
}

/// The font has every letter of `run`.
void shape_bitmap(const BitmapFont& font, std::span<const hb_glyph_info_t> run, double scale,
                  std::vector<Shaped>& shaped) {
  for (std::size_t i = 0; i < run.size(); ++i) {
    const std::uint32_t code = run[i].codepoint;
    const BitmapFont::Letter& letter = font.letters.at(code);
    const auto kerning = i + 1 < run.size() ? font.kerning.find({code, run[i + 1].codepoint}) : font.kerning.end();
    shaped.push_back({.glyph = code,
                      .offset = (letter.offset - Vec2{0, font.base}) * scale,
                      .advance = (letter.advance + (kerning != font.kerning.end() ? kerning->second : 0)) * scale,
                      .space = code == ' ',
                      .starts_cluster = true,
                      .break_after = code == ' ' || code == '-',
                      .own_font = true});
  }
}

std::vector<Shaped> shape(const TextStyle& style, const Font& built_in, std::string_view paragraph) {
  std::vector<Shaped> shaped;
  shaped.reserve(paragraph.size());
  if (style.font == nullptr) {
    shape_outlines(built_in, paragraph, scale_of(built_in, style.size), false, shaped);
    return shaped;
  }
  const Buffer buffer = buffer_of(paragraph);
  const auto has = [&](const hb_glyph_info_t& letter) { return style.font->has(letter.codepoint); };
  for (auto rest = contents(buffer); !rest.empty();) {
    const bool own = has(rest.front());
    const auto run = rest.first(static_cast<std::size_t>(std::ranges::find(rest, !own, has) - rest.begin()));
    rest = rest.subspan(run.size());
    const std::size_t start = run.front().cluster;
    const std::size_t end = rest.empty() ? paragraph.size() : rest.front().cluster;
    const Font& font = own ? *style.font : built_in;
    if (font.bitmap() != nullptr) {
      shape_bitmap(*font.bitmap(), run, scale_of(font, style.size), shaped);
    } else {
      shape_outlines(font, paragraph.substr(start, end - start), scale_of(font, style.size), own, shaped);
    }
  }
  return shaped;
}

/// How many glyphs go on the next line. Spaces may hang over the edge.
std::size_t line_length(std::span<const Shaped> glyphs, double wrap_width) {
  if (wrap_width <= 0) return glyphs.size();
  double width = 0;
  std::size_t last_break = 0;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    width += glyphs[i].advance;
    if (width > wrap_width && i > 0 && !glyphs[i].space && glyphs[i].starts_cluster) {
      return last_break > 0 ? last_break : i;
    }
    if (glyphs[i].break_after) last_break = i + 1;
  }
  return glyphs.size();
}

Line place_line(std::span<const Shaped> glyphs, double baseline, std::vector<PlacedGlyph>& placed) {
  Line line{placed.size(), 0};
  double pen = 0;
  for (const Shaped& glyph : glyphs) {
    if (!glyph.space) {
      placed.push_back({glyph.glyph, Vec2{pen, baseline} + glyph.offset, glyph.own_font});
      line.width = pen + glyph.advance;
    }
    pen += glyph.advance;
  }
  return line;
}

void align_lines(TextBlock& block, std::span<const Line> lines, double line_height) {
  double width = block.style.wrap_width;
  if (width <= 0) width = std::ranges::max(lines, {}, &Line::width).width;
  const Vec2 size{width, line_height * static_cast<double>(lines.size())};
  const Vec2 corner = -(size * block.style.pivot);
  block.box = {corner, corner + size};
  block.lines = lines.size();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Vec2 shift = corner + Vec2{(width - lines[i].width) * block.style.align, 0};
    const std::size_t end = i + 1 < lines.size() ? lines[i + 1].first_glyph : block.glyphs.size();
    for (std::size_t glyph = lines[i].first_glyph; glyph < end; ++glyph) {
      block.glyphs[glyph].origin = block.glyphs[glyph].origin + shift;
    }
  }
}

}  // namespace

Typesetter::Typesetter() : regular_(embedded::regular_font()), semibold_(embedded::semibold_font()) {}

TextBlock Typesetter::set(TextStyle style) const {
  const Font& built_in = style.bold ? semibold_ : regular_;
  const auto [ascent, line_height] = metrics_of(style.font != nullptr ? *style.font : built_in, style.size);

  TextBlock block{.style = std::move(style)};
  const std::string text = cleaned(block.style.text);
  std::vector<Line> lines;
  for (const auto paragraph : std::views::split(text, '\n')) {
    const std::vector<Shaped> shaped = shape(block.style, built_in, std::string_view(paragraph));
    std::span<const Shaped> rest = shaped;
    for (bool first = true; first || !rest.empty(); first = false) {
      const std::size_t count = line_length(rest, block.style.wrap_width);
      const double baseline = ascent + line_height * static_cast<double>(lines.size());
      lines.push_back(place_line(rest.first(count), baseline, block.glyphs));
      rest = rest.subspan(count);
    }
  }
  if (lines.empty()) lines.push_back({0, 0});
  align_lines(block, lines, line_height);
  return block;
}

}  // namespace troupe
