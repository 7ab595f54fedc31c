#include "client/host/display.hpp"

#include <GLFW/glfw3.h>

#include "client/link/platform.hpp"

namespace troupe::host {
namespace {

std::unexpected<Error> cannot(std::string_view what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  auto error = fail("Cannot {}: {}.", what, reason != nullptr ? reason : "no reason was given");
  glfwTerminate();
  return error;
}

}  // namespace

Result<> reach_display(const char* program) {
  if (client::platform::environment("WAYLAND_DISPLAY").empty()) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) return cannot("reach a display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, GLFW_WAYLAND_APP_ID})
    glfwWindowHintString(hint, program);
  return {};
}

Result<GLFWwindow*> open_window(int width, int height) {
  GLFWwindow* handle = glfwCreateWindow(width, height, "Troupe", nullptr, nullptr);
  if (handle == nullptr) return cannot("open a window with OpenGL 3.3");
  glfwMakeContextCurrent(handle);
  glfwSwapInterval(1);
  return handle;
}

}  // namespace troupe::host
