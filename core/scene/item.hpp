// One record of a Stage, with everything resolved that drawing and picking need.
#pragma once

#include <memory>
#include <variant>

#include "core/document/record.hpp"
#include "core/scene/pictures.hpp"

namespace troupe {

/// What the sprites of one Stage that name the same texture, frame, animation or tile show.
struct Texture : Reel {
  /// Whether its pictures differ in size or pivot.
  bool uneven = false;
  /// A small number, different for each texture of one Stage.
  std::size_t slot = 0;
};

struct SpriteLook {
  const Texture* texture = nullptr;
  bool flip_x = false;
  bool flip_y = false;
  bool repeat_x = false;
  bool repeat_y = false;
  /// Which of these the sprite sets itself, rather than taking each picture's.
  bool own_width = false;
  bool own_height = false;
  bool own_pivot = false;

  bool repeats() const { return repeat_x || repeat_y; }
  /// Where one of its pictures goes, given the item's `local`, which is where the first goes.
  Box box_of(const Picture& picture, const Box& local) const;
};
struct Effect;
struct Emitter;
class Shape;
struct TextBlock;
class TileView;
using ShapeLook = std::shared_ptr<const Shape>;
using TextLook = std::shared_ptr<const TextBlock>;
using TilesLook = std::shared_ptr<const TileView>;
using ParticlesLook = std::shared_ptr<const Emitter>;
/// What an item itself shows. Groups, cameras, clip areas, instances, tilemaps and unknown kinds show nothing.
using Look = std::variant<std::monostate, SpriteLook, ShapeLook, TextLook, TilesLook, ParticlesLook>;

/// Picking, drawing and moving each read one run of its members in every frame, so those stand together.
/// A drag writes only `world.origin` and `bounds`, which share a cache line.
struct Item {
  /// An inner item's is in no Model, and is good until the next update.
  const Record* record = nullptr;
  /// With any preview applied.
  Pose pose;
  /// Its own, else that of what is above it, else "default".
  std::string_view render_layer;

  /// Its own extent, without its children: a camera's is what it sees, a clip area's what it lets through, and a
  /// group's or an instance's is empty.
  alignas(64) Box local;
  /// From its own coordinates to the scene's.
  Transform world;
  /// The box around `local` in the scene. Empty where `local` is, or where the numbers overflow.
  Box bounds;
  /// Its tint times that of everything above it, with their opacity in the alpha.
  Color tint;
  /// False if it or anything above it is hidden.
  bool visible = true;
  /// True if it or anything above it is locked.
  bool locked = false;
  /// Whether it has a `shader`.
  bool shaded = false;
  /// Whether it or anything above it is fixed to the screen.
  bool anchored = false;
  /// Whether it has something of its own to show when visible. False for a group, a camera, an empty text, a shape
  /// with no colour, and whatever is scaled or faded to nothing.
  bool draws = false;
  /// The nearest clip area above it, if any.
  const Item* clip = nullptr;
  Look look;
  /// For an inner item, which is one that an instance shows: the outermost instance. Null for a stored record.
  const Item* instance = nullptr;
  /// Its place in `Stage::items`, and the place after the last item under it.
  std::size_t index = 0;
  std::size_t end = 0;
  /// Null for the root.
  const Item* parent = nullptr;
  /// How far parallax or an anchor has moved it in the scene. `world` and `bounds` include this, and `Record::world`
  /// does not.
  Vec2 shift;
  /// Null unless it names a shader that compiles.
  std::shared_ptr<const Effect> shader;

  /// What a click on it selects, and what a report names.
  const Item& stored() const { return instance != nullptr ? *instance : *this; }
};

}  // namespace troupe
