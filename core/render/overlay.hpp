// Boxes and small text on whole pixels, to lay over a finished picture.
#pragma once

#include "core/render/list_builder.hpp"
#include "core/render/patch_cache.hpp"
#include "core/scene/typesetter.hpp"

namespace troupe {

class Overlay {
 public:
  Overlay(int width, int height);

  const Box& view() const { return list_.view(); }
  TextBlock set(std::string text, Color color) const;
  static Vec2 plate_size(const TextBlock& text);

  void fill(const Box& box, Color color);
  /// A line of one pixel along the inside of `box`.
  void frame(const Box& box, Color color);
  /// `plate` is of the text's `plate_size`.
  void write(const TextBlock& text, const Box& plate, Color plate_color);

  Image laid_over(Image picture);

 private:
  Typesetter typesetter_;
  PatchCache cache_;
  ListBuilder list_;
};

}  // namespace troupe
