// A tileset read into pictures, shapes, animations and terrains.
#pragma once

#include <map>
#include <memory>

#include "core/document/model.hpp"
#include "core/tiles/layout.hpp"

namespace troupe {

struct TilePicture {
  /// The image's hash. Empty where the tile or its texture is missing.
  std::string file;
  /// In the image's pixels.
  Box area;
  /// The whole tile's, which is more than that of `area` for a trimmed frame.
  Vec2 size;
  /// Where `area` lies in the tile.
  Vec2 inset;
  bool smooth = false;
  /// In place of a file: the pixel art, its frame or the vector art, with its `stamp_of`.
  RecordId drawn;
  std::uint64_t stamp = 0;

  friend bool operator==(const TilePicture&, const TilePicture&) = default;
};

/// In the order of the choices of `oneWay`.
enum class Side { none, top, right, bottom, left };

/// A collision shape as corners, with curves cut into short sides.
struct TileShape {
  /// Clockwise where `closed`. A point has one.
  std::vector<Vec2> points;
  bool closed = true;

  /// From one entry of `collision`, in pixels from the tile's top left.
  static TileShape read(const Json& shape);
  friend bool operator==(const TileShape&, const TileShape&) = default;
};

struct TileFrame {
  TileId tile;
  double ms = 0;
  friend bool operator==(const TileFrame&, const TileFrame&) = default;
};

/// What a tileset says about one tile.
struct TileData {
  /// Where it has a texture of its own.
  std::optional<TilePicture> picture;
  std::vector<TileFrame> animation;
  bool solid = false;
  std::vector<TileShape> shapes;
  Side one_way = Side::none;
  std::string surface;
  std::string class_name;
  double probability = 1;
  /// Its `property/NAME` keys, by NAME.
  JsonObject properties;

  friend bool operator==(const TileData&, const TileData&) = default;
};

/// In the order of the choices of `match`.
enum class Match { blob, edges, corners, mixed };

/// The terrain at each side and corner, clockwise from the top: 0 for none, else one more than its place in its set.
using TerrainRing = std::array<std::uint8_t, 8>;

struct TerrainSet {
  /// Further terrains of a set are left out.
  static constexpr std::size_t most_terrains = 254;
  struct Terrain {
    RecordId id;
    double probability = 1;
    friend bool operator==(const Terrain&, const Terrain&) = default;
  };

  RecordId id;
  Match match = Match::blob;
  std::vector<Terrain> terrains;
  std::map<TileId, TerrainRing> rings;

  friend bool operator==(const TerrainSet&, const TerrainSet&) = default;
};

/// A copy, which holds no pointer into the Model.
struct Tileset {
  RecordId id;
  Vec2 tile_size{16, 16};
  double margin = 0;
  double spacing = 0;
  Vec2 tile_offset;
  TileFit fit = TileFit::none;
  /// The whole image that is cut up; nothing for a collection, in which each tile has its own.
  std::optional<TilePicture> sheet;
  /// How many tiles the sheet holds; for a collection, how far its tiles reach.
  int columns = 0;
  int rows = 0;
  /// Only the tiles that have keys.
  std::map<TileId, TileData> described;
  std::vector<TerrainSet> terrain_sets;

  /// Reads every key, so keep the result. `over` is laid over the record's keys.
  static Tileset read(const Model& model, const Record& record, const JsonObject* over = nullptr);
  friend bool operator==(const Tileset&, const Tileset&) = default;

  /// True of any tile while the size of the sheet is unknown.
  bool has(TileId tile) const;
  /// In reading order.
  std::vector<TileId> tiles() const;
  const TileData& data(TileId tile) const;
  /// With no file, and `tile_size`, for a tile that it does not have.
  TilePicture picture(TileId tile) const;
  /// The tile that `tile` shows at a time; itself unless it is animated.
  TileId shown_at(TileId tile, double ms) const;
};

/// The frame of an endless animation at a time, as an index. `frames` is not empty.
std::size_t frame_index_at(std::span<const TileFrame> frames, double ms);

/// Reads each tileset once, when it is first asked for.
class Tilesets {
 public:
  /// Null unless `id` is a live tileset, or a live terrain of one.
  std::shared_ptr<const Tileset> find(const Model& model, const RecordId& id);
  /// Call after the Model changed. Returns whether `find` would now answer differently for an id that it was asked
  /// about; it gives the same pointer for those that stayed the same. Cheap unless an asset or the tree changed.
  bool refresh(const Model& model);
  /// Grows whenever `refresh` returns true.
  std::uint64_t revision() const { return revision_; }

 private:
  std::unordered_map<RecordId, std::shared_ptr<const Tileset>> found_;
  std::uint64_t model_revision_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace troupe
