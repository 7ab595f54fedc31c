// The OpenGL 3.3 renderer. Every call, the destructor too, needs the context that was current in `create`.
#pragma once

#include <memory>

#include "core/base/result.hpp"
#include "core/render/draw_list.hpp"

namespace troupe {

/// The name of a GL texture. Its first row is the top, so ImGui shows it upright with its default coordinates.
using GlTexture = unsigned;

class Renderer {
 public:
  /// Fails where the current context is older than OpenGL 3.3.
  static Result<Renderer> create();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Draws into the renderer's own texture, which keeps the picture until the next call. Leaves the default
  /// framebuffer bound; sets the viewport, blending and the scissor test as it needs.
  GlTexture draw(const DrawList& list);
  /// The picture of the last `draw`.
  Image read_back() const;

  /// A copy of `image` for the interface, halved or enlarged to fit `longest_side`. Cheap after the first
  /// call. It is good until `free_unused`, so ask again in each frame.
  GlTexture thumbnail(const std::shared_ptr<const Image>& image, int longest_side = 256);

  /// Call after each frame is shown. Frees the textures of images that are gone, or were not used for many frames.
  void free_unused();
  /// How many images have a copy in GL.
  std::size_t texture_count() const;

 private:
  struct State;
  explicit Renderer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// What has been drawn to the window and not yet swapped, for a screenshot.
Image read_window(int width, int height);

}  // namespace troupe
