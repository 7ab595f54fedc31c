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
  /// A game draws what is anchored to its screen apart from the rest.
  enum class Part : std::uint8_t { all, unanchored, anchored };
  Part part = Part::all;
  /// The pixels that it may cover, if not all.
  std::optional<Box> area;
  /// Turns the picture about its top left, in degrees clockwise.
  double rotation = 0;
  /// Leaves out the shader of `camera`, so that objects show where they are.
  bool plain_camera = false;
  /// What a shader's node `progress` gives.
  double progress = 0;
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
  /// The list of the last `paint`, which was `interactive`, with what has been dragged since moved along. Null if
  /// that would not give what painting again does with the same view, images and options.
  const DrawList* follow(const Stage& stage);

  /// For a picture of several layers: `begin`, then `add` and `cover` from back to front, then `finish`.
  void begin(const Viewport& viewport, Color background, const PaintOptions& options);
  /// Takes no notice of the viewport's size, nor of the work limit. The background is only what a camera's shader sees.
  void add(const Stage& stage, const Viewport& viewport, const ImageSource& images, const PaintOptions& options);
  /// The same for one item that is on no stage.
  void add(const Item& item, const Viewport& viewport, const ImageSource& images, const PaintOptions& options);
  /// Puts all that has been drawn through a shader, for which it is `size` large, and lays that over `behind`.
  void shade(const Effect& shader, Vec2 size, Color behind, const ImageSource& images, const PaintOptions& options);
  struct Point {
    Vec2 at;
    Color color;
  };
  /// Plain colour between these pixels, which make a strip of triangles.
  void cover(std::span<const Point> strip);
  const DrawList& finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe
