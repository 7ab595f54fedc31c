#include "client/player/window.hpp"

#include <GLFW/glfw3.h>
#include <epoxy/gl.h>

#include "client/host/display.hpp"

namespace troupe::player {
namespace {

Window& window_of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

/// Empty for a key that no game can use. A letter is the one that is printed on the key, as it is in the editor.
std::string control_of(int key, int scancode) {
  const bool on_keypad = key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_EQUAL;
  const char* printed = on_keypad ? nullptr : glfwGetKeyName(key, scancode);
  if (printed != nullptr && printed[0] >= 'a' && printed[0] <= 'z') return {static_cast<char>(printed[0] - 'a' + 'A')};
  if ((key >= GLFW_KEY_A && key <= GLFW_KEY_Z) || (key >= GLFW_KEY_0 && key <= GLFW_KEY_9))
    return {static_cast<char>(key)};
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  constexpr std::pair<int, const char*> named[] = {{GLFW_KEY_SPACE, "Space"},
                                                   {GLFW_KEY_ENTER, "Enter"},
                                                   {GLFW_KEY_KP_ENTER, "Enter"},
                                                   {GLFW_KEY_ESCAPE, "Escape"},
                                                   {GLFW_KEY_TAB, "Tab"},
                                                   {GLFW_KEY_BACKSPACE, "Backspace"},
                                                   {GLFW_KEY_LEFT, "Left"},
                                                   {GLFW_KEY_RIGHT, "Right"},
                                                   {GLFW_KEY_UP, "Up"},
                                                   {GLFW_KEY_DOWN, "Down"},
                                                   {GLFW_KEY_LEFT_SHIFT, "Shift"},
                                                   {GLFW_KEY_RIGHT_SHIFT, "Shift"},
                                                   {GLFW_KEY_LEFT_CONTROL, "Ctrl"},
                                                   {GLFW_KEY_RIGHT_CONTROL, "Ctrl"},
                                                   {GLFW_KEY_LEFT_ALT, "Alt"},
                                                   {GLFW_KEY_RIGHT_ALT, "Alt"}};
  const auto* found = std::ranges::find(named, key, &std::pair<int, const char*>::first);
  return found != std::end(named) ? found->second : "";
}

/// The one that holds the middle of the window.
GLFWmonitor* monitor_of(const std::array<int, 4>& place) {
  int count = 0;
  GLFWmonitor* const* monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const int x = place[0] + place[2] / 2 - left;
    const int y = place[1] + place[3] / 2 - top;
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode != nullptr && x >= 0 && y >= 0 && x < mode->width && y < mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open() {
  TROUPE_TRY(host::reach_display("troupe-player"));
  const auto handle = host::open_window(960, 540);
  TROUPE_TRY(handle);
  std::unique_ptr<Window> window(new Window(*handle));
  Result<Renderer> renderer = Renderer::create();
  TROUPE_TRY(renderer);
  window->renderer_ = *std::move(renderer);
  glGenFramebuffers(1, &window->framebuffer_);
  return window;
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
  glfwSetWindowSizeLimits(handle_, 160, 90, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowUserPointer(handle_, this);
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* from) { window_of(from).events_.stirred = true; });
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* from, int, int) { window_of(from).events_.stirred = true; });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* from) { window_of(from).events_.close = true; });
  glfwSetKeyCallback(handle_, [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
    if (action != GLFW_REPEAT) window_of(from).take_key(key, scancode, action == GLFW_PRESS, modifiers);
  });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* from, int button, int action, int) {
    constexpr std::array names{"mouse:left", "mouse:right", "mouse:middle"};
    if (button >= std::ssize(names)) return;
    window_of(from).events_.controls.emplace_back(names.at(static_cast<std::size_t>(button)), action == GLFW_PRESS);
  });
}

Window::~Window() {
  renderer_.reset();
  glfwTerminate();
}

void Window::take_key(int key, int scancode, bool down, int modifiers) {
  if (down && (key == GLFW_KEY_F11 || (key == GLFW_KEY_ENTER && (modifiers & GLFW_MOD_ALT) != 0))) {
    return set_fullscreen(glfwGetWindowMonitor(handle_) == nullptr);
  }
  if (std::string control = control_of(key, scancode); !control.empty()) {
    events_.controls.emplace_back(std::move(control), down);
  }
}

Window::Events Window::wait(double seconds) {
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  return std::exchange(events_, {});
}

void Window::suit(const std::string& title, Vec2 screen, bool fullscreen) {
  glfwSetWindowTitle(handle_, title.c_str());
  if (glfwGetWindowMonitor(handle_) != nullptr) return;
  std::array<int, 4> room{0, 0, 1280, 720};
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, room.data(), &room[1], &room[2], &room[3]);
  const double fitting = std::min(room[2] / screen.x, room[3] / screen.y);
  // A small game grows by whole pixels, to about two thirds of the monitor.
  const double zoom = fitting < 1 ? fitting * 0.9 : std::max(1.0, std::floor(fitting * 0.7));
  const int width = std::max(1, static_cast<int>(screen.x * zoom));
  const int height = std::max(1, static_cast<int>(screen.y * zoom));
  glfwSetWindowMonitor(handle_, nullptr, room[0] + (room[2] - width) / 2, room[1] + (room[3] - height) / 2, width,
                       height, GLFW_DONT_CARE);
  if (fullscreen) set_fullscreen(true);
}

void Window::set_fullscreen(bool fullscreen) {
  auto& [left, top, width, height] = windowed_;
  if (!fullscreen) return glfwSetWindowMonitor(handle_, nullptr, left, top, width, height, GLFW_DONT_CARE);
  glfwGetWindowPos(handle_, &left, &top);
  glfwGetWindowSize(handle_, &width, &height);
  GLFWmonitor* monitor = monitor_of(windowed_);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode != nullptr) glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(handle_, &width, &height);
  return {std::max<double>(1, width), std::max<double>(1, height)};
}

std::optional<Vec2> Window::pointer() const {
  if (glfwGetWindowAttrib(handle_, GLFW_HOVERED) == GLFW_FALSE) return std::nullopt;
  Vec2 point;
  glfwGetCursorPos(handle_, &point.x, &point.y);
  int width = 0;
  glfwGetWindowSize(handle_, &width, nullptr);
  return point * (size().x / std::max(1, width));
}

bool Window::focused() const { return glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE; }

void Window::show(const DrawList& list, const Box& area) {
  if (!renderer_) return;
  const GlTexture picture = renderer_->draw(list);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture, 0);
  // The picture's first row is its top, and the window's its bottom.
  const double height = size().y;
  glBlitFramebuffer(0, 0, list.width, list.height, static_cast<int>(area.min.x), static_cast<int>(height - area.min.y),
                    static_cast<int>(area.max.x), static_cast<int>(height - area.max.y), GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glfwSwapBuffers(handle_);
  renderer_->free_unused();
}

Image Window::picture() const { return renderer_ ? renderer_->read_back() : Image(); }

}  // namespace troupe::player
