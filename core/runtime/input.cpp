#include "core/runtime/input.hpp"

#include "core/schema/game_properties.hpp"

namespace troupe::runtime {
namespace {

double strength_in(const Input& input, std::string_view action) {
  const auto found = input.actions.find(action);
  return found != input.actions.end() ? found->second : 0;
}

bool held_in(const Input& input, std::string_view action) { return strength_in(input, action) >= 0.5; }

std::vector<std::string> list_controls() {
  std::vector<std::string> names;
  for (char letter = 'A'; letter <= 'Z'; ++letter) names.emplace_back(1, letter);
  for (char digit = '0'; digit <= '9'; ++digit) names.emplace_back(1, digit);
  for (int number = 1; number <= 12; ++number) names.push_back(fmt::format("F{}", number));
  names.insert(names.end(), {"Space", "Enter", "Escape", "Tab", "Backspace", "Left", "Right", "Up", "Down", "Shift",
                             "Ctrl", "Alt", "mouse:left", "mouse:right", "mouse:middle"});
  for (const Text button :
       {"a", "b", "x", "y", "lb", "rb", "lt", "rt", "back", "start", "left", "right", "up", "down"}) {
    names.push_back(fmt::format("pad:{}", button));
  }
  for (const Text axis : {"leftx", "lefty", "rightx", "righty"}) {
    for (const char sign : {'-', '+'}) names.push_back(fmt::format("pad:{}{}", axis, sign));
  }
  return names;
}

}  // namespace

double InputState::strength(std::string_view action) const { return strength_in(now, action); }
bool InputState::held(std::string_view action) const { return held_in(now, action); }
bool InputState::pressed(std::string_view action) const { return held_in(now, action) && !held_in(before, action); }
bool InputState::released(std::string_view action) const { return !held_in(now, action) && held_in(before, action); }

std::vector<Binding> bindings_of(const Model& project) {
  std::vector<Binding> bindings{
      {"left", {"Left", "A", "pad:left", "pad:leftx-"}},
      {"right", {"Right", "D", "pad:right", "pad:leftx+"}},
      {"up", {"Up", "W", "pad:up", "pad:lefty-"}},
      {"down", {"Down", "S", "pad:down", "pad:lefty+"}},
      {"jump", {"Space", "pad:a"}},
      {"use", {"E", "X", "pad:x"}},
      {"accept", {"Enter", "Space", "pad:a"}},
      {"back", {"Backspace", "pad:b"}},
      {"pause", {"Escape", "P", "pad:start"}},
      {"click", {"mouse:left"}},
  };
  const Record* settings = project.find_live(settings_id());
  if (settings == nullptr) return bindings;
  for (const Record* action : settings->children) {
    const Text name = action->get(props::name);
    if (!action->is("action") || name.empty()) continue;
    auto binding = std::ranges::find(bindings, name, &Binding::action);
    if (binding == bindings.end()) binding = bindings.insert(binding, {std::string(name)});
    // Two people may each have added an action of one name, and then the controls of both count.
    if (!binding->record) *binding = {std::string(name), {}, action->id};
    const Json& controls = read(action->values.if_contains(props::controls.key), props::controls);
    for (const Json& control : controls.get_array()) binding->controls.emplace_back(control.get_string());
  }
  return bindings;
}

std::span<const std::string> control_names() {
  static const std::vector<std::string> names = list_controls();
  return names;
}

Input read_controls(std::span<const Binding> bindings, const std::function<double(std::string_view)>& strength_of,
                    std::optional<Vec2> pointer) {
  Input input;
  for (const Binding& binding : bindings) {
    double strength = 0;
    for (const std::string& control : binding.controls) strength = std::max(strength, strength_of(control));
    strength = std::round(std::min(strength, 1.0) * 100) / 100;
    if (strength > 0) input.actions[binding.action] = strength;
  }
  if (pointer) input.pointer = Vec2{std::round(pointer->x * 4) / 4, std::round(pointer->y * 4) / 4};
  return input;
}

}  // namespace troupe::runtime
