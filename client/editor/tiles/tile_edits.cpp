#include "client/editor/tiles/tile_edits.hpp"

#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/scene/pictures.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

JsonObject create_step(std::string_view alias, std::string_view kind, const Json& parent, std::string_view name,
                       JsonObject values = {}) {
  return {{"command", "create"}, {"as", alias},  {"kind", kind},
          {"parent", parent},    {"name", name}, {"values", std::move(values)}};
}

/// Makes one undo step, and gives the id behind "$made"; none if it failed.
RecordId make(Workspace& workspace, std::string_view label, std::initializer_list<JsonObject> steps) {
  auto planned = workspace.store(JsonObject{{"label", label}, {"steps", JsonArray(steps.begin(), steps.end())}});
  if (!planned) return {};
  RecordId made = planned->aliases["$made"];
  workspace.record(planned->change);
  return made;
}

/// The keys that give each texture a tile, from `next` on in reading order.
JsonObject collected(TileId next, std::span<const RecordId> textures) {
  JsonObject values;
  for (const RecordId& texture : textures) {
    values[next.key(props::tile_texture.key)] = texture.text();
    if (++next.column == 0) ++next.row;
  }
  return values;
}

JsonObject cut_values(Workspace& workspace, const Record& texture) {
  const Picture picture = picture_of(workspace.model(), texture.id);
  const Cut cut = guess_cut(texture.title(), picture.size, workspace.image(picture.file, picture.drawn).get());
  return {{props::sheet.key, texture.id.text()},
          {props::tile_size.key, to_json(cut.tile_size)},
          {props::margin.key, cut.margin},
          {props::spacing.key, cut.spacing}};
}

JsonObject terrain_values(std::size_t number) {
  constexpr std::array<std::string_view, 8> colors{"#ff5c5c", "#4d9fff", "#ffd147", "#c084fc",
                                                   "#2dd4bf", "#ff8fb8", "#f5873a", "#a3e635"};
  return {{props::terrain_color.key, colors.at(number % colors.size())}};
}

void select_made(Workspace& workspace, const RecordId& id) {
  if (id) workspace.selection.set({id});
}

}  // namespace

void make_tileset(Workspace& workspace, TileKit& tiles, std::span<const Record* const> textures) {
  const bool sheet = textures.size() == 1;
  JsonObject values;
  if (sheet) {
    values = cut_values(workspace, *textures[0]);
  } else if (!textures.empty()) {
    std::vector<RecordId> ids;
    for (const Record* texture : textures) ids.push_back(texture->id);
    values = collected({}, ids);
    const Vec2 size = picture_of(workspace.model(), textures[0]->id).size;
    values[props::tile_size.key] = to_json({std::max(1.0, size.x), std::max(1.0, size.y)});
  }
  const Record* folder = textures.empty() ? nullptr : textures[0]->parent;
  const std::string name = FreeNames(children_of(workspace.model(), folder))
                               .take(sheet ? fmt::format("{} tiles", textures[0]->title()) : "Collection");
  const Json parent = folder != nullptr ? Json(folder->id.text()) : Json();
  const RecordId made = make(workspace, "Make the tileset " + in_quotes(name),
                             {create_step("$made", "tileset", parent, name, std::move(values))});
  if (!made) return;
  tiles.take_source(made);
  workspace.open(made);
}

void add_tilemap(Workspace& workspace, TileKit& tiles, Vec2 at) {
  const Record* scene = workspace.scene();
  if (scene == nullptr) return;
  const auto tileset = tiles.tileset();
  const Vec2 size = tileset != nullptr ? tileset->tile_size : props::cell_size.initial;
  const Vec2 corner = Vec2{std::floor(at.x / size.x), std::floor(at.y / size.y)} * size;
  const std::string name = FreeNames(scene->children).take("Tilemap");
  const JsonObject values{{props::position.key, to_json(corner)}, {props::cell_size.key, to_json(size)}};
  const RecordId layer = make(workspace, "Add " + in_quotes(name),
                              {create_step("$map", "tilemap", Json(scene->id.text()), name, values),
                               create_step("$made", "tilelayer", "$map", "Layer")});
  if (!layer) return;
  tiles.paint_in(layer);
  tiles.use(TileTool::brush);
}

const Record* current_tilemap(Workspace& workspace, TileKit& tiles) {
  if (workspace.scene() == nullptr) return nullptr;
  const std::vector<RecordId>& ids = workspace.selection.ids();
  for (const Record* near : {ids.empty() ? nullptr : workspace.model().find_live(ids.back()), tiles.layer(),
                             tiles.layers().empty() ? nullptr : tiles.layers().front()}) {
    if (const Record* tilemap = near != nullptr ? tilemap_of(*near) : nullptr) return tilemap;
  }
  return nullptr;
}

void add_tile_layer(Workspace& workspace, TileKit& tiles) {
  const Record* tilemap = current_tilemap(workspace, tiles);
  if (tilemap == nullptr) return add_tilemap(workspace, tiles);
  const std::string name = FreeNames(tilemap->children).take("Layer");
  const RecordId layer =
      make(workspace, "Add " + in_quotes(name), {create_step("$made", "tilelayer", Json(tilemap->id.text()), name)});
  if (layer) tiles.paint_in(layer);
}

bool can_be_tile(const Record& record) { return is_image_asset(record) || record.is("frame"); }

void add_to_collection(Workspace& workspace, const Tileset& tileset, std::span<const RecordId> textures) {
  TileId next;
  if (!tileset.described.empty()) {
    next = tileset.described.rbegin()->first;
    if (++next.column == 0) ++next.row;
  }
  workspace.run(set_plan(tileset.id, collected(next, textures), "Add " + counted(textures.size(), "tile")));
}

void remove_from_collection(Workspace& workspace, const Record& tileset, const TileIds& tiles) {
  JsonObject values;
  for (const auto& entry : tileset.values) {
    const auto key = TileKey::parse(entry.key());
    const auto tile = key ? TileId::parse(key->tile) : std::nullopt;
    if (tile && tiles.contains(*tile)) values[entry.key()] = nullptr;
  }
  workspace.run(set_plan(tileset.id, std::move(values), "Remove " + counted(tiles.size(), "tile")));
}

void add_terrain_set(Workspace& workspace, const Record& tileset, std::string_view match) {
  const std::string name = FreeNames(tileset.children).take("Terrain set");
  select_made(workspace,
              make(workspace, "Add " + in_quotes(name),
                   {create_step("$set", "terrainset", Json(tileset.id.text()), name, {{props::match.key, match}}),
                    create_step("$made", "terrain", "$set", "Terrain", terrain_values(0))}));
}

void add_terrain(Workspace& workspace, const Record& set) {
  const std::string name = FreeNames(set.children).take("Terrain");
  select_made(workspace,
              make(workspace, "Add " + in_quotes(name),
                   {create_step("$made", "terrain", Json(set.id.text()), name, terrain_values(set.children.size()))}));
}

void make_autotile(Workspace& workspace, const Record& tileset, TileId corner, std::string_view block) {
  const std::string name = FreeNames(tileset.children).take("Autotile");
  const JsonObject step{{"command", "make_autotile"},
                        {"id", tileset.id.text()},
                        {"at", JsonArray{corner.column, corner.row}},
                        {"layout", block},
                        {"name", name},
                        {"as", "$made"}};
  select_made(workspace, make(workspace, "Add " + in_quotes(name), {step}));
}

JsonObject tile_values(const TileIds& tiles, std::string_view key, const Json& value) {
  JsonObject values;
  for (const TileId tile : tiles) values[tile.key(key)] = value;
  return values;
}

Json set_plan(const RecordId& id, JsonObject values, std::string_view label) {
  return plan_of({{"command", "set"}, {"id", id.text()}, {"values", std::move(values)}}, label);
}

}  // namespace troupe::editor
