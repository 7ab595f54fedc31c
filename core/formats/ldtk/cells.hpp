// The tiles and the IntGrid values of one layer, as cells. Errors are clauses.
#pragma once

#include "core/document/grid.hpp"
#include "core/formats/ldtk/tilesets.hpp"

namespace troupe::ldtk {

struct PlacedTiles {
  /// From the bottom up; at least one. A tile layer is drawn cell by cell and LDtk's tile by tile, so a tile that hangs
  /// over a later cell, and belongs on top of it, needs a further layer.
  std::vector<Grid> layers;
  std::size_t count = 0;
  /// It would have taken too many layers.
  bool out_of_order = false;
};

Result<PlacedTiles> read_tiles(const Json& layer, double grid, Atlas& atlas, TileAssets& assets);

/// Values that the layer's definition lacks are left out, and added to `unknown`.
Result<Grid> read_values(const Json& layer, const ValueTiles& tiles, std::set<double>& unknown);

}  // namespace troupe::ldtk
