// What the pointer and the keys do on pixel art.
#pragma once

#include "client/editor/art/art_kit.hpp"
#include "client/editor/tabs/image_canvas.hpp"

namespace troupe::editor {

class PixelTools {
 public:
  PixelTools(Desk& desk, const ImageCanvas& canvas) : workspace_(desk.workspace), kit_(*desk.art), canvas_(canvas) {}

  /// May edit the art, so read that again afterwards.
  void update(const art::PixelArt& art, const PixelPlace& place);
  bool take_keys(const art::PixelArt& art, const PixelPlace& place);
  void paint(const art::PixelArt& art) const;
  void cancel();
  bool busy() const { return stroke_ || grab_; }

 private:
  /// Selected pixels that are being moved.
  struct Floating {
    /// What their layer holds.
    Grid layer;
    /// What is left where they were.
    Grid left;
    Grid cells;
    Cell shift;
    std::string_view verb;
  };

  Cell pointed(const art::PixelArt& art) const;
  /// Says why not, if the layer cannot be drawn on. Else edits go there from now on.
  bool take_layer(const art::PixelArt& art, const PixelPlace& place);
  void press(const art::PixelArt& art, const PixelPlace& place, Cell cell);
  void press_to_select(const art::PixelArt& art, const PixelPlace& place, Cell cell);
  void drag(const art::PixelArt& art, Cell cell);
  void release();
  /// Takes up the selected pixels. False if the layer cannot be drawn on.
  bool lift(const art::PixelArt& art, const PixelPlace& place, bool copies);
  void put_down();
  void pick(const art::PixelArt& art, const PixelPlace& place, Cell cell);
  bool take_selection_keys(const art::PixelArt& art, const PixelPlace& place);
  void paste(const art::PixelArt& art, const PixelPlace& place);
  Grid marked_pixels(const art::PixelArt& art, const PixelPlace& place) const;

  JsonObject step(std::string_view command) const;
  Grid floating_patch() const;
  void show(const Grid& patch, Cell focus);
  void land(const Grid& patch, std::string_view label = {});

  Workspace& workspace_;
  ArtKit& kit_;
  const ImageCanvas& canvas_;
  RecordId art_;
  RecordId layer_;
  RecordId frame_;
  std::optional<PixelStroke> stroke_;
  /// Where the last stroke ended, for a line from there.
  std::optional<Cell> last_end_;
  /// The selected pixels, in the cels' cells.
  CellBox marked_;
  /// Where the pointer took hold of the selection, or began one.
  std::optional<Cell> grab_;
  std::optional<Floating> floating_;
  /// What was put down last, with what it covered, which shows again if it is moved on.
  std::optional<Floating> resting_;
};

}  // namespace troupe::editor
