// Draws single items, whatever they show, and through their shaders.
#pragma once

#include "core/render/paint_sprite.hpp"
#include "core/render/paint_tiles.hpp"
#include "core/render/painter.hpp"

namespace troupe {

/// `content` with a shader at work on it. The shader's object is `size` large, and lies at `frame` in that picture.
Patch shaded(Easel& easel, DrawList content, const Effect& shader, Vec2 size, const Box& frame, double progress = 0);

/// Whether anything of it can be in `view`, which is in the scene.
bool may_show(const Item& item, const Box& view, double time);

/// For one paint.
class ItemPainter {
 public:
  ItemPainter(Easel& easel, TilePainter& tiles, const ImageSource& images, const PaintOptions& options)
      : easel_(easel), sprites_(easel), tiles_(tiles), images_(images), options_(options) {}

  /// `place` leads from the item's own coordinates to the picture's.
  void paint(const Item& item, const Transform& place) {
    if (!item.shaded || !paint_shaded(item, place)) paint_plain(item, place, item.tint, true);
  }

 private:
  void paint_plain(const Item& item, const Transform& place, Color tint, bool may_glow);
  /// False if there is no room for another picture of its own.
  bool paint_shaded(const Item& item, const Transform& place);

  Easel& easel_;
  SpritePainter sprites_;
  TilePainter& tiles_;
  const ImageSource& images_;
  const PaintOptions& options_;
  /// Sprites that look alike share their shader's work: by texture and shader, and all that places it.
  std::map<std::pair<std::array<const void*, 2>, std::array<double, 11>>, Patch> shared_;
  double shaded_pixels_ = 0;
};

}  // namespace troupe
