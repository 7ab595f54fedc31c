// What the tabs of pixel art and vector art share with their lists in the Outliner, and with their actions.
#pragma once

#include "client/editor/art/pixel_stroke.hpp"
#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/desk.hpp"
#include "core/art/pixels/pixel_art.hpp"
#include "core/scene/artwork.hpp"

namespace troupe::editor {

/// Where this person is in one piece of pixel art. Each is null only if the art has none.
struct PixelPlace {
  const Record* layer = nullptr;
  const Record* frame = nullptr;
  const Record* swatch = nullptr;
};

class ArtKit {
 public:
  /// Follows the selection, and else stays where it was.
  PixelPlace place_in(Workspace& workspace, const art::PixelArt& art);
  /// Goes to a layer, a frame or a swatch without selecting it.
  void go_to(const Record& part);
  /// What the pencil writes.
  std::string ink(const art::PixelArt& art, const PixelPlace& place) const;

  PixelOptions options;
  /// A colour that was picked and has no swatch.
  std::optional<Color> loose_color;
  /// The pixels that were copied last.
  Grid copied;
  bool onion_skin = false;
  bool pixel_grid = true;
  bool snap_to_pixels = false;
  bool snap_to_shapes = true;
  /// For the next shape: that of the last one selected.
  Color shape_color{112, 142, 255};
  /// Which dialog the tab in front is to show.
  bool resizing = false;
  bool exporting = false;

 private:
  /// By the art and the kind.
  std::map<std::pair<RecordId, std::string_view>, RecordId> places_;
  std::uint64_t seen_selection_ = 0;
};

/// The pixel art or vector art whose tab is in front, if it is of that kind; else null.
const Record* front_art(Desk& desk, std::string_view kind);
/// The key under which this editor previews a stroke or a sketch.
std::string own_preview_key(std::string_view prefix);

/// A toolbar's button that shows whether it is on. Scripts know it as `tool:` and its title, and as `on:` while it is.
bool tool_button(std::string_view glyph, std::string_view title, bool on, std::string_view shortcut = {});
/// A heading in the Outliner. What follows can stand on its line.
void list_heading(std::string_view title, int buttons);
/// Lets the last widget be dragged among its like, and take their drops. Later ones are to the right, or else above.
void reorder_by_dragging(Workspace& workspace, const Record& part, bool sideways);
/// A layer's or a shape's row, with its eye and its lock. Returns whether it was clicked.
bool layer_row(Desk& desk, const Record& part, std::string_view glyph, bool current, int depth = 0);
/// The items of a context menu for what is selected in `art`.
void part_items(Desk& desk, const Record& art);
/// In the corner of a canvas.
void paint_status(const Camera& camera, std::string_view text);

/// Each fills the Outliner while such art is in front.
void draw_pixel_lists(Desk& desk, const Record& art);
void draw_shape_list(Desk& desk, const Record& art);

/// Swaps the palette for that of a file, or with `add` adds its colours.
void load_palette(Workspace& workspace, const RecordId& art, const std::filesystem::path& path, bool add);
/// Whether the inspector leaves this property out, since it means nothing there or is set in the tab.
bool hides_art_row(const Record& record, const Field& field);

}  // namespace troupe::editor
