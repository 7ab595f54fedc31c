// Starting GLFW, and opening a window that Troupe's renderer can draw in. After a failure GLFW has been ended again.
#pragma once

#include "core/base/result.hpp"

struct GLFWwindow;

namespace troupe::host {

/// The window system knows the windows by `program`.
Result<> reach_display(const char* program);
/// Its OpenGL context is made current.
Result<GLFWwindow*> open_window(int width, int height);

}  // namespace troupe::host
