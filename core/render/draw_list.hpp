// A picture as textured triangles, which the OpenGL and the CPU renderer draw alike.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/image.hpp"

namespace troupe {

namespace art {
struct Formula;
}
struct Rendering;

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
  /// With a `rendering`, null until the CPU renderer has drawn that.
  mutable std::shared_ptr<const Image> image;
  /// For an atlas, the areas filled so far, oldest first: a copy of it needs only those that it has not seen.
  std::vector<PixelArea> filled;
  /// For a picture that the renderer draws first.
  std::shared_ptr<const Rendering> rendering;
};

/// Where an image's pixels are.
struct Patch {
  std::shared_ptr<const Sheet> sheet;
  PixelArea area;
};

/// A run of triangles that one draw call can take.
struct Batch {
  /// Into `DrawList::sheets`.
  std::uint32_t sheet = 0;
  bool smooth = false;
  /// Into `DrawList::indices`.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  /// Adds its light to what is behind it, and hides none of that.
  bool glows = false;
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

/// A picture of its own, which a shader may then work on.
struct Rendering {
  DrawList list;
  /// Null for none.
  std::shared_ptr<const art::Formula> shader;
  std::vector<float> uniforms;
  /// The shader's u and v at the picture's corners.
  Box uv;
  /// One for each of its textures, with no sheet for one that is not there.
  std::vector<Patch> textures;
};

}  // namespace troupe
