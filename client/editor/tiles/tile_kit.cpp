#include "client/editor/tiles/tile_kit.hpp"

#include "client/editor/tiles/tiles.hpp"
#include "core/base/text.hpp"
#include "core/document/grid_json.hpp"

namespace troupe::editor {
namespace {

constexpr std::string_view clipboard_key = "troupeCells";

/// The bottom one of a cell's text.
Tile first_tile(std::string_view value) {
  const auto stack = parse_tiles(value);
  return stack && !stack->empty() ? stack->front() : Tile{};
}

Previews preview_of(const RecordId& layer, Json patch) {
  JsonArray patches;
  patches.push_back(std::move(patch));
  Previews previews;
  previews[layer][cells_key] = std::move(patches);
  return previews;
}

}  // namespace

std::shared_ptr<TileKit> make_tile_kit(Workspace& workspace) { return std::make_shared<TileKit>(workspace); }

const Record* TileKit::selected_layer() {
  const std::vector<RecordId>& ids = workspace_.selection.ids();
  const Record* record = ids.size() == 1 ? workspace_.model().find_live(ids[0]) : nullptr;
  if (record == nullptr || !record->is("tilelayer") || record->grid == nullptr) return nullptr;
  if (workspace_.scene() == nullptr || record->home() != workspace_.scene()) return nullptr;
  const Record* tilemap = tilemap_of(*record);
  const RecordId& grid_owner = tilemap != nullptr ? tilemap->id : record->id;
  if (std::exchange(tilemap_, grid_owner) != grid_owner) selection.clear();
  layer_ = record->id;
  return record;
}

bool TileKit::painting() {
  return selected_layer() != nullptr && workspace_.editable() && resting_at_ != workspace_.selection.version();
}

const Record* TileKit::layer() {
  if (const Record* selected = selected_layer()) return selected;
  const Record* last = workspace_.model().find_live(layer_);
  const bool here = last != nullptr && workspace_.scene() != nullptr && last->home() == workspace_.scene();
  return here && last->grid != nullptr ? last : nullptr;
}

const std::vector<const Record*>& TileKit::layers() {
  const Record* scene = workspace_.scene();
  const std::pair wanted{workspace_.tree_revision(), scene != nullptr ? scene->id : RecordId()};
  if (std::exchange(layers_of_, wanted) == wanted) return layers_;
  layers_.clear();
  if (scene == nullptr) return layers_;
  walk(*scene, [&](const Record& record, std::size_t) {
    if (record.is("tilelayer")) layers_.push_back(&record);
    return true;
  });
  std::ranges::reverse(layers_);
  return layers_;
}

Result<> TileKit::may_paint() {
  TROUPE_TRY(workspace_.may_edit());
  const Record* painted = layer();
  if (painted == nullptr) return fail("There is no tile layer to paint in.");
  for (const Record* above = painted; above != nullptr && above->is(Family::object); above = above->parent) {
    if (above->get(props::locked)) return fail("{} is locked. Unlock it to paint.", in_quotes(above->title()));
    if (!above->get(props::visible)) return fail("{} is hidden. Show it to paint.", in_quotes(above->title()));
  }
  return {};
}

Layout TileKit::layout() {
  const Record* painted = layer();
  return painted != nullptr ? Layout::of(*painted) : Layout{};
}

void TileKit::resume() {
  if (const Record* last = layer()) return paint_in(last->id);
  if (!layers().empty()) paint_in(layers().front()->id);
}

void TileKit::paint_in(const RecordId& id) {
  resting_at_.reset();
  workspace_.selection.set({id});
}

void TileKit::use(TileTool tool) {
  tool_ = tool;
  ++version_;
}

std::shared_ptr<const Tileset> TileKit::find_tileset(const RecordId& id) {
  const Model& model = workspace_.model();
  const std::uint64_t key = workspace_.revision() - model.revision();
  if (std::exchange(model_key_, key) != key) tilesets_ = {};
  if (tilesets_.refresh(model)) ++version_;
  return tilesets_.find(model, id);
}

std::shared_ptr<const Tileset> TileKit::tileset() {
  if (with_terrain_ && find_tileset(terrain_) == nullptr) take_source(tileset_);
  const Record* scene = workspace_.scene();
  if (scene != nullptr && std::exchange(scene_, scene->id) != scene->id) {
    const std::vector<RecordId> used = tilesets_in_use();
    if (!used.empty() && !std::ranges::contains(used, tileset_)) take_source(used.front());
  }
  if (auto chosen = find_tileset(tileset_)) return chosen;
  for (const Record* asset : workspace_.model().listed(Family::asset)) {
    if (!asset->is("tileset")) continue;
    take_source(asset->id);
    break;
  }
  return find_tileset(tileset_);
}

void TileKit::bring_along() {
  if (const Record* scene = workspace_.scene()) scene_ = scene->id;
}

std::vector<RecordId> TileKit::tilesets_in_use() {
  std::vector<RecordId> used;
  for (const Record* painted : layers()) {
    if (painted->grid == nullptr) continue;
    RecordId last;
    for (const std::string& value : painted->grid->values()) {
      const RecordId source = first_tile(value).source;
      if (std::exchange(last, source) == source) continue;
      const auto found = find_tileset(source);
      if (found != nullptr && !std::ranges::contains(used, found->id)) used.push_back(found->id);
    }
  }
  return used;
}

// The first tile of a sheet is often clear, and painting that would look like a fault.
std::optional<TileId> TileKit::first_visible_tile(const Tileset& tileset) {
  if (!tileset.sheet) return tileset.tiles().empty() ? std::nullopt : std::optional(tileset.tiles().front());
  const auto image = workspace_.images.get(tileset.sheet->file);
  for (int index = 0; image && index < 256 && index < std::int64_t{tileset.columns} * tileset.rows; ++index) {
    const TileId tile{static_cast<std::uint16_t>(index % tileset.columns),
                      static_cast<std::uint16_t>(index / tileset.columns)};
    const Vec2 middle = tileset.picture(tile).area.center();
    const bool inside = middle.x >= 0 && middle.y >= 0 && middle.x < image->width && middle.y < image->height;
    if (inside && image->at(static_cast<int>(middle.x), static_cast<int>(middle.y)).a > 0) return tile;
  }
  return TileId{};
}

void TileKit::take_source(const RecordId& id) {
  const auto found = find_tileset(id);
  with_terrain_ = found != nullptr && found->id != id;
  ++version_;
  if (found == nullptr) return;
  bring_along();
  const bool another = std::exchange(tileset_, found->id) != found->id;
  if (with_terrain_) terrain_ = id;
  if (!another && stamp_.written() > 0) return;
  stamp_ = {};
  if (const auto tile = first_visible_tile(*found)) stamp_.set({}, tiles_text(Tile{found->id, tile}));
}

void TileKit::ready_to_paint() {
  const bool paints = tool_ == TileTool::line || tool_ == TileTool::rectangle || tool_ == TileTool::fill;
  use(paints ? tool_ : TileTool::brush);
}

void TileKit::take_stamp(Grid stamp) {
  stamp_ = std::move(stamp);
  with_terrain_ = false;
  ready_to_paint();
}

void TileKit::take_tiles(const TileSheet& sheet, const TileIds& tiles) {
  tileset_ = sheet.tileset().id;
  take_stamp(centered(layout(), sheet.stamp_of(tiles)));
}

void TileKit::take_cells(const Grid& cells) {
  if (cells.filled() == 0) return use(TileTool::eraser);
  const Tile first = first_tile(cells.values_in_use().front());
  take_source(first.source);
  if (with_terrain_ && cells.filled() == 1) return ready_to_paint();
  take_stamp(centered(layout(), cells));
}

void TileKit::use_terrain(bool on) {
  ++version_;
  with_terrain_ = false;
  const auto shown = tileset();
  if (!on) return;
  std::vector<RecordId> candidates;
  if (find_tileset(terrain_) == shown) candidates.push_back(terrain_);
  const auto offer = [&](const std::shared_ptr<const Tileset>& from) {
    if (from == nullptr) return;
    for (const TerrainSet& set : from->terrain_sets) {
      if (!set.terrains.empty()) candidates.push_back(set.terrains.front().id);
    }
  };
  offer(shown);
  for (const Record* asset : workspace_.model().listed(Family::asset)) offer(find_tileset(asset->id));
  if (shown == nullptr || candidates.empty()) {
    return workspace_.log.add(Level::info, "There are no terrains yet. Make one under Terrains in a tileset's tab.");
  }
  take_source(candidates.front());
  ready_to_paint();
}

TileIds TileKit::tiles_in_hand() const {
  TileIds tiles;
  if (with_terrain_) return tiles;
  for (const std::string_view value : stamp_.values_in_use()) {
    const Tile tile = first_tile(value);
    if (tile.source == tileset_ && tile.id) tiles.insert(*tile.id);
  }
  return tiles;
}

void TileKit::set_random(bool on) {
  random_ = on;
  ++version_;
}

std::vector<std::pair<std::string, double>> TileKit::chances() {
  std::vector<std::pair<std::string, double>> all;
  stamp_.for_each([&](Cell, const Paint& paint) {
    const std::string& value = stamp_.values()[paint.value];
    const Tile tile = first_tile(value);
    const auto source = find_tileset(tile.source);
    all.emplace_back(value, source != nullptr && tile.id ? source->data(*tile.id).probability : 1);
  });
  if (std::ranges::all_of(all, [](const auto& chance) { return chance.second == 0; })) {
    for (auto& chance : all) chance.second = 1;
  }
  std::erase_if(all, [](const auto& chance) { return chance.second == 0; });
  return all;
}

const Brush& TileKit::brush() {
  const bool has_tileset = tileset() != nullptr;
  if (std::exchange(brush_of_, version_) == version_) return brush_;
  if (tool_ == TileTool::eraser) return brush_ = Brush::of("");
  if (!has_tileset) return brush_ = {};
  if (with_terrain_) {
    brush_ = Brush::of(terrain_.text());
    brush_.joined = true;
    return brush_;
  }
  brush_ = {stamp_};
  if (random_) brush_.chances = chances();
  brush_.seed = std::hash<RecordId>{}(RecordId::random());
  return brush_;
}

void TileKit::turn(Turn how) {
  const bool selecting = tool_ == TileTool::select || tool_ == TileTool::wand;
  if (!selecting || selection.empty() || layer() == nullptr) {
    stamp_ = centered(layout(), turned(layout(), stamp_, how));
    ++version_;
    return;
  }
  CellSelection after = selection;
  const Grid patch = after.turn(layout(), *layer()->grid, how);
  if (land(patch, how == Turn::flip_x || how == Turn::flip_y ? "Flip tiles in" : "Rotate tiles in")) {
    selection = std::move(after);
  }
}

void TileKit::preview(const Grid& patch, Cell focus) {
  Json whole = patch_json(patch);
  std::optional<Previews> shared;
  if (text_at(whole, "$bytes").size() > most_shared_bytes) shared = preview_of(layer_, part_to_share(patch, focus));
  workspace_.preview(preview_of(layer_, std::move(whole)), std::move(shared));
}

bool TileKit::land(const Result<Grid>& patch, std::string_view verb) {
  ++version_;  // The next random stroke falls differently.
  const Result<> allowed = patch.and_then([&](const Grid&) { return may_paint(); });
  if (!allowed) workspace_.log.add(Level::warning, allowed.error().message);
  if (!allowed || !changes(*patch, *layer()->grid)) {
    workspace_.preview({});
    return allowed.has_value();
  }
  return workspace_.land(plan_of({{"command", "paint_tiles"}, {"id", layer_.text()}, {"patch", patch_json(*patch)}},
                                 fmt::format("{} {}", verb, in_quotes(layer()->title()))));
}

Result<std::vector<Cell>> TileKit::flood(Cell start, const CellBox& seen, std::size_t most) {
  if (layer() == nullptr) return std::vector<Cell>();
  const Grid& grid = *layer()->grid;
  // Cells that hold something have an edge of their own, and finding the layer's reads every chunk.
  CellBox limit{{-Grid::reach, -Grid::reach}, {Grid::reach - 1, Grid::reach - 1}};
  if (tool_ == TileTool::fill && !selection.empty()) {
    if (!selection.contains(start)) return std::vector<Cell>();
    limit = selection.bounds();
  } else if (grid.at(start).empty()) {
    limit = grid.bounds();
    if (!limit.contains(start)) limit = seen;
    limit.add(start);
  }
  return flood_cells(layout(), grid, start, limit, most);
}

void TileKit::select_all() {
  if (layer() == nullptr) return;
  const Grid& grid = *layer()->grid;
  const auto cells = rectangle_cells(grid.bounds());
  if (!cells) return workspace_.log.add(Level::warning, cells.error().message);
  selection.select(*cells);
  use(TileTool::select);
}

void TileKit::erase_selection(std::string_view verb) {
  if (selection.empty())
    return workspace_.log.add(Level::info, "No cells are selected. Press R and drag to select some.");
  if (layer() != nullptr && land(selection.erased(*layer()->grid), verb)) selection.clear();
}

std::string TileKit::copied() {
  const Grid cells = layer() != nullptr ? selection.lifted(*layer()->grid) : Grid();
  return to_text(JsonObject{{clipboard_key, patch_json(cells)}});
}

bool TileKit::paste(std::string_view text) {
  const Json json = parse_json(text).value_or(Json());
  const Json* patch = member(json, clipboard_key);
  const auto cells = patch != nullptr ? patch_from_json(*patch) : std::nullopt;
  if (!cells) return false;
  const auto known = [&](std::string_view value) { return find_tileset(first_tile(value).source) != nullptr; };
  if (cells->filled() == 0 || !std::ranges::all_of(cells->values_in_use(), known)) {
    workspace_.log.add(Level::warning, cells->filled() == 0 ? "The cells that were copied are all empty."
                                                            : "Those tiles are of a tileset that this project lacks.");
    return true;
  }
  selection.clear();
  random_ = false;
  take_cells(*cells);
  use(TileTool::brush);
  return true;
}

}  // namespace troupe::editor
