// Draws a sprite's frames as Aseprite exports them: with the layers that show, and no reference layer.
#pragma once

#include "core/formats/aseprite/sprite.hpp"

namespace troupe::aseprite {

class Flattener {
 public:
  explicit Flattener(const Sprite& sprite);

  bool shows(std::size_t layer) const { return shown_[layer]; }
  /// The bytes that drawing the first `frames` frames decompresses or goes over. Hold it to a limit before `draw`.
  std::size_t cost(std::size_t frames) const;
  /// An error gives the frame and the layer, and reads well after the file's name and a colon.
  Result<Image> draw(std::size_t frame);
  /// One cel on a clear canvas, with neither its opacity nor its layer's. The error is as that of `draw`.
  Result<Image> draw_alone(std::size_t frame, std::size_t layer);

 private:
  /// The layers to draw in order, by the group whose picture they make. Those of the sprite itself are under nothing.
  using Stacks = std::map<std::optional<std::size_t>, std::vector<std::size_t>>;
  Stacks stacks_of(const Frame& frame) const;
  Result<Image> draw_stack(const Frame& frame, const Stacks& stacks, std::optional<std::size_t> group);
  Result<> draw_cel(Image& canvas, const Frame& frame, std::size_t layer, bool alone = false);

  const Sprite* sprite_;
  std::vector<bool> shown_;
  /// Of the tilesets that have been drawn from.
  std::map<std::uint32_t, Bytes> tile_pixels_;
};

}  // namespace troupe::aseprite
