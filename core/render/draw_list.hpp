// A picture as textured triangles, which the OpenGL and the CPU renderer draw alike.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "core/scene/image.hpp"

namespace troupe {

struct Vertex {
  /// Pixels from the picture's top left.
  float x;
  float y;
  /// Pixels from the sheet's top left.
  float u;
  float v;
  /// Multiplies the sheet's colour. Straight alpha.
  Color color;
  /// The `Item::index` of what this is part of.
  std::uint32_t owner;
};

/// An image that triangles take their colours from. Pixels that a DrawList uses never change.
struct Sheet {
  std::shared_ptr<const Image> image;
  /// For an atlas, the areas filled so far, oldest first: a copy of it needs only those that it has not seen.
  std::vector<PixelArea> filled;
};

/// A run of triangles that one draw call can take.
struct Batch {
  /// Into `DrawList::sheets`.
  std::uint32_t sheet = 0;
  bool smooth = false;
  /// Into `DrawList::indices`.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct DrawList {
  int width = 0;
  int height = 0;
  Color background;
  std::vector<Vertex> vertices;
  /// Three for each triangle, from back to front.
  std::vector<std::uint32_t> indices;
  std::vector<Batch> batches;
  std::vector<std::shared_ptr<const Sheet>> sheets;
  /// Whether `PaintOptions::work_limit` kept something out.
  bool cut_short = false;
  /// The `PaintOptions::time` from which the picture would differ, as an animation makes it, so that it is due again.
  double changes_at = std::numeric_limits<double>::infinity();

  bool animated() const { return changes_at < std::numeric_limits<double>::infinity(); }
};

}  // namespace troupe
