// One page of a tileset's tab: a column of controls beside the tiles, and what it marks on them.
#pragma once

#include "client/editor/tiles/sheet_view.hpp"

namespace troupe::editor {

/// What the tab shows in this frame.
struct OpenTileset {
  const Record& record;
  const TileSheet& sheet;
  /// The selected tiles, which every page shares.
  TileIds& chosen;
};

class TilesetPage {
 public:
  explicit TilesetPage(Desk& owner) : desk(owner), workspace(owner.workspace) {}
  TilesetPage(const TilesetPage&) = delete;
  TilesetPage& operator=(const TilesetPage&) = delete;
  virtual ~TilesetPage() = default;

  /// Fills the column beside the tiles.
  virtual void draw(const OpenTileset& open) = 0;
  /// Returns whether the left button is this page's, in place of selecting tiles.
  virtual bool take_pointer(const OpenTileset&, const ImageCanvas&) { return false; }
  /// Over the tiles.
  virtual void paint(const OpenTileset& open, const ImageCanvas& canvas) = 0;
  /// As `AssetTab::take_keys`.
  virtual bool take_keys(const OpenTileset&) { return false; }
  /// Drops what is under way.
  virtual void leave() {}

 protected:
  Desk& desk;
  Workspace& workspace;
};

std::unique_ptr<TilesetPage> tiles_page(Desk& desk);
std::unique_ptr<TilesetPage> collision_page(Desk& desk);
std::unique_ptr<TilesetPage> animation_page(Desk& desk);
std::unique_ptr<TilesetPage> terrains_page(Desk& desk);

/// "Tile 3,2" or "5 tiles".
std::string tiles_title(const TileIds& tiles);
/// The control for one of the tileset's `tile_fields`, for all the selected tiles at once.
void draw_tile_row(Desk& desk, const OpenTileset& open, std::string_view key);
/// Calls `visit` for each tile in view that has keys, with where its picture is.
void for_described_tiles(const TileSheet& sheet, const ImageCanvas& canvas,
                         const std::function<void(TileId, const TileData&, const Box&)>& visit);
/// A tile's collision, for a picture of `size` that is shown in `place`.
void paint_collision(const ImageCanvas& canvas, const TileData& data, Vec2 size, const Box& place);

}  // namespace troupe::editor
