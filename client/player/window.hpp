// The player's window, with its OpenGL context, keys and mouse.
#pragma once

#include "client/gfx/renderer.hpp"
#include "client/host/controls.hpp"

struct GLFWwindow;

namespace troupe::player {

class Window {
 public:
  struct Events {
    /// Each control that went down or came up, in order.
    std::vector<std::pair<std::string, bool>> controls;
    /// The window needs drawing again.
    bool stirred = false;
    bool close = false;
  };

  static Result<std::unique_ptr<Window>> open();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Sleeps until there is an event or `seconds` have passed. F11 and Alt+Enter switch full screen, and are not given.
  Events wait(double seconds);
  /// Titles the window, and gives it the game's shape at a size that suits the monitor.
  void suit(const std::string& title, Vec2 screen, bool fullscreen);

  /// These two are in the pixels that are drawn.
  Vec2 size() const;
  std::optional<Vec2> pointer() const;
  bool focused() const;

  /// Stretches the picture over `area` with no smoothing, and leaves the rest black.
  void show(const DrawList& list, const Box& area);
  /// That of the last `show`.
  Image picture() const;

 private:
  explicit Window(GLFWwindow* handle);
  void take_key(int key, int scancode, bool down, int modifiers);
  void set_fullscreen(bool fullscreen);

  GLFWwindow* handle_;
  std::optional<Renderer> renderer_;
  unsigned framebuffer_ = 0;
  Events events_;
  /// Where it was before it filled the screen: left, top, width and height.
  std::array<int, 4> windowed_{};
};

}  // namespace troupe::player
