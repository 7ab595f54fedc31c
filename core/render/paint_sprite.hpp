// Draws sprites: whole, nine-sliced or repeated.
#pragma once

#include "core/render/easel.hpp"
#include "core/scene/item.hpp"

namespace troupe {

/// For one paint.
class SpritePainter {
 public:
  explicit SpritePainter(Easel& easel) : easel_(easel) {}

  /// `to_pixels` leads from the sprite's own coordinates to the picture's.
  void paint(const Item& item, const SpriteLook& sprite, const Transform& to_pixels, Color tint);

 private:
  struct Ready {
    const Picture* picture = nullptr;
    Print print;
    bool sliced = false;
  };
  const Ready& ready(const Texture& texture);
  std::vector<Print> slices(const Picture& picture, Vec2 size, const Transform& to_pixels);
  void repeat(std::vector<Print> prints, const SpriteLook& sprite, const Transform& place, Color tint);

  Easel& easel_;
  /// By `Texture::slot`.
  std::vector<Ready> ready_;
};

}  // namespace troupe
