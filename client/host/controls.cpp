#include "client/host/controls.hpp"

#include <GLFW/glfw3.h>

namespace troupe::host {
namespace {

/// A stick at rest is seldom exactly in the middle.
constexpr double dead_zone = 0.2;
/// Two whole taps. More would make a game that has fallen behind act on old input.
constexpr std::size_t most_unseen = 4;

bool is_held(double strength) { return strength >= 0.5; }

}  // namespace

void add_gamepad(Strengths& strengths, const GLFWgamepadstate& pad) {
  const auto add = [&](const std::string& name, double tilt) {
    if (tilt <= dead_zone) return;
    double& strength = strengths["pad:" + name];
    strength = std::max(strength, std::min(1.0, (tilt - dead_zone) / (1 - dead_zone)));
  };
  constexpr std::pair<const char*, int> buttons[] = {{"a", GLFW_GAMEPAD_BUTTON_A},
                                                     {"b", GLFW_GAMEPAD_BUTTON_B},
                                                     {"x", GLFW_GAMEPAD_BUTTON_X},
                                                     {"y", GLFW_GAMEPAD_BUTTON_Y},
                                                     {"lb", GLFW_GAMEPAD_BUTTON_LEFT_BUMPER},
                                                     {"rb", GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER},
                                                     {"back", GLFW_GAMEPAD_BUTTON_BACK},
                                                     {"start", GLFW_GAMEPAD_BUTTON_START},
                                                     {"left", GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
                                                     {"right", GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
                                                     {"up", GLFW_GAMEPAD_BUTTON_DPAD_UP},
                                                     {"down", GLFW_GAMEPAD_BUTTON_DPAD_DOWN}};
  for (const auto& [name, button] : buttons) add(name, pad.buttons[button] == GLFW_PRESS ? 1 : 0);
  constexpr std::pair<const char*, int> sticks[] = {{"leftx", GLFW_GAMEPAD_AXIS_LEFT_X},
                                                    {"lefty", GLFW_GAMEPAD_AXIS_LEFT_Y},
                                                    {"rightx", GLFW_GAMEPAD_AXIS_RIGHT_X},
                                                    {"righty", GLFW_GAMEPAD_AXIS_RIGHT_Y}};
  for (const auto& [name, axis] : sticks) {
    add(std::string(name) + (pad.axes[axis] < 0 ? '-' : '+'), std::abs(pad.axes[axis]));
  }
  // A trigger rests at -1.
  add("lt", (pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2);
  add("rt", (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2);
}

Strengths read_gamepads() {
  Strengths strengths;
  for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
    if (GLFWgamepadstate pad; glfwGetGamepadState(joystick, &pad) == GLFW_TRUE) add_gamepad(strengths, pad);
  }
  return strengths;
}

void Controls::set(std::string_view control, double strength) {
  auto found = controls_.find(control);
  if (found == controls_.end() && strength == 0) return;
  if (found == controls_.end()) found = controls_.emplace(control, Control()).first;
  auto& [seen, unseen] = found->second;
  double& latest = unseen.empty() ? seen : unseen.back();
  if (is_held(latest) == is_held(strength)) {
    latest = strength;
    return;
  }
  unseen.push_back(strength);
  if (unseen.size() > most_unseen) unseen.erase(unseen.begin(), unseen.begin() + 2);
}

void Controls::set_gamepad(const Strengths& strengths) {
  for (const auto& [name, control] : controls_) {
    if (name.starts_with("pad:") && !strengths.contains(name)) set(name, 0);
  }
  for (const auto& [name, strength] : strengths) set(name, strength);
}

void Controls::release_all() {
  for (const auto& [name, control] : controls_) set(name, 0);
  pointer_.reset();
}

void Controls::settle() {
  for (auto& [name, control] : controls_) {
    if (!control.unseen.empty()) control.seen = control.unseen.back();
    control.unseen.clear();
  }
}

runtime::Input Controls::take(std::span<const runtime::Binding> bindings) {
  for (auto& [name, control] : controls_) {
    if (control.unseen.empty()) continue;
    control.seen = control.unseen.front();
    control.unseen.pop_front();
  }
  const auto strength_of = [this](std::string_view name) {
    const auto found = controls_.find(name);
    return found != controls_.end() ? found->second.seen : 0;
  };
  return runtime::read_controls(bindings, strength_of, pointer_);
}

std::optional<Vec2> on_screen(Vec2 point, const Box& area, Vec2 size) {
  const Vec2 inset = point - area.min;
  const Vec2 shown = area.size();
  if (!(inset.x >= 0 && inset.y >= 0 && inset.x < shown.x && inset.y < shown.y)) return std::nullopt;
  return Vec2{inset.x * size.x / shown.x, inset.y * size.y / shown.y};
}

}  // namespace troupe::host
