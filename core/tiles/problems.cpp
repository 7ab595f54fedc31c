#include "core/tiles/problems.hpp"

#include "core/base/text.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe {
namespace {

/// What is wrong with a tile, to follow "has 3 cells"; empty if nothing is.
class TileFaults {
 public:
  explicit TileFaults(const Model& model) : model_(model) {}

  std::string of(const Tile& tile) {
    const std::string_view kind = tile.id ? "tileset" : "terrain";
    const Record* source = model_.find(tile.source);
    if (source == nullptr || !source->is(kind)) return fmt::format("of a {} that does not exist", kind);
    const auto tileset = tilesets_.find(model_, tile.source);
    if (tileset == nullptr) return fmt::format("of a {} that is deleted", kind);
    if (tile.id) {
      return tileset->has(*tile.id) ? "" : fmt::format("with a tile that {} does not have", in_quotes(source->title()));
    }
    if (!shown_.contains(tile.source)) shown_[tile.source] = terrain_icon(*tileset, tile.source).has_value();
    return shown_[tile.source] ? "" : fmt::format("of the terrain {}, which no tile shows", in_quotes(source->title()));
  }

 private:
  const Model& model_;
  Tilesets tilesets_;
  std::unordered_map<RecordId, bool> shown_;
};

std::vector<std::string> layer_problems(const Model& model, const Grid& grid) {
  std::vector<std::size_t> counts(grid.values().size());
  for (const auto& [place, chunk] : grid.chunks()) {
    for (const Grid::Ink ink : chunk.inks) ++counts[grid.paint(ink).value];
  }
  TileFaults faults(model);
  std::map<std::string, std::size_t> cells;
  for (std::size_t value = 1; value < counts.size(); ++value) {
    if (counts[value] == 0) continue;
    const auto stack = parse_tiles(grid.values()[value]);
    std::string fault = stack ? "" : "that cannot be read";
    for (std::size_t at = 0; stack && at < stack->size() && fault.empty(); ++at) fault = faults.of((*stack)[at]);
    if (!fault.empty()) cells[fault] += counts[value];
  }
  std::vector<std::string> problems;
  problems.reserve(cells.size());
  for (const auto& [fault, count] : cells) problems.push_back(fmt::format("has {} {}", counted(count, "cell"), fault));
  return problems;
}

std::vector<std::string> tileset_problems(const Model& model, const Record& record) {
  const Tileset tileset = Tileset::read(model, record);
  if (tileset.sheet && tileset.sheet->size != Vec2{} && (tileset.columns == 0 || tileset.rows == 0))
    return {"has a texture that is too small for a single tile"};
  const auto is_missing = [&](const TileFrame& frame) { return !tileset.has(frame.tile); };
  std::size_t broken = 0;
  for (const auto& [tile, data] : tileset.described) broken += std::ranges::any_of(data.animation, is_missing) ? 1 : 0;
  if (broken == 0) return {};
  return {fmt::format("has {} with a frame that is none of its tiles", counted(broken, "animation"))};
}

// A deleted terrain is no fault here: its marks are simply not read, and come back with it.
std::vector<std::string> terrain_set_problems(const Model& model, const Record& record) {
  const auto is_foreign = [&](const Json& id) {
    const Record* terrain = id.is_string() ? model.find(RecordId(id.get_string())) : nullptr;
    return terrain != nullptr && terrain->deletion == Deletion::none &&
           (!terrain->is("terrain") || terrain->parent != &record);
  };
  std::size_t tiles = 0;
  for (const auto& [whole, value] : record.values) {
    const auto key = TileKey::parse(whole);
    if (key && key->key == props::terrain_ring.key && props::is_terrain_ring(value))
      tiles += std::ranges::any_of(value.get_array(), is_foreign) ? 1 : 0;
  }
  std::vector<std::string> problems;
  if (tiles > 0) problems.push_back(fmt::format("marks {} with a terrain that is not its own", counted(tiles, "tile")));
  if (record.children.size() > TerrainSet::most_terrains)
    problems.push_back(fmt::format("has more than {} terrains, and the rest show nothing", TerrainSet::most_terrains));
  return problems;
}

}  // namespace

std::vector<std::string> tile_problems(const Model& model, const Record& record) {
  if (record.is("tilelayer") && record.grid != nullptr) return layer_problems(model, *record.grid);
  if (record.is("tileset")) return tileset_problems(model, record);
  if (record.is("terrainset")) return terrain_set_problems(model, record);
  return {};
}

}  // namespace troupe
