#include "client/editor/shell/window.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "client/host/display.hpp"

namespace troupe::editor {
namespace {

Window::Events& events_of(GLFWwindow* handle) {
  return static_cast<Window*>(glfwGetWindowUserPointer(handle))->pending();
}

/// ImGui knows only one state of Ctrl and Shift a frame, so it would miss a Ctrl+Z whose Ctrl came up before the next
/// frame. This takes such a change, and all after it, out of the queue.
std::vector<ImGuiInputEvent> hold_back_late_modifiers() {
  ImVector<ImGuiInputEvent>& queue = GImGui->InputEventsQueue;
  const auto is_modifier = [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key &&
           ((event.Key.Key & ImGuiMod_Mask_) != 0 || ImGui::IsLRModKey(event.Key.Key));
  };
  const auto acts = [&](const ImGuiInputEvent& event) {
    return event.Type != ImGuiInputEventType_MousePos && !is_modifier(event);
  };
  ImGuiInputEvent* late = std::find_if(std::ranges::find_if(queue, acts), queue.end(), is_modifier);
  std::vector<ImGuiInputEvent> held(late, queue.end());
  queue.resize(static_cast<int>(late - queue.begin()));
  return held;
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open() {
  TROUPE_TRY(host::reach_display("troupe-editor"));
  int width = 1440;
  int height = 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    const float scale = std::max(1.F, ImGui_ImplGlfw_GetContentScaleForMonitor(monitor));
    int room_width = 0;
    int room_height = 0;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_width, &room_height);
    width = std::clamp(room_width, 640, static_cast<int>(static_cast<float>(width) * scale));
    height = std::clamp(room_height, 480, static_cast<int>(static_cast<float>(height) * scale));
  }
  const auto handle = host::open_window(width, height);
  TROUPE_TRY(handle);
  return std::unique_ptr<Window>(new Window(*handle));
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
  glfwSetWindowSizeLimits(handle_, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowUserPointer(handle_, this);
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* from) { events_of(from).stirred = true; });
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* from, int, int) { events_of(from).stirred = true; });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* from) { events_of(from).close = true; });
  glfwSetDropCallback(handle_, [](GLFWwindow* from, int count, const char** paths) {
    events_of(from).dropped.insert(events_of(from).dropped.end(), paths, paths + count);
  });
  ImGui::CreateContext();
  install_kit(kit_);
  ImGui_ImplGlfw_InitForOpenGL(handle_, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

Window::Events Window::wait(std::optional<double> seconds) {
  if (!seconds) {
    glfwWaitEvents();
  } else if (*seconds > 0) {
    glfwWaitEventsTimeout(*seconds);
  } else {
    glfwPollEvents();
  }
  events_.stirred |= !GImGui->InputEventsQueue.empty() || events_.close || !events_.dropped.empty();
  return std::exchange(events_, {});
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::begin_frame(float user_scale) {
  const float scale = user_scale * std::max(1.F, ImGui_ImplGlfw_GetContentScaleForWindow(handle_));
  if (std::exchange(applied_scale_, scale) != scale) apply_theme(scale);
  kit_.redraw_at.reset();
  if (kit_.landmarks) kit_.landmarks->clear();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  const std::vector<ImGuiInputEvent> held = hold_back_late_modifiers();
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : held) GImGui->InputEventsQueue.push_back(event);
}

void Window::render_frame() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void Window::show_frame() { glfwSwapBuffers(handle_); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

std::pair<int, int> Window::pixel_size() const {
  std::pair<int, int> size;
  glfwGetFramebufferSize(handle_, &size.first, &size.second);
  return size;
}

void Window::point_at(Vec2 position) {
  ImGui_ImplGlfw_CursorEnterCallback(handle_, GLFW_TRUE);
  ImGui_ImplGlfw_CursorPosCallback(handle_, position.x, position.y);
}

void Window::resize(int width, int height) { glfwSetWindowSize(handle_, width, height); }

}  // namespace troupe::editor
