#include "core/base/text.hpp"
#include "core/commands/references.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"
#include "core/tiles/brushes.hpp"
#include "core/tiles/rows.hpp"
#include "server/agents/answers.hpp"

namespace troupe::server {
namespace {

/// Wider rows are hard to count along.
constexpr int most_columns = 120;
constexpr int most_rows = 500;
constexpr int most_pictured = 16;
/// In the picture of a tileset: the pixels from one tile to the next, and those that a tile is scaled to.
constexpr int pitch = 56;
constexpr double room = 48;

/// The argument "area" in cells, or else `whole`.
Result<CellBox> wanted_area(const ToolCall& call, const CellBox& whole) {
  const std::optional<Box> area = as_area(call.argument("area"));
  if (!area) return whole;
  const auto is_whole = [](Vec2 corner) {
    return corner.x == std::floor(corner.x) && corner.y == std::floor(corner.y);
  };
  if (!is_whole(area->min) || !is_whole(area->max)) return fail(R"("area" counts cells, so it takes whole numbers.)");
  const auto cell = [](Vec2 corner) { return Cell{static_cast<int>(corner.x), static_cast<int>(corner.y)}; };
  const CellBox cells{cell(area->min), cell(area->max) - Cell{1, 1}};
  TROUPE_TRY(check_reach(cells.min));
  TROUPE_TRY(check_reach(cells.max));
  return cells;
}

CellBox first_part(const CellBox& area, int columns, int rows) {
  return area.empty() ? area : shared_cells(area, {area.min, area.min + Cell{columns - 1, rows - 1}});
}

void add_rest(JsonObject& answer, const CellBox& wanted, const CellBox& given) {
  if (wanted.empty()) return;
  JsonArray rest;
  for (const CellBox& part : {CellBox{{wanted.min.x, given.max.y + 1}, {given.max.x, wanted.max.y}},
                              CellBox{{given.max.x + 1, wanted.min.y}, wanted.max}}) {
    if (!part.empty()) rest.push_back(area_json(part));
  }
  if (!rest.empty()) answer["moreAreas"] = std::move(rest);
}

Grid resolved_cells(const Model& model, const Record& layer, const CellBox& area) {
  Tilesets tilesets;
  const Grid near = copy_cells(*layer.grid, grown(area, terrain_reach));
  return TileReader(model, tilesets, Layout::of(layer), near).resolved();
}

JsonObject with_names(const Model& model, const TileRows& rows) {
  JsonObject json = rows.json();
  JsonObject& names = json["names"].emplace_object();
  for (const auto& [character, value] : rows.legend) {
    for (const Tile& tile : parse_tiles(value).value_or(TileStack())) {
      if (const Record* source = model.find_live(tile.source))
        names[tile.source.text()] = printable(source->title(), 40);
    }
  }
  return json;
}

Result<JsonObject> read_layer(const ToolCall& call, const Model& model, const Record& layer) {
  const CellBox bounds = layer.grid->bounds();
  const auto wanted = wanted_area(call, bounds);
  TROUPE_TRY(wanted);
  CellBox area = first_part(*wanted, most_columns, most_rows);
  const bool resolves = flag_at(call.arguments, "resolved");
  const Grid resolved = resolves ? resolved_cells(model, layer, area) : Grid();
  const Layout layout = Layout::of(layer);
  while (true) {
    const auto rows = read_rows(resolves ? resolved : *layer.grid, area);
    TROUPE_TRY(rows);
    JsonObject answer = with_names(model, *rows);
    answer["id"] = layer.id.text();
    answer["bounds"] = area_json(bounds);
    answer["orientation"] = props::orientations[static_cast<std::size_t>(layout.orientation)];
    answer["cellSize"] = to_json(layout.cell_size);
    add_rest(answer, *wanted, area);
    if (to_text(answer).size() <= usual_answer || area.width() * area.height() <= 1) return answer;
    const auto less = [](std::int64_t count) { return static_cast<int>(std::max<std::int64_t>(1, count * 3 / 4)); };
    area = area.height() > 1 ? first_part(area, most_columns, less(area.height()))
                             : first_part(area, less(area.width()), 1);
  }
}

/// A project of its own, whose one scene shows the tiles of `area` with their columns and rows.
Model chart_of(const Model& model, const Record& record, const Tileset& tileset, const CellBox& area) {
  JsonObject records;
  const auto copy = [&](const Record& original) {
    JsonObject& values = (records[original.id.text()] = original.values).as_object();
    if (!original.is(Family::part)) values.erase("place");
  };
  copy(record);
  for_each_reference(record, [&](std::string_view, const RecordId& id) {
    const Record* used = model.find_live(id);
    if (used == nullptr || records.contains(id.text())) return;
    copy(*used);
    if (used->is(Family::part) && used->parent != nullptr) copy(*used->parent);
  });
  records["chart"] = JsonObject{{"kind", "scene"}, {"background", "#50505c"}};
  const auto add = [&](Cell place, JsonObject values) {
    values["place"] = Place{RecordId("chart"), "a0"}.json();
    values["position"] = to_json(Vec2{place.x - area.min.x + 0.0, place.y - area.min.y + 0.0} * pitch);
    records[fmt::format("chart {},{}", place.x, place.y)] = std::move(values);
  };
  const auto label = [](int number) { return JsonObject{{"kind", "text"}, {"text", std::to_string(number)}}; };
  for (int x = area.min.x; x <= area.max.x; ++x) add({x, area.min.y - 1}, label(x));
  for (int y = area.min.y; y <= area.max.y; ++y) {
    add({area.min.x - 1, y}, label(y));
    for (int x = area.min.x; x <= area.max.x; ++x) {
      const TileId tile{static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
      if (!tileset.has(tile)) continue;
      const Vec2 size = tileset.picture(tile).size;
      add({x, y}, {{"kind", "sprite"},
                   {"texture", record.id.text()},
                   {"tile", tile.text()},
                   {"pivot", to_json(Vec2{0.5, 0.5})},
                   {"size", to_json(size * (room / std::max(size.x, size.y)))}});
    }
  }
  return Model::from_json(records);
}

Result<> draw_chart(ToolCall& call, Mirror& mirror, const Model& chart, const CellBox& area) {
  const auto pixels = [](std::int64_t tiles) { return static_cast<int>(tiles + 1) * pitch; };
  const Vec2 corner{-1.5 * pitch, -1.5 * pitch};
  const ScreenshotRequest request{
      .scene = RecordId("chart"),
      .area = Box{corner, corner + Vec2{pixels(area.width()) + 0.0, pixels(area.height()) + 0.0}},
      .width = pixels(area.width()),
      .height = pixels(area.height())};
  std::set<std::string> warnings;
  const auto shot = Photographer().take(chart, request, mirror.images.source(call.sql, call.project(), warnings));
  TROUPE_TRY(shot);
  Result<Bytes> png = encode_png_quickly(shot->image);
  TROUPE_TRY(png);
  call.pictures.push_back(std::move(*png));
  return {};
}

void add_terrains(JsonObject& answer, const Model& model, const Tileset& tileset) {
  std::vector<std::pair<const Record*, Match>> terrains;
  for (const TerrainSet& set : tileset.terrain_sets) {
    for (const TerrainSet::Terrain& terrain : set.terrains) terrains.emplace_back(model.find(terrain.id), set.match);
  }
  const std::size_t listed = fill(answer["terrains"].emplace_array(), 0, terrains.size(), 2500, [&](std::size_t index) {
    JsonObject json = mention(*terrains[index].first);
    json.erase("kind");
    json["match"] = props::matches[static_cast<std::size_t>(terrains[index].second)];
    return json;
  });
  if (listed < terrains.size()) answer["moreTerrains"] = terrains.size() - listed;
}

Result<JsonObject> read_tileset(ToolCall& call, Mirror& mirror, const Record& record) {
  const Model& model = mirror.model();
  const Tileset tileset = Tileset::read(model, record);
  const CellBox whole{{}, {tileset.columns - 1, tileset.rows - 1}};
  const auto asked = wanted_area(call, whole);
  TROUPE_TRY(asked);
  const CellBox wanted = shared_cells(*asked, whole);
  const CellBox area = first_part(wanted, most_pictured, most_pictured);
  JsonObject answer{{"id", record.id.text()},
                    {"columns", tileset.columns},
                    {"rows", tileset.rows},
                    {"tileSize", to_json(tileset.tile_size)},
                    {"pictured", area_json(area)}};
  add_rest(answer, wanted, area);
  add_terrains(answer, model, tileset);
  std::map<TileId, JsonObject> described;
  for (const auto& [name, value] : record.values) {
    const auto key = TileKey::parse(name);
    const auto tile = key ? TileId::parse(key->tile) : std::nullopt;
    if (!key || !tile || !area.contains({tile->column, tile->row}) || key->key.starts_with(source_key_prefix)) continue;
    JsonObject& keys = described[*tile];
    keys["tile"] = tile->text();
    if (keys.size() <= 12) keys[printable(key->key, 60)] = brief(value, 200);
  }
  const auto tiles = std::ranges::to<std::vector>(described | std::views::values);
  add_page(answer, call, "tilesWithKeys", tiles.size(), [&](std::size_t index) { return tiles[index]; });
  if (!area.empty() && call.count(offset_argument.name) == 0)
    TROUPE_TRY(draw_chart(call, mirror, chart_of(model, record, tileset, area), area));
  return answer;
}

Result<JsonObject> get_tiles(ToolCall& call) {
  const auto found = call.record("id");
  TROUPE_TRY(found);
  Mirror& mirror = *call.mirror().value();
  const Record& record = **found;
  if (record.is("tilelayer")) return read_layer(call, mirror.model(), record);
  if (record.is("tileset")) return read_tileset(call, mirror, record);
  return fail(R"("id" must be a tilelayer or a tileset, but {} is a {}. "list" with either kind shows them.)",
              in_quotes(record.title()), printable(record.kind_name(), 40));
}

}  // namespace

Tool get_tiles_tool() {
  return {
      "get_tiles",
      "Read tiles",
      "Reads a tile layer as `rows` of characters from the cell `at`, with a `legend` and \".\" for empty: the form "
      "that the command paint_tiles takes. For a tileset it gives its terrains and a picture of its tiles with their "
      "columns and rows. `moreAreas` lists what did not fit.",
      {{"id", Takes::id, true, "A tilelayer or a tileset."},
       {"area", Takes::area, false, "[x, y, width, height] in cells, or in a tileset's tiles. By default all."},
       {"resolved", Takes::flag, false, "Gives the tiles that terrains show, in place of the terrains."},
       offset_argument},
      get_tiles,
      "Reading tiles"};
}

}  // namespace troupe::server
