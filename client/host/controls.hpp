// What a person is doing with keys, mouse and gamepads, gathered between the steps of a game.
#pragma once

#include <deque>

#include "core/runtime/input.hpp"

struct GLFWgamepadstate;

namespace troupe::host {

/// Controls are known by the names of `runtime::control_names`.
using Strengths = std::map<std::string, double, std::less<>>;

/// Adds what is not at rest on one gamepad, keeping the greater strength.
void add_gamepad(Strengths& strengths, const GLFWgamepadstate& pad);
/// All that are plugged in, as one. GLFW must have been started.
Strengths read_gamepads();

class Controls {
 public:
  /// Each press and each release is seen by a step of its own, however soon the next follows.
  void set(std::string_view control, double strength);
  /// Those of a gamepad that are left out are at rest.
  void set_gamepad(const Strengths& strengths);
  /// On the game's screen, or none.
  void point(std::optional<Vec2> pointer) { pointer_ = pointer; }
  /// For when the game loses the keys.
  void release_all();
  /// Forgets presses and releases that no step has seen, such as those made while the game stood.
  void settle();

  /// For one step.
  runtime::Input take(std::span<const runtime::Binding> bindings);

 private:
  struct Control {
    double seen = 0;
    std::deque<double> unseen;
  };
  std::map<std::string, Control, std::less<>> controls_;
  std::optional<Vec2> pointer_;
};

/// Where a point of the window lies on a game's screen of `size` that is shown in `area`; none outside it.
std::optional<Vec2> on_screen(Vec2 point, const Box& area, Vec2 size);

}  // namespace troupe::host
