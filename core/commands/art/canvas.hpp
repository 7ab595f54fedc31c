// The pixel art, the layer and the frame that a step draws on.
#pragma once

#include "core/art/pixels/pixel_art.hpp"
#include "core/commands/cells.hpp"

namespace troupe::art {

/// From the argument "id".
Result<PixelArt> pixel_art_in(Step& step);
/// A layer or a whole frame of `art`; null where the argument is left out.
Result<const Record*> part_in(const Step& step, const PixelArt& art, std::string_view name, std::string_view kind);

/// Each comes with its cels, so that two people who then draw at once draw on the same one.
Result<const Record*> add_layer(Step& step, const PixelArt& art, std::string_view name, const Record* before);
Result<const Record*> add_frame(Step& step, const PixelArt& art, const Record* before);

/// What a cell holds for a colour, a swatch's id or "". A colour that the palette lacks joins it if there is room.
Result<std::string> ink_for(Step& step, const Record& art, std::string_view key, std::string_view text);

/// Paints a patch, in the cels' cells, so that the layer shows it in that frame.
void paint_cel(Step& step, const PixelArt& art, const Record& layer, const Record& frame, const Grid& patch);

struct Canvas {
  PixelArt art;
  const Record* layer;
  const Record* frame;

  /// From "id", "layer" and "frame": by default the top layer and the first frame, which are made if there is none.
  static Result<Canvas> of(Step& step);
  Grid pixels(Step& step) const;
  void paint(Step& step, const Grid& patch) const { paint_cel(step, art, *layer, *frame, patch); }
};

}  // namespace troupe::art
