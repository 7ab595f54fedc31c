// The edits that make tilesets, tilemaps, layers and terrains, each put as a plan.
#pragma once

#include "client/editor/tiles/tile_kit.hpp"

namespace troupe::editor {

/// One texture is cut into tiles of a guessed size; any other number of them make a collection. Opens its tab.
void make_tileset(Workspace& workspace, TileKit& tiles, std::span<const Record* const> textures);
/// Adds a tilemap with one layer, with cells as large as the palette's tiles, and starts painting it. Its corner is
/// the corner of a cell near `at`, on the grid that passes through the scene's origin.
void add_tilemap(Workspace& workspace, TileKit& tiles, Vec2 at = {});
/// The tilemap that is selected or holds the selection, else that of the last layer, else the scene's front one.
const Record* current_tilemap(Workspace& workspace, TileKit& tiles);
void add_tile_layer(Workspace& workspace, TileKit& tiles);

/// Whether a tile of a collection can show it.
bool can_be_tile(const Record& record);
void add_to_collection(Workspace& workspace, const Tileset& tileset, std::span<const RecordId> textures);
void remove_from_collection(Workspace& workspace, const Record& tileset, const TileIds& tiles);

/// Each of these selects the terrain that it makes.
void add_terrain_set(Workspace& workspace, const Record& tileset, std::string_view match);
void add_terrain(Workspace& workspace, const Record& set);
void make_autotile(Workspace& workspace, const Record& tileset, TileId corner, std::string_view block);

/// The same `value` under `key` for each of the tiles.
JsonObject tile_values(const TileIds& tiles, std::string_view key, const Json& value);
Json set_plan(const RecordId& id, JsonObject values, std::string_view label);

}  // namespace troupe::editor
