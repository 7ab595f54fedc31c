#include "core/render/glyph_rasterizer.hpp"

#include <freetype/freetype.h>

#include <new>

#include "core/scene/fonts.hpp"

namespace troupe {
namespace {

// The fonts are built in, so only a lack of memory can keep them from opening.
FT_Library open_library() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  return library;
}

FT_Face open_face(FT_Library library, ByteView bytes) {
  FT_Face face = nullptr;
  const auto* data = reinterpret_cast<const FT_Byte*>(bytes.data());
  if (FT_New_Memory_Face(library, data, static_cast<FT_Long>(bytes.size()), 0, &face) != 0) throw std::bad_alloc();
  return face;
}

}  // namespace

GlyphRasterizer::GlyphRasterizer()
    : library_(open_library(), FT_Done_FreeType),
      regular_(open_face(library_.get(), embedded::regular_font()), FT_Done_Face),
      semibold_(open_face(library_.get(), embedded::semibold_font()), FT_Done_Face) {}

GlyphImage GlyphRasterizer::rasterize(const GlyphKey& key) {
  constexpr FT_Pos step = 64 / glyph_steps;
  FT_Face face = key.bold ? semibold_.get() : regular_.get();
  // Asking for a scale rather than a size, since a TrueType font rounds its size to whole pixels.
  const FT_Long scale = FT_DivFix(key.size * step, face->units_per_EM);
  FT_Size_RequestRec size{.type = FT_SIZE_REQUEST_TYPE_SCALES, .width = scale, .height = scale};
  FT_Vector shift{key.shift * step, 0};
  FT_Set_Transform(face, nullptr, &shift);
  if (FT_Request_Size(face, &size) != 0) return {};
  if (FT_Load_Glyph(face, key.glyph, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) return {};

  const FT_Bitmap& bitmap = face->glyph->bitmap;
  const auto width = static_cast<int>(bitmap.width);
  const auto height = static_cast<int>(bitmap.rows);
  if (width == 0 || height == 0) return {};
  Image image = Image::filled(width + 2, height + 2, {255, 255, 255, 0});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.at(x + 1, y + 1).a = bitmap.buffer[y * bitmap.pitch + x];
  }
  return {std::move(image), face->glyph->bitmap_left - 1, -face->glyph->bitmap_top - 1};
}

}  // namespace troupe
