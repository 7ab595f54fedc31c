// What the tile tool, the palette and the tile actions share: the layer, the tool, the stamp and the selected cells.
#pragma once

#include "client/editor/project/workspace.hpp"
#include "client/editor/tiles/cell_selection.hpp"
#include "client/editor/tiles/stroke.hpp"
#include "client/editor/tiles/tile_sheet.hpp"

namespace troupe::editor {

enum class TileTool { brush, eraser, line, rectangle, fill, pick, select, wand };

/// A tile layer is painted while it alone is selected. It needs no window.
class TileKit {
 public:
  explicit TileKit(Workspace& workspace) : workspace_(workspace) {}

  bool painting();
  /// The selected tile layer, else the one that was last, if that is in the open scene.
  const Record* layer();
  /// In whichever scene.
  const RecordId& last_layer() const { return layer_; }
  /// Those of the open scene, from the front. Reads the whole scene after its tree has changed.
  const std::vector<const Record*>& layers();
  /// Why the layer cannot be painted, if so.
  Result<> may_paint();
  Layout layout();
  /// Goes on painting in `layer`, or else in the front one.
  void resume();
  void paint_in(const RecordId& id);
  /// Gives the pointer back to the select tool, and leaves the layer selected.
  void rest() { resting_at_ = workspace_.selection.version(); }

  TileTool tool() const { return tool_; }
  void use(TileTool tool);

  /// Of a tileset or of one of its terrains; null for anything else.
  std::shared_ptr<const Tileset> find_tileset(const RecordId& id);
  /// The one in the palette, which gives way to a scene's own when a scene opens that does not use it. Null only if the
  /// project has none.
  std::shared_ptr<const Tileset> tileset();
  /// Keeps what is in hand for the scene that has just opened.
  void bring_along();
  /// The tilesets that the open scene's layers are painted with, from the front.
  std::vector<RecordId> tilesets_in_use();
  /// Puts a tileset in the palette, or a terrain's, and something of it in hand.
  void take_source(const RecordId& id);
  void take_tiles(const TileSheet& sheet, const TileIds& tiles);
  /// Cells from a map, wherever they stand. With none, it takes up the eraser.
  void take_cells(const Grid& cells);
  /// Goes between the tiles that were last in hand and the terrain that was. Says so if there is no terrain.
  void use_terrain(bool on);
  /// The terrain in hand, if one is.
  RecordId terrain() const { return with_terrain_ ? terrain_ : RecordId(); }
  /// The tiles of the palette's tileset that are in hand.
  TileIds tiles_in_hand() const;

  bool random() const { return random_; }
  void set_random(bool on);
  /// What the tool would now paint with.
  const Brush& brush();
  /// Grows whenever `brush` may have changed.
  std::uint64_t version() const { return version_; }
  /// The selected cells with the select tools, and otherwise the stamp.
  void turn(Turn how);

  /// Shows a patch on the layer, here and to the others. `focus` is where the pointer is.
  void preview(const Grid& patch, Cell focus);
  /// Ends the preview, and paints `patch` as one undo step: `verb` and the layer's name. A failure goes to the log.
  bool land(const Result<Grid>& patch, std::string_view verb);
  /// The cells that a fill or the wand reaches from `start`. From outside the layer's tiles it stops at `seen`.
  Result<std::vector<Cell>> flood(Cell start, const CellBox& seen, std::size_t most = most_brush_cells);

  void select_all();
  void erase_selection(std::string_view verb);
  /// The selected cells as text for the clipboard.
  std::string copied();
  /// Takes what `copied` gave as the stamp. Returns false for any other text.
  bool paste(std::string_view text);

  /// Strokes stay inside it. It outlasts a change of layer within a tilemap.
  CellSelection selection;

 private:
  const Record* selected_layer();
  void take_stamp(Grid stamp);
  void ready_to_paint();
  std::optional<TileId> first_visible_tile(const Tileset& tileset);
  std::vector<std::pair<std::string, double>> chances();

  Workspace& workspace_;
  RecordId layer_;
  RecordId tilemap_;
  std::optional<std::uint64_t> resting_at_;
  std::vector<const Record*> layers_;
  std::pair<std::uint64_t, RecordId> layers_of_;

  Tilesets tilesets_;
  /// The Workspace's revision less the Model's, which tells one Model from another.
  std::uint64_t model_key_ = 0;
  RecordId tileset_;
  /// The scene that `tileset_` was taken for.
  RecordId scene_;
  TileTool tool_ = TileTool::brush;
  Grid stamp_;
  RecordId terrain_;
  bool with_terrain_ = false;
  bool random_ = false;
  std::uint64_t version_ = 1;
  Brush brush_;
  std::uint64_t brush_of_ = 0;
};

}  // namespace troupe::editor
