#include "core/base/text.hpp"
#include "core/commands/cells.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"
#include "core/document/grid_json.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"
#include "core/tiles/brushes.hpp"

namespace troupe {
namespace {

/// Checks what is to be painted against the live tilesets.
class Palette {
 public:
  explicit Palette(Step& step) : step_(step) {}

  /// As it is stored, with ids for aliases. `key` is for the error.
  Result<std::string> stored(std::string_view key, std::string_view text) {
    auto stack = parse_tiles(text);
    if (!stack) return fail("In \"{}\": {}", key, stack.error().message);
    for (Tile& tile : *stack) {
      const auto source = step_.resolve(key, Json(tile.source.text()));
      TROUPE_TRY(source);
      tile.source = (*source)->id;
      if (const auto fits = check(**source, tile); !fits) return fail("In \"{}\": {}", key, fits.error().message);
    }
    return tiles_text(*stack);
  }

 private:
  Result<> check(const Record& source, const Tile& tile) {
    const std::string name = in_quotes(source.title());
    if (source.is("tileset") && !tile.id)
      return fail(R"({} is a tileset, so say which tile, as in "{}:0,0".)", name, source.id);
    if (source.is("terrain") && tile.id)
      return fail("{} is a terrain, which chooses its tiles. Give its id alone.", name);
    const auto tileset = tilesets_.find(step_.model(), source.id);
    if (tileset == nullptr)
      return fail("{} is a {}, not a tileset or one of its terrains.", name, printable(source.kind_name(), 40));
    if (read_.insert(tileset->id).second) step_.draft().count_reads(tileset->described.size());
    if (!tile.id || tileset->has(*tile.id)) return {};
    if (!tileset->sheet) return fail("{} has no tile {}.", name, tile.id->text());
    return fail("{} has no tile {}: it has {} and {}, counted from 0.", name, tile.id->text(),
                counted(tileset->columns, "column"), counted(tileset->rows, "row"));
  }

  Step& step_;
  Tilesets tilesets_;
  std::unordered_set<RecordId> read_;
};

Result<Grid> patch_from_area(Step& step) {
  if (!step.mentions("tile")) return fail(R"("area" needs a "tile" to paint, or "" to erase.)");
  const auto area = area_in(step);
  TROUPE_TRY(area);
  const Json* tile = step.argument("tile");
  const auto stored = Palette(step).stored("tile", tile != nullptr ? std::string_view(tile->get_string()) : "");
  TROUPE_TRY(stored);
  const auto cells = rectangle_cells(*area);
  TROUPE_TRY(cells);
  return patch_of(*cells, *stored);
}

Result<Grid> patch_from_bytes(Step& step, const Grid& painted) {
  const std::optional<Grid> patch = patch_from_json(*step.argument("patch"));
  if (!patch) return fail(R"("patch" is not a patch of cells. Paint with "rows" and a "legend".)");
  // Moving cells about must work even where their tileset is gone.
  const std::unordered_set<std::string_view> held(painted.values().begin(), painted.values().end());
  Palette palette(step);
  Result<> checked;
  Grid stored = patch->repainted([&](std::string& value, Paint& paint) {
    paint = {};
    auto found = checked ? palette.stored("patch", value) : value;
    if (found) {
      value = std::move(*found);
    } else if (!held.contains(value)) {
      checked = std::unexpected(found.error());
    }
  });
  TROUPE_TRY(checked);
  return stored;
}

Result<std::string> paint_tiles(Step& step) {
  const auto layer = record_of_kind(step, "id", "tilelayer");
  TROUPE_TRY(layer);
  const auto given = [&](std::string_view name) { return step.argument(name) != nullptr; };
  if (int{given("rows")} + int{given("area")} + int{given("patch")} != 1)
    return fail(R"(Give "rows" with a "legend", or an "area" with a "tile", but not both.)");
  if (!given("rows") && (given("at") || given("legend"))) return fail(R"("at" and "legend" go with "rows".)");
  if (!given("area") && given("tile")) return fail(R"("tile" goes with "area".)");
  Palette palette(step);
  const auto stored = [&](std::string_view text) { return palette.stored("legend", text); };
  const Result<Grid> patch = given("rows") ? patch_from_rows(step, R"("TILESET:column,row", or a terrain's id)", stored)
                             : given("area") ? patch_from_area(step)
                                             : patch_from_bytes(step, *(*layer)->grid);
  TROUPE_TRY(patch);
  paint_stroke(step, **layer, *patch);
  return fmt::format("{} {} on {}", patch->filled() == 0 ? "Erase" : "Paint", counted(patch->written(), "tile"),
                     in_quotes((*layer)->title()));
}

Result<std::string> fill_tiles(Step& step) {
  const auto layer = record_of_kind(step, "id", "tilelayer");
  TROUPE_TRY(layer);
  const auto at = cell_in(step, "at");
  TROUPE_TRY(at);
  const auto tile = Palette(step).stored("tile", step.argument("tile")->get_string());
  TROUPE_TRY(tile);
  std::optional<CellBox> limit;
  if (step.argument("area") != nullptr) {
    const auto area = area_in(step);
    TROUPE_TRY(area);
    if (!area->contains(*at)) return fail(R"("at" lies outside "area", so nothing would be filled.)");
    limit = *area;
  }
  const Grid& grid = *(*layer)->grid;
  step.draft().count_reads(grid.chunks().size());
  const auto cells = flood_cells(Layout::of(**layer), grid, *at, limit);
  TROUPE_TRY(cells);
  paint_stroke(step, **layer, patch_of(*cells, *tile));
  return fmt::format("Fill {} on {}", counted(cells->size(), "tile"), in_quotes((*layer)->title()));
}

Result<std::string> move_tiles(Step& step) {
  const auto layer = record_of_kind(step, "id", "tilelayer");
  TROUPE_TRY(layer);
  const auto target = step.argument("layer") != nullptr ? record_of_kind(step, "layer", "tilelayer") : layer;
  TROUPE_TRY(target);
  const auto area = area_in(step);
  TROUPE_TRY(area);
  const auto to = cell_in(step, "at");
  TROUPE_TRY(to);
  step.draft().count_reads((*layer)->grid->chunks().size());
  const Grid lifted = copy_cells(*(*layer)->grid, *area);
  if (lifted.written() > most_brush_cells)
    return fail("The area holds {} tiles, over the limit of {}.", lifted.written(), most_brush_cells);
  const Grid landed = carried(Layout::of(**target), lifted, area->min, *to);
  if (landed.written() != lifted.written()) return fail("Some of the tiles would land beyond cell {}.", Grid::reach);
  const Json* copy = step.argument("copy");
  const bool keeps = copy != nullptr && *copy == true;
  if (!keeps) paint_stroke(step, **layer, lifted.repainted([](std::string& value, Paint&) { value.clear(); }));
  paint_stroke(step, **target, landed);
  return fmt::format("{} {} {} {}", keeps ? "Copy" : "Move", counted(lifted.written(), "tile"),
                     *target == *layer ? "on" : "to", in_quotes((*target)->title()));
}

Result<std::string> make_autotile(Step& step) {
  const auto record = record_of_kind(step, "id", "tileset");
  TROUPE_TRY(record);
  const auto at = cell_in(step, "at");
  TROUPE_TRY(at);
  const std::string_view layout = step.argument("layout")->get_string();
  const AutotileBlock& block = *std::ranges::find(autotile_blocks(), layout, &AutotileBlock::name);
  const Tileset tileset = Tileset::read(step.model(), **record);
  step.draft().count_reads((*record)->values.size());
  std::vector<std::pair<TileId, int>> masks;
  for (int index = 0; index < std::ssize(block.masks); ++index) {
    const Cell place = *at + Cell{index % block.columns, index / block.columns};
    const TileId tile{static_cast<std::uint16_t>(place.x), static_cast<std::uint16_t>(place.y)};
    if (block.masks[index] < 0) continue;
    if (place != Cell{tile.column, tile.row} || !tileset.has(tile)) {
      return fail(R"(A "{}" block is {} x {} tiles, so from {},{} it needs the tile {},{}, which {} does not have.)",
                  layout, block.columns, block.rows, at->x, at->y, place.x, place.y, in_quotes((*record)->title()));
    }
    masks.emplace_back(tile, block.masks[index]);
  }

  const Json* given = step.argument("name");
  const std::string name =
      given != nullptr ? std::string(given->get_string()) : FreeNames((*record)->children).take("Autotile");
  const Record& set = *add_part(step, **record, "terrainset");
  const Record& terrain = *add_part(step, set, "terrain");
  JsonObject values{{"name", name}, {props::match.key, props::matches[static_cast<std::size_t>(block.match)]}};
  for (const auto& [tile, mask] : masks) {
    JsonArray& ring = values[tile.key(props::terrain_ring.key)].emplace_array();
    for (int bit = 0; bit < 8; ++bit) ring.push_back((mask >> bit & 1) != 0 ? Json(terrain.id.text()) : Json());
  }
  TROUPE_TRY(step.assign(set, values));
  TROUPE_TRY(step.assign(terrain, JsonObject{{"name", name}}));
  TROUPE_TRY(step.made(terrain));
  return "Add the autotile " + in_quotes(name);
}

}  // namespace

std::vector<Command> tile_commands() {
  static const auto layouts =
      std::ranges::to<std::vector>(autotile_blocks() | std::views::transform(&AutotileBlock::name));
  const Argument layer{"id", Takes::id, true, "The tile layer."};
  return {
      {"make_autotile",
       "Makes a terrain from a standard block of a tileset's tiles.",
       {{"id", Takes::id, true, "The tileset."},
        {"layout", Takes::choice, true, "The block: a 47-blob of 12 x 4 or 7 x 7 tiles, or a 16-edge of 4 x 4.",
         layouts},
        {"at", Takes::vector, false, "The column and row of its top left tile; by default 0, 0."},
        {"name", Takes::text, false, "Its name."},
        {"as", Takes::alias, false, "An alias for the terrain."}},
       R"([{"command": "create", "as": "$tile_art", "kind": "texture", "name": "Tiles", "values": {"size": [192, 80]}},
           {"command": "create", "as": "$tiles", "kind": "tileset", "name": "Tiles", "values": {"texture": "$tile_art"}},
           {"command": "make_autotile", "as": "$turf", "id": "$tiles", "layout": "blob", "name": "Turf"}])",
       make_autotile},
      {"paint_tiles",
       "Paints or erases cells of a tile layer.",
       {layer,
        {"rows", Takes::texts, false, "One character a cell. `.` erases, and a space leaves the cell alone."},
        {"legend", Takes::object, false,
         "Maps each character to a terrain's id, or to `TILESET:column,row`. After that, `x`, `y` and `d` flip it, and "
         "`+` stacks another on it."},
        {"at", Takes::vector, false, "The cell of the first character; by default 0, 0."},
        {"area", Takes::area, false, "In place of rows: a rectangle of cells."},
        {"tile", Takes::text, false, "What `area` is painted with, as in a legend; empty erases."},
        {"patch", Takes::object, false, "In place of rows: the editor's own compact form."}},
       R"([{"command": "create", "as": "$map", "kind": "tilemap", "parent": "$level", "name": "Map"},
           {"command": "create", "as": "$ground", "kind": "tilelayer", "parent": "$map", "name": "Ground"},
           {"command": "paint_tiles", "id": "$ground", "at": [0, 4], "rows": ["<..>", "####"],
            "legend": {"#": "$turf", "<": "$tiles:2,4", ">": "$tiles:2,4 x"}}])",
       paint_tiles},
      {"fill_tiles",
       "Paints a cell, and the like cells that are joined to it.",
       {layer,
        {"at", Takes::vector, true, "The cell."},
        {"tile", Takes::text, true, "As in a legend; empty erases."},
        {"area", Takes::area, false, "The cells that it stays within; by default those around the layer's tiles."}},
       R"([{"command": "fill_tiles", "id": "$ground", "at": [1, 4], "tile": "$tiles:0,4"}])",
       fill_tiles},
      {"move_tiles",
       "Moves or copies the tiles in a rectangle of cells.",
       {layer,
        {"area", Takes::area, true, "The cells. Empty ones leave what they land on."},
        {"at", Takes::vector, true, "Where its top left cell lands."},
        {"layer", Takes::id, false, "Another tile layer to land on."},
        {"copy", Takes::flag, false, "Leaves the tiles where they were, too."}},
       R"([{"command": "move_tiles", "id": "$ground", "area": [0, 4, 4, 2], "at": [6, 4], "copy": true}])",
       move_tiles},
  };
}

}  // namespace troupe
