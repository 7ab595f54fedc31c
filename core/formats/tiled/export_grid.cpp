#include "core/formats/tiled/export_grid.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/cells.hpp"
#include "core/scene/stage.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe::tiled {
namespace {

constexpr std::size_t most_sheets = 256;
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
    Stage stage;
    stage.update(exporting_.model, scene.id);
    // Enough to show the objects too, unless they lie far out.
    const Vec2 corner = stage.bounds().max;
    const Vec2 cells{std::ceil(corner.x / layout_.cell_size.x), std::ceil(corner.y / layout_.cell_size.y)};
    if (cells.x <= 1000 && cells.y <= 1000) used.add({side(cells.x) - 1, side(cells.y) - 1});
  }
  const double cells = static_cast<double>(used.width()) * static_cast<double>(used.height());
  infinite_ =
      used.min != Cell{} || cells > std::min(largest_map_cells / std::max(1.0, static_cast<double>(layers.size()) / 4), std::max({small_map_cells, stated, 8 * filled}));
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

std::vector<MapGrid::Sheet> MapGrid::sheets(const Record& layer, MapTilesets& tilesets) const {
  const auto step = step_of(layer);
  if (!step) return {};
  const Grid& grid = *cells_.at(&layer);
  const std::vector<std::string_view> in_use = grid.values_in_use();
  std::map<std::string_view, std::size_t> numbers;
  for (std::size_t number = 0; number < grid.values().size(); ++number) numbers.emplace(grid.values()[number], number);
  // By height in the stack, faintness and offset: the global id for each of the grid's values.
  std::map<std::tuple<std::size_t, int, double, double>, std::vector<std::uint32_t>> gids;
  for (const std::string_view value : std::set(in_use.begin(), in_use.end())) {
    const TileStack stack = tiles_of(value, layer);
    for (std::size_t height = 0; height < stack.size(); ++height) {
      const Tile& tile = stack[height];
      const NumberedTileset& tileset = *numbered_tileset(exporting_, tile.source);
      if (tileset.tiles->fit != TileFit::none && *step != Cell{1, 1}) return {};
      std::vector<std::uint32_t>& sheet = gids[{height, 255 - tile.alpha, tile.offset.x, tile.offset.y}];
      if (gids.size() > most_sheets) return {};
      sheet.resize(grid.values().size());
      sheet[numbers.at(value)] =
          (tilesets.first_id(tileset) + tileset.id_of(tile.id.value_or(TileId())).value_or(0)) | flags_of(tile);
    }
  }
  if (gids.empty()) gids[{}].resize(grid.values().size());
  const Vec2 offset = layer.world().origin + Layout::of(layer).offset - layout_.offset;
  std::vector<Sheet> found;
  for (const auto& [key, sheet] : gids) {
    const auto& [height, faintness, x, y] = key;
    found.push_back(
        {offset + Vec2{x, y}, (255 - faintness) / 255.0, encoded(grid, *step, sheet, notes_of(layer.values))});
  }
  return found;
}

JsonObject MapGrid::encoded(const Grid& grid, Cell step, std::span<const std::uint32_t> gids, const Json& notes) const {
  std::string_view encoding = text_at(notes, "encoding");
  if (encoding != "base64" && encoding != "xml") encoding = "csv";
  std::string_view compression = text_at(notes, "compression");
  if (compression != "zlib" && compression != "gzip" && compression != "zstd") compression = "";
  JsonObject keys{{"width", size_.x}, {"height", size_.y}, {"encoding", encoding}};
  if (encoding == "base64") keys["compression"] = compression;

  const auto width = static_cast<std::size_t>(size_.x);
  std::vector<std::uint32_t> rows(infinite_ ? 0 : width * static_cast<std::size_t>(size_.y));
  std::map<Cell, decltype(Grid::Chunk::inks)> chunks;
  grid.for_each([&](Cell own, const Paint& paint) {
    const std::uint32_t gid = gids[paint.value];
    if (gid == 0) return;
    const Cell cell = on_grid(own, step);
    (infinite_ ? chunks[Grid::chunk_of(cell)][Grid::index_in_chunk(cell)]
               : rows[static_cast<std::size_t>(cell.y) * width + static_cast<std::size_t>(cell.x)]) = gid;
  });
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
  std::vector<Cell> cells;
  grid.for_each([&](Cell cell, const Paint& paint) {
    if (paint.value != 0) cells.push_back(cell);
  });
  std::ranges::sort(cells, {}, [&](Cell cell) { return own.drawing_key(cell); });
  for (const Cell cell : cells) {
    for (const Tile& tile : tiles_of(grid.at(cell), layer)) {
      const NumberedTileset& tileset = *numbered_tileset(exporting_, tile.source);
      const Tileset& tiles = *tileset.tiles;
      visit(tileset, tile,
            own.place(cell, tile, tiles.picture(tile.id.value_or(TileId())).size, tiles.tile_offset, tiles.fit));
    }
  }
}

}  // namespace troupe::tiled
