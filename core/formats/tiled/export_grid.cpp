#include "core/formats/tiled/export_grid.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/cells.hpp"
#include "core/scene/stage.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe::tiled {
namespace {

constexpr std::size_t most_sheets = 256;
constexpr std::int64_t most_covered_cells = 64;
/// Room for the tiles of a tileset whose file was never read.
constexpr std::uint32_t unknown_count = 100'000;
/// A map that is larger and mostly empty is better written in chunks.
constexpr double small_map_cells = 1 << 20;
constexpr double largest_map_cells = Grid::most_chunks * Grid::chunk_side * Grid::chunk_side;

/// A tile stands on the bottom left of its cell, so that is where a larger cell's goes.
Cell on_grid(Cell cell, Cell step) { return {cell.x * step.x, cell.y * step.y + step.y - 1}; }

std::optional<Cell> ratio(const Layout& larger, const Layout& smaller) {
  const Vec2 times{larger.cell_size.x / smaller.cell_size.x, larger.cell_size.y / smaller.cell_size.y};
  if (times != Vec2{std::round(times.x), std::round(times.y)} || std::max(times.x, times.y) > 32) return std::nullopt;
  const bool orthogonal = larger.orientation == Orientation::orthogonal;
  const bool alike = larger.orientation == Orientation::isometric ||
                     (larger.stagger_x == smaller.stagger_x && larger.stagger_even == smaller.stagger_even &&
                      larger.hex_side == smaller.hex_side);
  if (larger.orientation != smaller.orientation || (!orthogonal && (times != Vec2{1, 1} || !alike)))
    return std::nullopt;
  return Cell{static_cast<int>(times.x), static_cast<int>(times.y)};
}

void for_each_object(JsonArray& layers, const std::function<void(JsonObject&)>& visit) {
  for (Json& layer : layers) {
    if (Json* inner = layer.get_object().if_contains("layers")) for_each_object(inner->get_array(), visit);
    if (Json* objects = layer.get_object().if_contains("objects")) {
      for (Json& object : objects->get_array()) visit(object.get_object());
    }
  }
}

}  // namespace

MapTilesets::MapTilesets(Exporting& exporting, const Json& notes) : exporting_(exporting) {
  for (const Json& entry : array_at(notes, "tilesets")) {
    const NumberedTileset* tileset = numbered_tileset(exporting, RecordId(text_at(entry, "tileset")));
    if (tileset == nullptr || first_ids_.contains(tileset)) continue;
    const std::uint32_t free =
        !entries_.empty() && entries_.back().tileset->missing ? entries_.back().first + 1 : next_;
    add(*tileset, std::max(free, std::min(whole(number_at(entry, "firstgid")), ~gid_flags / 2)),
        flag_at(entry, "embedded"));
  }
}

void MapTilesets::add(const NumberedTileset& tileset, std::uint32_t first, bool embedded) {
  entries_.push_back({&tileset, first, embedded});
  first_ids_[&tileset] = first;
  next_ = first + (tileset.missing ? unknown_count : std::max(1U, tileset.count));
  if (next_ > ~gid_flags) exporting_.files.warn("A map has more tiles in its tilesets than Tiled can number.");
}

std::uint32_t MapTilesets::first_id(const NumberedTileset& tileset) {
  if (!first_ids_.contains(&tileset)) add(tileset, next_, false);
  return first_ids_.at(&tileset);
}

JsonArray MapTilesets::finish(JsonArray& layers, std::string_view version) {
  // The sprites' tileset comes last, since later scenes may add to it.
  bool has_sprites = false;
  for (const bool sprites : {false, true}) {
    for_each_object(layers, [&](JsonObject& object) {
      const Json* key = object.if_contains(ObjectWriter::tileset_key);
      if (key == nullptr || (*key == "") != sprites) return;
      const std::uint32_t first =
          sprites ? next_ : first_id(*numbered_tileset(exporting_, RecordId(key->get_string())));
      object["gid"] = object.at("gid").to_number<std::uint32_t>() + first;
      object.stable_erase(ObjectWriter::tileset_key);
      has_sprites = sprites;
    });
  }
  JsonArray listed;
  for (const auto& [tileset, first, embedded] : entries_) {
    JsonObject entry{{"firstgid", first}};
    (embedded ? exporting_.embedded : exporting_.external).insert(tileset->record->id);
    if (embedded) {
      add_keys(entry, tileset_content(exporting_, *tileset, version));
    } else {
      entry["source"] = exporting_.files.path_of(*tileset->record);
    }
    listed.push_back(std::move(entry));
  }
  if (has_sprites) listed.push_back(JsonObject{{"firstgid", next_}, {"source", sprite_tiles_path(exporting_)}});
  return listed;
}

MapGrid::MapGrid(Exporting& exporting, const Record& scene, std::span<const Record* const> layers,
                 const Record* tilemap)
    : exporting_(exporting) {
  const Json& notes = notes_of(scene.values);
  const Record noted{.values = object_at(notes, "grid"), .kind = find_kind("tilemap")};
  layout_ = Layout::of(layers.empty() ? (tilemap != nullptr ? *tilemap : noted) : *layers.front());
  for (const Record* layer : layers) {
    const Layout own = Layout::of(*layer);
    if (!scene.values.contains(notes_key) && ratio(layout_, own) > Cell{1, 1}) layout_ = own;
    TileReader reader(exporting.model, exporting.tilesets, own, *layer->grid);
    cells_[layer] = reader.has_terrains() ? std::make_shared<const Grid>(reader.resolved()) : layer->grid;
  }
  layout_.cell_size = {std::round(layout_.cell_size.x), std::round(layout_.cell_size.y)};
  choose_size(scene, layers);
  layout_.offset = isometric() ? Vec2{(size_.y - 1) * layout_.cell_size.x / 2, 0} : Vec2{};
}

void MapGrid::choose_size(const Record& scene, std::span<const Record* const> layers) {
  const Json& notes = notes_of(scene.values);
  const auto side = [](double cells) { return static_cast<int>(std::clamp<double>(cells, 1, Grid::reach)); };
  size_ = {side(number_at(notes, "width")), side(number_at(notes, "height"))};
  infinite_ = flag_at(notes, "infinite");
  if (infinite_) return;
  const double stated = static_cast<double>(size_.x) * size_.y;
  CellBox used{{0, 0}, size_ - Cell{1, 1}};
  double filled = 0;
  for (const Record* layer : layers) {
    const CellBox bounds = cells_.at(layer)->bounds();
    const auto step = step_of(*layer);
    if (bounds.empty() || !step) continue;
    used.add(on_grid(bounds.min, *step));
    used.add(on_grid(bounds.max, *step) + Cell{step->x - 1, 0});
    filled += static_cast<double>(cells_.at(layer)->filled());
  }
  if (!scene.values.contains(notes_key) && layout_.orientation == Orientation::orthogonal) {
    const auto around_objects = [&] {
      Stage stage;
      stage.update(exporting_.model, scene.id);
      return stage.bounds().max;
    };
    // The size of an LDtk level, or else enough to show the objects too, unless they lie far out.
    const auto level = as_vec2(scene.values.if_contains("property/level size"));
    const Vec2 corner = level ? *level : around_objects();
    const Vec2 cells{std::ceil(corner.x / layout_.cell_size.x), std::ceil(corner.y / layout_.cell_size.y)};
    if (cells.x <= 1000 && cells.y <= 1000) used.add({side(cells.x) - 1, side(cells.y) - 1});
  }
  const double cells = static_cast<double>(used.width()) * static_cast<double>(used.height());
  infinite_ =
      used.min != Cell{} || cells > std::min(largest_map_cells / std::max(1.0, static_cast<double>(layers.size()) / 4),
                                             std::max({small_map_cells, stated, 8 * filled}));
  if (!infinite_ || !scene.values.contains(notes_key)) size_ = used.max + Cell{1, 1};
  if (infinite_ && scene.values.contains(notes_key) && !layers.empty())
    exporting_.files.warn(
        fmt::format("{} became an infinite map, since it has tiles outside its bounds.", in_quotes(scene.title())));
}

Transform MapGrid::projection() const {
  return isometric() ? isometric_projection(layout_.cell_size, size_.y).inverse().value_or(Transform()) : Transform();
}

void MapGrid::describe(JsonObject& map) const {
  map["orientation"] = props::orientations[static_cast<std::size_t>(layout_.orientation)];
  map["renderorder"] = props::render_orders[static_cast<std::size_t>(layout_.order)];
  map["width"] = size_.x;
  map["height"] = size_.y;
  map["tilewidth"] = layout_.cell_size.x;
  map["tileheight"] = layout_.cell_size.y;
  map["infinite"] = infinite_;
  if (layout_.orientation == Orientation::hexagonal) map["hexsidelength"] = std::round(layout_.hex_side);
  if (layout_.orientation < Orientation::staggered) return;
  map["staggeraxis"] = layout_.stagger_x ? "x" : "y";
  map["staggerindex"] = layout_.stagger_even ? "even" : "odd";
}

std::optional<Cell> MapGrid::step_of(const Record& layer) const {
  const Transform world = layer.world();
  if (tidy(world.x) != Vec2{1, 0} || tidy(world.y) != Vec2{0, 1}) return std::nullopt;
  return ratio(Layout::of(layer), layout_);
}

TileStack MapGrid::tiles_of(std::string_view value, const Record& layer) const {
  TileStack stack = parse_tiles(value).value_or(TileStack());
  const auto lost = std::erase_if(stack, [&](const Tile& tile) {
    const NumberedTileset* tileset = numbered_tileset(exporting_, tile.source);
    return tileset == nullptr || !tile.id || !tileset->id_of(*tile.id);
  });
  if (lost > 0)
    exporting_.files.warn(
        fmt::format("Tiles of the layer {} that no tileset has were left out.", in_quotes(layer.title())));
  return stack;
}

std::vector<Cell> MapGrid::in_drawing_order(const Record& layer) const {
  std::vector<Cell> cells;
  cells_.at(&layer)->for_each([&](Cell cell, const Paint& paint) {
    if (paint.value != 0) cells.push_back(cell);
  });
  std::ranges::sort(cells, {}, [own = Layout::of(layer)](Cell cell) { return own.drawing_key(cell); });
  return cells;
}

std::vector<MapGrid::Pile> MapGrid::piles_by_height(const Record& layer, const Stacks& stacks, Cell step) const {
  std::map<std::tuple<std::size_t, int, double, double>, Pile> piles;
  cells_.at(&layer)->for_each([&](Cell cell, const Paint& paint) {
    for (std::size_t height = 0; height < stacks[paint.value].size() && piles.size() <= most_sheets; ++height) {
      const Piece& piece = stacks[paint.value][height];
      const Tile& tile = piece.tile;
      piles.try_emplace({height, -tile.alpha, tile.offset.x, tile.offset.y}, tile.alpha, tile.offset)
          .first->second.gids.emplace_back(on_grid(cell, step), piece.gid);
    }
  });
  std::vector<Pile> found(piles.empty() ? 1 : 0);
  if (piles.size() > most_sheets) return found;
  for (auto& entry : piles) found.push_back(std::move(entry.second));
  return found;
}

// A shifted tile lies over some of its neighbours and under others, so each goes no lower than what it covers.
std::vector<MapGrid::Pile> MapGrid::piles_by_overlap(const Record& layer, const Stacks& stacks, Cell step) const {
  struct Laid {
    Cell cell;
    Box box;
    std::size_t pile;
  };
  const Layout own = Layout::of(layer);
  const Grid& grid = *cells_.at(&layer);
  std::unordered_map<Cell, std::vector<Laid>> laid;
  std::vector<Pile> piles;
  for (const Cell cell : in_drawing_order(layer)) {
    for (const auto& [tile, tileset, gid] : stacks[grid.paint_at(cell).value]) {
      const Vec2 size = tileset->picture(tile.id.value_or(TileId())).size;
      const Box box = own.place(cell, tile, size, tileset->tile_offset, tileset->fit).around({{}, size}).grown(-0.01);
      const CellBox covered{own.cell_at(box.min), own.cell_at(box.max)};
      if (covered.width() * covered.height() > most_covered_cells) return {};
      std::vector<std::vector<Laid>*> lists{&laid[cell]};
      for (Cell at = covered.min; at.y <= covered.max.y;
           at = at.x < covered.max.x ? Cell{at.x + 1, at.y} : Cell{covered.min.x, at.y + 1})
        lists.push_back(&laid[at]);
      std::size_t pile = 0;
      for (const std::vector<Laid>* list : lists) {
        for (const Laid& below : *list) {
          if (below.cell == cell || below.box.overlaps(box))
            pile = std::max(pile, below.pile + (below.cell == cell ? 1 : 0));
        }
      }
      while (pile < piles.size() && (piles[pile].alpha != tile.alpha || piles[pile].offset != tile.offset)) ++pile;
      if (pile == most_sheets / 2) return {};
      if (pile == piles.size()) piles.push_back({tile.alpha, tile.offset});
      piles[pile].gids.emplace_back(on_grid(cell, step), gid);
      for (std::vector<Laid>* list : lists) list->push_back({cell, box, pile});
    }
  }
  return piles;
}

std::vector<MapGrid::Sheet> MapGrid::sheets(const Record& layer, MapTilesets& tilesets) const {
  const auto step = step_of(layer);
  if (!step) return {};
  const Grid& grid = *cells_.at(&layer);
  // In the order of their text, which is the same on every replica.
  std::map<std::string_view, std::size_t> in_use;
  for (const std::string_view value : grid.values_in_use()) in_use.emplace(value, 0);
  for (std::size_t number = 0; number < grid.values().size(); ++number) {
    if (const auto found = in_use.find(grid.values()[number]); found != in_use.end()) found->second = number;
  }
  Stacks stacks(grid.values().size());
  bool shifted = false;
  for (const auto& [value, number] : in_use) {
    for (const Tile& tile : tiles_of(value, layer)) {
      const NumberedTileset& tileset = *numbered_tileset(exporting_, tile.source);
      if (tileset.tiles->fit != TileFit::none && *step != Cell{1, 1}) return {};
      const std::uint32_t id = tilesets.first_id(tileset) + tileset.id_of(tile.id.value_or(TileId())).value_or(0);
      stacks[number].push_back({tile, tileset.tiles.get(), id | flags_of(tile)});
      shifted = shifted || tile.offset != Vec2{};
    }
  }
  std::vector<Pile> piles;
  if (shifted && layout_.orientation == Orientation::orthogonal) piles = piles_by_overlap(layer, stacks, *step);
  if (piles.empty()) piles = piles_by_height(layer, stacks, *step);
  const Vec2 offset = layer.world().origin + Layout::of(layer).offset - layout_.offset;
  std::vector<Sheet> found;
  found.reserve(piles.size());
  for (const Pile& pile : piles)
    found.push_back({offset + pile.offset, pile.alpha / 255.0, encoded(pile.gids, notes_of(layer.values))});
  return found;
}

JsonObject MapGrid::encoded(const Gids& gids, const Json& notes) const {
  std::string_view encoding = text_at(notes, "encoding");
  if (encoding != "base64" && encoding != "xml") encoding = "csv";
  std::string_view compression = text_at(notes, "compression");
  if (compression != "zlib" && compression != "gzip" && compression != "zstd") compression = "";
  JsonObject keys{{"width", size_.x}, {"height", size_.y}, {"encoding", encoding}};
  if (encoding == "base64") keys["compression"] = compression;

  const auto width = static_cast<std::size_t>(size_.x);
  std::vector<std::uint32_t> rows(infinite_ ? 0 : width * static_cast<std::size_t>(size_.y));
  std::map<Cell, decltype(Grid::Chunk::inks)> chunks;
  for (const auto& [cell, gid] : gids) {
    (infinite_ ? chunks[Grid::chunk_of(cell)][Grid::index_in_chunk(cell)]
               : rows[static_cast<std::size_t>(cell.y) * width + static_cast<std::size_t>(cell.x)]) = gid;
  }
  if (!infinite_) {
    keys["data"] = cells_text(rows, width, encoding, compression);
    return keys;
  }
  CellBox bounds;
  JsonArray listed;
  for (const auto& [chunk, cells] : chunks) {
    const Cell corner = Grid::cell_in(chunk, 0);
    bounds.add(corner);
    bounds.add(Grid::cell_in(chunk, cells.size() - 1));
    listed.push_back(JsonObject{{"x", corner.x},
                                {"y", corner.y},
                                {"width", Grid::chunk_side},
                                {"height", Grid::chunk_side},
                                {"data", cells_text(cells, Grid::chunk_side, encoding, compression)}});
  }
  if (!bounds.empty()) {
    keys["width"] = bounds.width();
    keys["height"] = bounds.height();
  }
  keys["startx"] = bounds.empty() ? 0 : bounds.min.x;
  keys["starty"] = bounds.empty() ? 0 : bounds.min.y;
  keys["chunks"] = std::move(listed);
  return keys;
}

void MapGrid::for_each_tile(
    const Record& layer,
    const std::function<void(const NumberedTileset&, const Tile&, const Transform&)>& visit) const {
  const Layout own = Layout::of(layer);
  const Grid& grid = *cells_.at(&layer);
  for (const Cell cell : in_drawing_order(layer)) {
    for (const Tile& tile : tiles_of(grid.at(cell), layer)) {
      const NumberedTileset& tileset = *numbered_tileset(exporting_, tile.source);
      const Tileset& tiles = *tileset.tiles;
      visit(tileset, tile,
            own.place(cell, tile, tiles.picture(tile.id.value_or(TileId())).size, tiles.tile_offset, tiles.fit));
    }
  }
}

}  // namespace troupe::tiled
