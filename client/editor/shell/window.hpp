// The editor's window, with its OpenGL and ImGui contexts.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "client/editor/kit/theme.hpp"
#include "core/base/result.hpp"

struct GLFWwindow;

namespace troupe::editor {

class Window {
 public:
  /// What happened beside ImGui's own input.
  struct Events {
    /// There is input for ImGui, or the window needs drawing again.
    bool stirred = false;
    bool close = false;
    std::vector<std::filesystem::path> dropped;
  };

  static Result<std::unique_ptr<Window>> open();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Sleeps until there is an event, `wake` is called or `seconds` have passed.
  Events wait(std::optional<double> seconds);
  /// From any thread.
  static void wake();

  void begin_frame(float user_scale);
  void render_frame();
  void show_frame();
  void set_title(const std::string& title);
  std::pair<int, int> pixel_size() const;

  // For scripts, which stand in for the window system.
  void point_at(Vec2 position);
  void resize(int width, int height);
  Events& pending() { return events_; }

 private:
  explicit Window(GLFWwindow* handle);

  GLFWwindow* handle_;
  Kit kit_;
  Events events_;
  std::string title_;
  float applied_scale_ = 0;
};

}  // namespace troupe::editor
