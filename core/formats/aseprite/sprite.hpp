// What an .aseprite file holds, layer by layer. Nothing here draws, or knows of records.
#pragma once

#include <array>
#include <map>
#include <set>

#include "core/art/pixels/blend.hpp"
#include "core/base/bytes.hpp"
#include "core/base/geometry.hpp"
#include "core/base/image.hpp"
#include "core/base/result.hpp"

namespace troupe::aseprite {

using art::Blend;

/// Numbered by the bytes that a pixel takes.
enum class ColorMode : std::uint8_t { indexed = 1, grey = 2, rgba = 4 };

using Palette = std::array<Color, 256>;

/// Pixels or tile numbers in rows from the top, still as the file has them.
struct Raster {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t entry_bytes = 0;
  ByteView stored;
  bool compressed = true;

  std::size_t bytes() const { return width * height * entry_bytes; }
  /// Exactly `bytes()` of them. An error is a clause, as that of `decompress` is.
  Result<Bytes> unpack() const;
};

struct Layer {
  enum class Type : std::uint8_t { image, group, tilemap };

  std::string name;
  Type type = Type::image;
  /// The group that it is in, which comes before it.
  std::optional<std::size_t> parent;
  bool visible = true;
  /// Has no clear pixels, even where it is indexed.
  bool background = false;
  /// Only there to be traced.
  bool reference = false;
  Blend blend = Blend::normal;
  std::uint8_t opacity = 255;
  std::uint32_t tileset = 0;
};

/// Which bits of a tilemap's entry say what.
struct TileBits {
  std::uint32_t number = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t flip_diagonal = 0;
};

struct Cel {
  int x = 0;
  int y = 0;
  std::uint8_t opacity = 255;
  /// How many layers later it is drawn.
  int z_index = 0;
  /// The earlier frame whose cel on this layer has the same content.
  std::optional<std::size_t> link;
  Raster content;
  /// Set where `content` is tiles.
  std::optional<TileBits> tile_bits;
};

struct Frame {
  int duration_ms = 100;
  /// By layer.
  std::map<std::size_t, Cel> cels;
  std::shared_ptr<const Palette> palette;
};

/// The tiles of tilemap layers, one below the other.
struct TileStrip {
  int tile_width = 0;
  int tile_height = 0;
  Raster pixels;
};

struct Tag {
  std::string name;
  std::size_t from = 0;
  std::size_t to = 0;
  /// As an animation's `direction` has it.
  std::string direction;
  /// 0 is without end.
  int repeat = 0;
  /// The text of its user data.
  std::string data;
};

struct Slice {
  /// Holds from its frame up to the next key.
  struct Key {
    std::size_t frame = 0;
    /// On the canvas. Empty while the slice is hidden.
    Box bounds;
    /// These two count from the top left of `bounds`.
    std::optional<Box> center;
    std::optional<Vec2> pivot;
  };
  std::string name;
  std::vector<Key> keys;
  std::string data;
};

/// Points into the bytes that it was read from.
struct Sprite {
  int width = 0;
  int height = 0;
  ColorMode mode = ColorMode::rgba;
  std::uint8_t clear_index = 0;
  /// How many of a palette's entries the file gives.
  std::size_t palette_size = 0;
  /// Each group is drawn by itself, then blended as a layer is. Otherwise a group only shows or hides.
  bool composes_groups = false;
  /// From the bottom up.
  std::vector<Layer> layers;
  /// At least one.
  std::vector<Frame> frames;
  /// By id. One that lives in another file is not among them.
  std::map<std::uint32_t, TileStrip> tilesets;
  std::vector<Tag> tags;
  std::vector<Slice> slices;
  std::string data;
  /// What the file holds besides, each as a noun: "the colour profile".
  std::set<std::string> unread;
};

/// Decompresses nothing, so it takes time and memory in step with the file. An error gives the place, and reads well
/// after the file's name and a colon.
Result<Sprite> read_sprite(ByteView bytes);

}  // namespace troupe::aseprite
