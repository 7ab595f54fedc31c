// Draws a running game: its scenes through their cameras, what is anchored to the screen, and any transition.
#pragma once

#include "core/render/draw_list.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {

/// Where the game's screen goes in a window of this size, by the project's `scaling`. In whole pixels.
Box screen_in(const Model& project, Vec2 window);

class GameView {
 public:
  GameView();
  ~GameView();

  /// The screen, `width` by `height` pixels. While a transition pixelates, the list is smaller than that: stretch it
  /// with no smoothing. It is good until the next call.
  const DrawList& paint(const World& world, int width, int height, const ImageSource& images,
                        const FontSource& fonts = {}, std::size_t work_limit = std::numeric_limits<std::size_t>::max());
  /// The same on the CPU, at its full size.
  Image picture(const World& world, int width, int height, const ImageSource& images, const FontSource& fonts = {},
                std::size_t work_limit = std::numeric_limits<std::size_t>::max());

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::runtime
