// Draws tile layers: tile by tile from near, and from cached pictures of many tiles from afar.
#pragma once

#include "core/render/list_builder.hpp"
#include "core/scene/tile_view.hpp"

namespace troupe {

/// Keeps its own atlas and pictures from one frame to the next, so a Painter holds one.
class TilePainter {
 public:
  struct Options {
    /// For animated tiles.
    double time_ms = 0;
    /// The viewport's. Below 1, crisp tiles may be blended.
    double zoom = 1;
    /// Spreads the work on far views over several frames, in place of finishing it in this one.
    bool interactive = false;
  };

  TilePainter();
  TilePainter(TilePainter&&) noexcept;
  TilePainter& operator=(TilePainter&&) noexcept;
  ~TilePainter();

  /// Once a frame, before any `paint`. Forgets what has fallen out of use.
  void begin_frame(const Options& options);
  /// `to_pixels` leads from the layer's own coordinates to the picture's. Culls to `list.view()`, and asks `images`
  /// only for what is in view. The caller sets the list's owner.
  void paint(ListBuilder& list, const TileView& view, const Transform& to_pixels, Color tint,
             const ImageSource& images);

  /// Whether this frame left work for the next, which should then be drawn at once.
  bool unfinished() const;
  /// How long after `time_ms` an animated tile of this frame next changes; nothing if none was drawn.
  std::optional<double> next_change_ms() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe
