#include "core/formats/ldtk/cells.hpp"

namespace troupe::ldtk {
namespace {

constexpr std::size_t most_layers = 16;
/// Of a tile that covers more cells than this each way, only these count when its place in the order is found.
constexpr int widest_overlap = 8;

struct Placed {
  Cell cell;
  Tile tile;
};

Result<Placed> read_tile(const Json& written, double grid, Atlas& atlas, TileAssets& assets) {
  const auto at = point_at(written, "px");
  if (!at) return fail(R"(needs a position in "px")");
  const Cell cell{static_cast<int>(std::lround(at->x / grid)), static_cast<int>(std::lround(at->y / grid))};
  if (!Grid::in_reach(cell)) return fail("lies past the limit of {} cells from the level's corner", Grid::reach);
  auto source = point_at(written, "src");
  if (!source)
    source = atlas.tile_numbered(number_at(written, "t", -1)).transform([&](TileId id) { return atlas.corner_of(id); });
  const auto id = source ? assets.tile_at(atlas, *source) : std::nullopt;
  if (!id) return fail(R"(needs a place in its tileset in "src")");
  const auto flips = static_cast<unsigned>(number_in(written, "f", {0, 255}, 0));
  return Placed{cell,
                {.source = atlas.tileset,
                 .id = id,
                 .flip_x = (flips & 1) != 0,
                 .flip_y = (flips & 2) != 0,
                 .alpha = static_cast<std::uint8_t>(std::lround(255 * number_in(written, "a", shares, 1))),
                 .offset = *at - Vec2{cell.x * grid, cell.y * grid}}};
}

/// Deals tiles out to layers so that each is drawn after all that it overlaps and that came before it.
class Stacker {
 public:
  Stacker(double grid, double side) : grid_(grid), side_(side) {}

  Result<> add(const Placed& placed) {
    const CellBox covered = cells_under(placed);
    std::size_t layer = 0;
    for_each(covered, [&](Cell cell) {
      if (const auto top = tops_.find(cell); top != tops_.end())
        layer = std::max(layer, top->second.first + (top->second.second > placed.cell ? 1 : 0));
    });
    out_of_order_ = out_of_order_ || layer >= most_layers;
    layer = std::min(layer, most_layers - 1);
    while (layer < most_layers && stacks_[layer][placed.cell].size() == most_stacked_tiles) ++layer;
    if (layer == most_layers) return fail("is in a cell that holds too many tiles");
    stacks_[layer][placed.cell].push_back(placed.tile);
    const std::pair own(layer, placed.cell);
    for_each(covered, [&](Cell cell) {
      auto& top = tops_.try_emplace(cell, own).first->second;
      top = std::max(top, own);
    });
    return {};
  }

  Result<PlacedTiles> finish(std::size_t count) const {
    PlacedTiles result{.count = count, .out_of_order = out_of_order_};
    for (const auto& stacks : stacks_) {
      if (stacks.empty() && !result.layers.empty()) break;
      Grid& cells = result.layers.emplace_back();
      for (const auto& [cell, stack] : stacks) {
        cells.set(cell, tiles_text(stack));
        if (cells.chunks().size() > Grid::most_chunks) return fail("its tiles lie too far apart for one layer");
      }
    }
    return result;
  }

 private:
  CellBox cells_under(const Placed& placed) const {
    const auto first = [&](double offset) { return offset < 0 ? -1 : 0; };
    const auto last = [&](double offset) {
      return std::min(static_cast<int>(std::ceil((offset + side_) / grid_)), widest_overlap) - 1;
    };
    const Vec2 offset = placed.tile.offset;
    return {placed.cell + Cell{first(offset.x), first(offset.y)}, placed.cell + Cell{last(offset.x), last(offset.y)}};
  }

  template <class Visit>
  static void for_each(const CellBox& box, const Visit& visit) {
    for (int y = box.min.y; y <= box.max.y; ++y) {
      for (int x = box.min.x; x <= box.max.x; ++x) visit(Cell{x, y});
    }
  }

  double grid_;
  double side_;
  std::array<std::unordered_map<Cell, TileStack>, most_layers> stacks_;
  /// For each cell, the layer and the cell of the tile over it that is drawn last.
  std::unordered_map<Cell, std::pair<std::size_t, Cell>> tops_;
  bool out_of_order_ = false;
};

}  // namespace

Result<PlacedTiles> read_tiles(const Json& layer, double grid, Atlas& atlas, TileAssets& assets) {
  Stacker stacker(grid, atlas.side);
  std::size_t count = 0;
  for (const std::string_view list : {"autoLayerTiles", "gridTiles"}) {
    for (const Json& written : array_at(layer, list)) {
      ++count;
      const auto added =
          read_tile(written, grid, atlas, assets).and_then([&](const Placed& placed) { return stacker.add(placed); });
      if (!added) return fail("tile {} {}", count, added.error().message);
    }
  }
  return stacker.finish(count);
}

Result<Grid> read_values(const Json& layer, const ValueTiles& tiles, std::set<double>& unknown) {
  const Vec2 size = pair_in(layer, "__cWid", "__cHei", {0, Grid::reach}, 0);
  const auto columns = static_cast<std::int64_t>(size.x);
  const auto total = columns * static_cast<std::int64_t>(size.y);
  Grid cells;
  std::map<double, Grid::Ink> inks;
  const auto paint = [&](std::int64_t index, double value) -> Result<> {
    const auto tile = tiles.by_value.find(value);
    if (tile == tiles.by_value.end()) {
      if (value != 0) unknown.insert(value);
      return {};
    }
    Grid::Ink& ink = inks[value];
    if (ink == 0) ink = cells.ink(tiles_text(Tile{tiles.tileset, tile->second}));
    cells.set({static_cast<int>(index % columns), static_cast<int>(index / columns)}, ink);
    if (cells.chunks().size() > Grid::most_chunks) return fail("its values lie too far apart for one layer");
    return {};
  };

  const JsonArray& values = array_at(layer, "intGridCsv");
  if (!values.empty() && std::ssize(values) != total)
    return fail(R"("intGridCsv" has {} values, but the layer is {} x {} cells)", values.size(), size.x, size.y);
  for (std::int64_t index = 0; index < std::ssize(values); ++index) {
    const auto value = as_number(&values[static_cast<std::size_t>(index)]);
    if (!value) return fail(R"(value {} of "intGridCsv" is no number)", index + 1);
    TROUPE_TRY(paint(index, *value));
  }
  if (!values.empty()) return cells;
  // Before 0.8 only the filled cells are listed, and their values count from 0.
  for (const Json& entry : array_at(layer, "intGrid")) {
    const Uid index = uid_at(entry, "coordId");
    if (index < 0 || index >= total) return fail(R"(a cell of "intGrid" lies outside the layer)");
    TROUPE_TRY(paint(index, number_at(entry, "v") + 1));
  }
  return cells;
}

}  // namespace troupe::ldtk
