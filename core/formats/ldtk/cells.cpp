#include "core/formats/ldtk/cells.hpp"

namespace troupe::ldtk {
namespace {

constexpr int most_layers = 16;
/// Of a tile that covers more cells than this each way, only these count when its place in the order is found.
constexpr int widest_overlap = 8;

/// A Tile of the layer's tileset, small enough to keep one for each of millions.
struct Look {
  TileId id;
  std::uint8_t flips = 0;
  std::uint8_t alpha = 255;
  /// In pixels, which LDtk keeps whole.
  Cell offset;
  friend auto operator<=>(const Look&, const Look&) = default;
};

struct Placed {
  Cell cell;
  Look look;
  int layer = 0;
};

Cell rounded(Vec2 point) { return {static_cast<int>(std::lround(point.x)), static_cast<int>(std::lround(point.y))}; }

Result<Placed> read_tile(const Json& written, double grid, Atlas& atlas, TileAssets& assets) {
  const auto at = point_at(written, "px");
  if (!at) return fail(R"(needs a position in "px")");
  const Cell cell = rounded(*at / grid);
  if (!Grid::in_reach(cell)) return fail("lies past the limit of {} cells from the level's corner", Grid::reach);
  auto source = point_at(written, "src");
  if (!source)
    source = atlas.tile_numbered(number_at(written, "t", -1)).transform([&](TileId id) { return atlas.corner_of(id); });
  const auto id = source ? assets.tile_at(atlas, *source) : std::nullopt;
  if (!id) return fail(R"(needs a place in its tileset in "src")");
  return Placed{cell,
                {*id, static_cast<std::uint8_t>(number_in(written, "f", {0, 255}, 0)),
                 static_cast<std::uint8_t>(std::lround(255 * number_in(written, "a", shares, 1))),
                 rounded(*at - Vec2{cell.x * grid, cell.y * grid})}};
}

CellBox cells_under(const Placed& placed, double grid, double side) {
  const auto first = [&](int offset) { return offset < 0 ? -1 : 0; };
  const auto last = [&](int offset) {
    return std::min(static_cast<int>(std::ceil((offset + side) / grid)), widest_overlap) - 1;
  };
  const Cell offset = placed.look.offset;
  return {placed.cell + Cell{first(offset.x), first(offset.y)}, placed.cell + Cell{last(offset.x), last(offset.y)}};
}

/// Deals tiles out to layers so that each is drawn after all that it overlaps and that came before it. False if that
/// takes more layers than there may be.
bool deal_out(std::vector<Placed>& tiles, double grid, double side) {
  const auto overhangs = [&](const Placed& placed) { return side > grid || placed.look.offset != Cell{}; };
  if (std::ranges::none_of(tiles, overhangs)) return true;
  // For each cell, the layer and the cell of the tile over it that is drawn last.
  std::unordered_map<Cell, std::pair<int, Cell>> tops;
  std::vector<std::pair<int, Cell>*> covered;
  bool in_order = true;
  for (Placed& placed : tiles) {
    const CellBox box = cells_under(placed, grid, side);
    covered.clear();
    for (int y = box.min.y; y <= box.max.y; ++y) {
      for (int x = box.min.x; x <= box.max.x; ++x)
        covered.push_back(&tops.try_emplace({x, y}, 0, placed.cell).first->second);
    }
    for (const auto* top : covered)
      placed.layer = std::max(placed.layer, top->first + (top->second > placed.cell ? 1 : 0));
    in_order = in_order && placed.layer < most_layers;
    placed.layer = std::min(placed.layer, most_layers - 1);
    for (auto* top : covered) *top = std::max(*top, std::pair(placed.layer, placed.cell));
  }
  return in_order;
}

std::string text_of(const std::vector<Look>& looks, const RecordId& tileset) {
  TileStack stack;
  for (const Look& look : looks) {
    stack.push_back({.source = tileset,
                     .id = look.id,
                     .flip_x = (look.flips & 1) != 0,
                     .flip_y = (look.flips & 2) != 0,
                     .alpha = look.alpha,
                     .offset = {static_cast<double>(look.offset.x), static_cast<double>(look.offset.y)}});
  }
  return tiles_text(stack);
}

Result<std::vector<Grid>> stack_up(std::vector<Placed>& tiles, const RecordId& tileset) {
  const auto place_of = [](const Placed& placed) { return std::pair(placed.layer, placed.cell); };
  if (!std::ranges::is_sorted(tiles, {}, place_of)) std::ranges::stable_sort(tiles, {}, place_of);
  std::vector<Grid> layers(tiles.empty() ? 1 : static_cast<std::size_t>(tiles.back().layer) + 1);
  std::vector<std::map<std::vector<Look>, Grid::Ink>> inks(layers.size());
  std::vector<Look> looks;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Placed& placed = tiles[i];
    looks.push_back(placed.look);
    if (i + 1 < tiles.size() && place_of(tiles[i + 1]) == place_of(placed)) continue;
    if (looks.size() > most_stacked_tiles)
      return fail("cell {},{} passes the limit of {} tiles", placed.cell.x, placed.cell.y, most_stacked_tiles);
    const auto layer = static_cast<std::size_t>(placed.layer);
    Grid::Ink& ink = inks[layer][looks];
    if (ink == 0) ink = layers[layer].ink(text_of(looks, tileset));
    layers[layer].set(placed.cell, ink);
    if (layers[layer].chunks().size() > Grid::most_chunks) return fail("its tiles lie too far apart for one layer");
    looks.clear();
  }
  return layers;
}

}  // namespace

Result<PlacedTiles> read_tiles(const Json& layer, double grid, Atlas& atlas, TileAssets& assets) {
  std::vector<Placed> tiles;
  for (const std::string_view list : {"autoLayerTiles", "gridTiles"}) {
    for (const Json& written : array_at(layer, list)) {
      const auto placed = read_tile(written, grid, atlas, assets);
      if (!placed) return fail("tile {} {}", tiles.size() + 1, placed.error().message);
      tiles.push_back(*placed);
    }
  }
  const bool in_order = deal_out(tiles, grid, atlas.side);
  auto layers = stack_up(tiles, atlas.tileset);
  TROUPE_TRY(layers);
  return PlacedTiles{std::move(*layers), tiles.size(), !in_order};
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
