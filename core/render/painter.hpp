// Turns a Stage into a DrawList, culled to a view and batched.
#pragma once

#include <optional>

#include "core/render/draw_list.hpp"
#include "core/scene/stage.hpp"

namespace troupe {

/// The part of a scene that a picture shows. A scene point `p` lands on the pixel `(p - origin) * zoom`.
struct Viewport {
  /// The scene point at the top left.
  Vec2 origin;
  /// Pixels of the picture for one unit of the scene.
  double zoom = 1;
  int width = 0;
  int height = 0;
};

struct PaintOptions {
  /// In place of the scene's own.
  std::optional<Color> background;
  /// Leaves out these records and what is under them.
  std::vector<RecordId> hidden;
  /// Gives up past about this much work, counted in vertices, and marks the list as `cut_short`.
  std::size_t work_limit = std::numeric_limits<std::size_t>::max();
  /// For animations, in milliseconds. At 0 each shows its first frame.
  double time = 0;
  /// Leaves out the render layers that this camera does not see. For parallax there is `Stage::look_from`.
  RecordId camera;
  /// Spreads the work on a far view of many tiles over several frames, each of which is due at once.
  bool interactive = false;
};

/// Keeps glyphs and prepared images from one frame to the next, so keep one for each view.
class Painter {
 public:
  Painter();
  Painter(Painter&&) noexcept;
  Painter& operator=(Painter&&) noexcept;
  ~Painter();

  /// The list is good until the next call. A sprite whose image `images` does not give is drawn as a placeholder.
  const DrawList& paint(const Stage& stage, const Viewport& viewport, const ImageSource& images,
                        const PaintOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe
