#include "core/render/glyph_rasterizer.hpp"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include <new>

#include "core/render/atlas.hpp"
#include "core/scene/font.hpp"
#include "core/scene/fonts.hpp"

namespace troupe {
namespace {

constexpr std::size_t most_open_fonts = 32;

// Fonts are built in or have been checked, so only a lack of memory can keep them from opening.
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

FT_Face GlyphRasterizer::face_for(const GlyphKey& key, const std::shared_ptr<const Font>& font) {
  if (font == nullptr) return key.bold ? semibold_.get() : regular_.get();
  if (const auto found = open_.find(key.font); found != open_.end()) return found->second.face.get();
  if (open_.size() >= most_open_fonts) open_.clear();
  OpenFont opened{font, Face(open_face(library_.get(), font->bytes()), FT_Done_Face)};
  return open_.emplace(key.font, std::move(opened)).first->second.face.get();
}

GlyphImage GlyphRasterizer::rasterize(const GlyphKey& key, const std::shared_ptr<const Font>& font) {
  constexpr FT_Pos step = 64 / glyph_steps;
  FT_Face face = face_for(key, font);
  // Asking for a scale rather than a size, since a TrueType font rounds its size to whole pixels.
  const FT_Long scale = FT_DivFix(key.size * step, face->units_per_EM);
  FT_Size_RequestRec size{.type = FT_SIZE_REQUEST_TYPE_SCALES, .width = scale, .height = scale};
  FT_Vector shift{key.shift * step, 0};
  FT_Set_Transform(face, nullptr, &shift);
  if (FT_Request_Size(face, &size) != 0) return {};
  if (FT_Load_Glyph(face, key.glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) return {};
  // A font asset has one weight, so its bold is made by thickening.
  if (font != nullptr && key.bold) FT_Outline_EmboldenXY(&face->glyph->outline, key.size * step / 24, 0);
  FT_BBox reach{};
  FT_Outline_Get_CBox(&face->glyph->outline, &reach);
  if (std::max(reach.xMax - reach.xMin, reach.yMax - reach.yMin) / 64 > Atlas::side) return {};
  if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) != 0) return {};
  if (face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) return {};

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
