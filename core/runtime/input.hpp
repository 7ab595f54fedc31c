// What a player does, by the names of actions. A game sees nothing else of keys, mice and gamepads.
#pragma once

#include "core/document/model.hpp"

namespace troupe::runtime {

/// For one step.
struct Input {
  /// The actions that are not at rest, each with its strength up to 1.
  std::map<std::string, double, std::less<>> actions;
  /// On the game's screen; none while it is off it. Its button is the action "click".
  std::optional<Vec2> pointer;

  friend bool operator==(const Input&, const Input&) = default;
};

/// This step's input beside the last one's.
struct InputState {
  Input now;
  Input before;

  double strength(std::string_view action) const;
  /// From half its strength.
  bool held(std::string_view action) const;
  bool pressed(std::string_view action) const;
  bool released(std::string_view action) const;
};

struct Binding {
  std::string action;
  std::vector<std::string> controls;
  /// Its `action` record; none for a standard action that the project leaves as it is.
  RecordId record;
};

/// The standard actions (left, right, up, down, jump, use, accept, back, pause, click), each replaced by the project's
/// of its name, and then the project's others.
std::vector<Binding> bindings_of(const Model& project);

/// Every name of a control: "A" to "Z", "0" to "9", "F1" to "F12", "Space", "Enter", "Escape", "Tab", "Backspace",
/// "Left", "Right", "Up", "Down", "Shift", "Ctrl", "Alt"; "mouse:left", ":right", ":middle"; "pad:a", ":b", ":x", ":y",
/// ":lb", ":rb",
/// ":lt", ":rt", ":back", ":start", ":left", ":right", ":up", ":down", and "pad:leftx-" to "pad:righty+" for the
/// sticks.
std::span<const std::string> control_names();

/// `strength_of` gives a control's strength, from 0 to 1. Strengths are rounded to hundredths, so that they record
/// exactly.
Input read_controls(std::span<const Binding> bindings,
                    const std::function<double(std::string_view control)>& strength_of, std::optional<Vec2> pointer);

}  // namespace troupe::runtime
