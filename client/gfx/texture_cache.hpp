// GL's copies of sheets and thumbnails.
#pragma once

#include <map>

#include "client/gfx/gl_object.hpp"
#include "core/render/draw_list.hpp"

namespace troupe {

/// Sets how the bound texture is sampled.
void set_sampling(bool smooth);

class TextureCache {
 public:
  TextureCache();

  /// The longest side that GL takes.
  int side_limit() const { return side_limit_; }
  /// Binds a premultiplied copy that is up to date. One past GL's limit is halved until it fits.
  void bind(const Sheet& sheet, bool smooth);
  GLuint thumbnail(const std::shared_ptr<const Image>& image, int longest_side);

  void free_unused();
  std::size_t size() const { return copies_.size(); }

 private:
  struct Copy {
    std::weak_ptr<const Image> source;
    GlObject texture = GlObject::texture();
    bool smooth = false;
    std::size_t areas_seen = 0;
    std::uint64_t last_frame = 0;
  };
  /// Binds the copy, and says whether it is new and so still empty.
  std::pair<Copy&, bool> find(const std::shared_ptr<const Image>& image, int thumbnail_side);

  /// By the image and a thumbnail's longest side, which is zero for a sheet.
  std::map<std::pair<const Image*, int>, Copy> copies_;
  int side_limit_ = 0;
  std::uint64_t frame_ = 0;
};

}  // namespace troupe
