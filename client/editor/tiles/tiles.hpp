// What the rest of the editor needs of tiles: the shared kit, the tool, the palette and the tileset's tab.
#pragma once

#include <memory>

#include "core/base/geometry.hpp"
#include "core/base/id.hpp"

namespace troupe::editor {

class AssetTab;
struct Desk;
class Panel;
class TileKit;
class Tool;
class Workspace;

/// What the tool, the palette and the tile actions share: the layer, the brush and the stamp.
std::shared_ptr<TileKit> make_tile_kit(Workspace& workspace);
std::unique_ptr<Tool> tile_tool(Desk& desk);
std::unique_ptr<Panel> palette_panel(Desk& desk);
std::unique_ptr<AssetTab> tileset_tab(Desk& desk);

/// Whether a tile layer is being painted, so that the pointer and the keys are for its cells.
bool painting_tiles(Desk& desk);
/// For a tileset or a terrain that was dropped on the scene: adds a tilemap there, ready to paint with it.
void drop_tileset(Desk& desk, const RecordId& tileset, Vec2 at);

}  // namespace troupe::editor
