// The one grid of a Tiled map, and a scene's tile layers on it.
#pragma once

#include "core/formats/tiled/exporting.hpp"

namespace troupe::tiled {

/// A map's tilesets, in order.
class MapTilesets {
 public:
  /// Starts with those that the map had, at the ids that they had if there is still room.
  MapTilesets(Exporting& exporting, const Json& notes);

  std::uint32_t first_id(const NumberedTileset& tileset);
  /// Settles the "gid" of each object in `layers`, and gives the list for the map.
  JsonArray finish(JsonArray& layers, std::string_view version);

 private:
  struct Entry {
    const NumberedTileset* tileset;
    std::uint32_t first;
    bool embedded;
  };
  void add(const NumberedTileset& tileset, std::uint32_t first, bool embedded);

  Exporting& exporting_;
  std::vector<Entry> entries_;
  std::map<const NumberedTileset*, std::uint32_t> first_ids_;
  std::uint32_t next_ = 1;
};

class MapGrid {
 public:
  /// `layers` are the scene's tile layers, and `tilemap` its first tilemap, if it has one.
  MapGrid(Exporting& exporting, const Record& scene, std::span<const Record* const> layers, const Record* tilemap);

  bool isometric() const { return layout_.orientation == Orientation::isometric; }
  /// From pixels to the coordinates of objects.
  Transform projection() const;
  /// From "orientation" to "staggerindex".
  void describe(JsonObject& map) const;

  /// One of Tiled's layers holds one tile in a cell, and has one opacity and one offset for them all.
  struct Sheet {
    /// In the scene.
    Vec2 offset;
    double opacity = 1;
    /// Its size and its cells.
    JsonObject keys;
  };
  /// From the bottom up. Empty if the layer does not fit the grid.
  std::vector<Sheet> sheets(const Record& layer, MapTilesets& tilesets) const;
  /// For one that does not: each tile in drawing order, with the way from its pixels to the layer.
  void for_each_tile(const Record& layer,
                     const std::function<void(const NumberedTileset&, const Tile&, const Transform&)>& visit) const;

 private:
  /// How many of the map's cells one of the layer's covers; nothing if it does not fit.
  std::optional<Cell> step_of(const Record& layer) const;
  void choose_size(const Record& scene, std::span<const Record* const> layers);
  /// Those that can be written, with a warning for any other.
  TileStack tiles_of(std::string_view value, const Record& layer) const;
  /// The global id in each of the map's cells that has one.
  using Gids = std::vector<std::pair<Cell, std::uint32_t>>;
  /// A tile as a sheet holds it.
  struct Piece {
    Tile tile;
    const Tileset* tileset;
    std::uint32_t gid;
  };
  /// For each of a grid's values.
  using Stacks = std::vector<std::vector<Piece>>;
  struct Pile {
    std::uint8_t alpha = 255;
    Vec2 offset;
    Gids gids;
  };
  // Each gives none if it would take too many.
  std::vector<Pile> piles_by_height(const Record& layer, const Stacks& stacks, Cell step) const;
  std::vector<Pile> piles_by_overlap(const Record& layer, const Stacks& stacks, Cell step) const;
  std::vector<Cell> in_drawing_order(const Record& layer) const;
  JsonObject encoded(const Gids& gids, const Json& notes) const;

  Exporting& exporting_;
  Layout layout_;
  /// With terrains resolved.
  std::map<const Record*, std::shared_ptr<const Grid>> cells_;
  Cell size_{1, 1};
  bool infinite_ = false;
};

}  // namespace troupe::tiled
