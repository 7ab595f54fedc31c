// One record of a Stage, with everything resolved that drawing and picking need.
#pragma once

#include <memory>
#include <variant>

#include "core/document/record.hpp"

namespace troupe {

inline constexpr Vec2 missing_texture_size{64, 64};

/// A texture as sprites see it. One that is not there has no file, and `missing_texture_size`.
struct Texture {
  std::string file;
  Vec2 size;
  bool smooth = false;
  /// A small number, different for each texture of one Stage.
  std::size_t slot = 0;
};

struct SpriteLook {
  const Texture* texture = nullptr;
  bool flip_x = false;
  bool flip_y = false;
};
class Shape;
struct TextBlock;
using ShapeLook = std::shared_ptr<const Shape>;
using TextLook = std::shared_ptr<const TextBlock>;
/// What an item itself shows. Groups, cameras and unknown kinds show nothing.
using Look = std::variant<std::monostate, SpriteLook, ShapeLook, TextLook>;

struct Item {
  /// The box around `local` in the scene. Empty where `local` is, or where the numbers overflow.
  Box bounds;
  /// From its own coordinates to the scene's.
  Transform world;
  /// Its own extent, without its children: a camera's is what it sees, and a group's is empty.
  Box local;
  Look look;
  /// Its tint times that of everything above it, with their opacity in the alpha.
  Color tint;
  /// False if it or anything above it is hidden.
  bool visible = true;
  /// True if it or anything above it is locked.
  bool locked = false;
  /// Whether it has something of its own to show when visible. False for a group, a camera, an empty text, a shape
  /// with no colour, and whatever is scaled or faded to nothing.
  bool draws = false;
  /// Its place in `Stage::items`, and the place after the last item under it.
  std::size_t index = 0;
  std::size_t end = 0;

  const Record* record = nullptr;
  /// Null for the root.
  const Item* parent = nullptr;
  /// With any preview applied.
  Pose pose;
};

}  // namespace troupe
