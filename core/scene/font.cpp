#include "core/scene/font.hpp"

#include <freetype/freetype.h>
#include <hb.h>

#include <new>

#include "core/base/text.hpp"

namespace troupe {
namespace {

using namespace std::string_view_literals;

bool is_outline_font(ByteView bytes) {
  // The fifth byte is the high one of a count of tables, or of a version.
  return std::ranges::contains(std::array{"\0\1\0\0\0"sv, "OTTO\0"sv, "true\0"sv, "ttcf\0"sv}, bytes.substr(0, 5));
}
bool is_web_font(ByteView bytes) { return bytes.starts_with("wOFF") || bytes.starts_with("wOF2"); }
bool is_binary_bitmap_font(ByteView bytes) { return bytes.starts_with("BMF\3"); }

/// Big-endian, from those of the bytes that are there.
std::size_t number_in(ByteView bytes, std::size_t at, std::size_t length) {
  std::size_t number = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), length)) {
    number = number << 8 | static_cast<unsigned char>(byte);
  }
  return number;
}

/// FreeType passes over a table that is cut off, and would then draw nothing.
Result<> check_tables(ByteView bytes) {
  constexpr std::size_t header = 12;
  constexpr std::size_t entry = 16;
  const std::size_t start = bytes.starts_with("ttcf") ? number_in(bytes, header, 4) : 0;
  const std::size_t end = start + header + entry * number_in(bytes, start + 4, 2);
  if (end > bytes.size()) return fail("The font is damaged: the file ends in its list of tables.");
  for (std::size_t at = start + header; at < end; at += entry) {
    if (number_in(bytes, at + 8, 4) + number_in(bytes, at + 12, 4) <= bytes.size()) continue;
    return fail("The font is damaged: the file ends before its table {} does.", in_quotes(bytes.substr(at, 4)));
  }
  return {};
}

Result<> check_outlines(ByteView bytes) {
  TROUPE_TRY(check_tables(bytes));
  FT_Library opened = nullptr;
  if (FT_Init_FreeType(&opened) != 0) throw std::bad_alloc();
  // The library owns its faces.
  const std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library(opened, FT_Done_FreeType);
  FT_Face face = nullptr;
  const auto* data = reinterpret_cast<const FT_Byte*>(bytes.data());
  if (FT_New_Memory_Face(library.get(), data, static_cast<FT_Long>(bytes.size()), 0, &face) != 0) {
    return fail("The font is damaged: its tables cannot be read.");
  }
  if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0) return fail("The font has no outlines to draw letters from.");
  if (face->num_charmaps == 0) return fail("The font is damaged: it does not say which letters it has.");
  return {};
}

}  // namespace

bool Font::starts_as_one(ByteView bytes) {
  return is_outline_font(bytes) || is_web_font(bytes) || is_binary_bitmap_font(bytes) ||
         BitmapFont::starts_as_one(bytes);
}

Result<std::shared_ptr<const Font>> Font::read(std::shared_ptr<const Bytes> bytes) {
  if (is_web_font(*bytes)) return fail("A web font (WOFF) cannot be used. Use the font's TTF or OTF file.");
  if (is_binary_bitmap_font(*bytes)) return fail("A binary BMFont file cannot be used. Export it as text or XML.");
  if (BitmapFont::starts_as_one(*bytes)) {
    auto letters = BitmapFont::read(*bytes);
    TROUPE_TRY(letters);
    return std::make_shared<const Font>(std::move(*letters));
  }
  if (!is_outline_font(*bytes)) return fail("It is not a TTF, OTF or BMFont file.");
  TROUPE_TRY(check_outlines(*bytes));
  auto font = std::make_shared<Font>(ByteView(*bytes));
  font->identity_ = std::hash<Bytes>{}(*bytes) | 1;
  font->bytes_ = std::move(bytes);
  return font;
}

Font::Font(ByteView bytes) {
  const std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)> blob(
      hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
      hb_blob_destroy);
  const std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)> face(hb_face_create(blob.get(), 0), hb_face_destroy);
  shaper_.reset(hb_font_create(face.get()), hb_font_destroy);
}

Font::Font(BitmapFont letters) : bitmap_(std::move(letters)) {}

bool Font::has(std::uint32_t code_point) const {
  if (bitmap_) return bitmap_->letters.contains(code_point);
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper(), code_point, &glyph) != 0 && glyph != 0;
}

}  // namespace troupe
