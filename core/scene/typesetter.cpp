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
};

struct Line {
  std::size_t first_glyph;
  double width;
};

hb_font_t* open_font(ByteView bytes) {
  const std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)> blob(
      hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
      hb_blob_destroy);
  const std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)> face(hb_face_create(blob.get(), 0), hb_face_destroy);
  return hb_font_create(face.get());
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

std::vector<Shaped> shape(hb_font_t* font, std::string_view paragraph, double scale) {
  const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf8(buffer.get(), paragraph.data(), static_cast<int>(paragraph.size()), 0, -1);
  // The font has no right-to-left scripts, and a guessed language would differ from machine to machine.
  hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
  hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(font, buffer.get(), nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  std::vector<Shaped> shaped;
  shaped.reserve(count);
  for (unsigned i = 0; i < count; ++i) {
    const char first = paragraph[infos[i].cluster];
    shaped.push_back({.glyph = infos[i].codepoint,
                      .offset = {positions[i].x_offset * scale, -positions[i].y_offset * scale},
                      .advance = positions[i].x_advance * scale,
                      .space = first == ' ',
                      .starts_cluster = i == 0 || infos[i].cluster != infos[i - 1].cluster,
                      .break_after = first == ' ' || first == '-'});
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
      placed.push_back({glyph.glyph, Vec2{pen, baseline} + glyph.offset});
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

Typesetter::Typesetter()
    : regular_(open_font(embedded::regular_font()), hb_font_destroy),
      semibold_(open_font(embedded::semibold_font()), hb_font_destroy) {}

TextBlock Typesetter::set(TextStyle style) const {
  hb_font_t* font = style.bold ? semibold_.get() : regular_.get();
  const double scale = style.size / hb_face_get_upem(hb_font_get_face(font));
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font, &extents);
  const double line_height = (extents.ascender - extents.descender + extents.line_gap) * scale;

  TextBlock block{.style = std::move(style)};
  const std::string text = cleaned(block.style.text);
  std::vector<Line> lines;
  for (const auto paragraph : std::views::split(text, '\n')) {
    const std::vector<Shaped> shaped = shape(font, std::string_view(paragraph), scale);
    std::span<const Shaped> rest = shaped;
    for (bool first = true; first || !rest.empty(); first = false) {
      const std::size_t count = line_length(rest, block.style.wrap_width);
      const double baseline = extents.ascender * scale + line_height * static_cast<double>(lines.size());
      lines.push_back(place_line(rest.first(count), baseline, block.glyphs));
      rest = rest.subspan(count);
    }
  }
  if (lines.empty()) lines.push_back({0, 0});
  align_lines(block, lines, line_height);
  return block;
}

}  // namespace troupe
