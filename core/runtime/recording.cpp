#include "core/runtime/recording.hpp"

#include "core/base/text.hpp"

namespace troupe::runtime {
namespace {

/// Ten days.
constexpr double longest_stretch = 60.0 * 3600 * 24 * 10;

std::unexpected<Error> unknown(std::string_view word, std::string_view what,
                               const std::vector<std::string_view>& known) {
  return fail("{} is not {}. The nearest is {}.", in_quotes(word), what, in_quotes(nearest(word, known)));
}

Result<> hold(Input& input, std::string_view action, double strength, std::span<const Binding> bindings) {
  const auto known = std::ranges::to<std::vector<std::string_view>>(bindings | std::views::transform(&Binding::action));
  if (!std::ranges::contains(known, action)) return unknown(action, "an input action", known);
  if (strength > 0) input.actions[std::string(action)] = strength;
  return {};
}

Result<> read_held(Input& input, const Json& held, std::span<const Binding> bindings) {
  if (held.is_string()) return hold(input, held.get_string(), 1, bindings);
  const auto wrong = fail(R"("hold" must be a list of actions, or an object that gives each a strength from 0 to 1.)");
  if (held.is_array()) {
    for (const Json& action : held.get_array()) {
      if (!action.is_string()) return wrong;
      TROUPE_TRY(hold(input, action.get_string(), 1, bindings));
    }
    return {};
  }
  if (!held.is_object()) return wrong;
  for (const auto& [action, value] : held.get_object()) {
    const auto strength = as_number(&value);
    if (!strength || *strength < 0 || *strength > 1) return wrong;
    TROUPE_TRY(hold(input, action, *strength, bindings));
  }
  return {};
}

Result<Stretch> read_stretch(const Json& entry, std::span<const Binding> bindings) {
  if (!entry.is_object()) return fail(R"(It must be an object such as {{"frames": 30, "hold": ["right"]}}.)");
  Stretch stretch;
  for (const auto& [key, value] : entry.get_object()) {
    if (key == "frames") {
      const double steps = as_number(&value).value_or(-1);
      if (steps < 0 || steps > longest_stretch || steps != std::floor(steps))
        return fail(R"("frames" must be a whole number from 0 to {}.)", longest_stretch);
      stretch.steps = static_cast<std::uint64_t>(steps);
    } else if (key == "hold") {
      TROUPE_TRY(read_held(stretch.input, value, bindings));
    } else if (key == "pointer") {
      stretch.input.pointer = as_vec2(&value);
      if (!value.is_null() && (!stretch.input.pointer || !(length(*stretch.input.pointer) < 1e6)))
        return fail(R"("pointer" must be [x, y] on the game's screen.)");
    } else if (key == "until") {
      if (!value.is_string()) return fail(R"("until" must be a condition such as "Player.x > 300".)");
      stretch.until = value.get_string();
    } else {
      return unknown(key, "a key of an entry", {"frames", "hold", "pointer", "until"});
    }
  }
  if (!stretch.until.empty() && member(entry, "frames") == nullptr) stretch.steps = 600;
  return stretch;
}

Json held_json(const Input& input) {
  JsonArray names;
  JsonObject strengths;
  for (const auto& [action, strength] : input.actions) {
    if (strength == 1) names.emplace_back(action);
    strengths[action] = strength;
  }
  return names.size() == strengths.size() ? Json(std::move(names)) : Json(std::move(strengths));
}

}  // namespace

Result<std::vector<Stretch>> parse_stretches(const Json& json, std::span<const Binding> bindings) {
  const Json* list = json.is_object() ? member(json, "input") : &json;
  if (list == nullptr || !list->is_array())
    return fail(R"(The input must be a list such as [{{"frames": 30, "hold": ["right"]}}].)");
  std::vector<Stretch> stretches;
  for (const Json& entry : list->get_array()) {
    auto stretch = read_stretch(entry, bindings);
    if (!stretch) return fail("Entry {} of the input: {}", stretches.size() + 1, stretch.error().message);
    stretches.push_back(*std::move(stretch));
  }
  return stretches;
}

Result<Recording> Recording::parse(const Json& json, std::span<const Binding> bindings) {
  const auto stretches = parse_stretches(json, bindings);
  TROUPE_TRY(stretches);
  Recording recording;
  for (const Stretch& stretch : *stretches) {
    if (!stretch.until.empty())
      return fail(R"(Only `troupe play` takes "until". Its --save writes the input without it.)");
    recording.add(stretch.input, stretch.steps);
  }
  return recording;
}

Json Recording::json() const {
  JsonArray list;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    JsonObject entry{{"frames", ends_[i] - (i == 0 ? 0 : ends_[i - 1])}};
    if (!inputs_[i].actions.empty()) entry["hold"] = held_json(inputs_[i]);
    if (inputs_[i].pointer) entry["pointer"] = to_json(*inputs_[i].pointer);
    list.push_back(std::move(entry));
  }
  return list;
}

void Recording::add(const Input& input, std::uint64_t count) {
  if (count == 0) return;
  if (inputs_.empty() || inputs_.back() != input) {
    inputs_.push_back(input);
    ends_.push_back(steps());
  }
  ends_.back() += count;
}

const Input& Recording::at(std::uint64_t step) const {
  static const Input at_rest;
  const auto end = std::ranges::upper_bound(ends_, step);
  return end != ends_.end() ? inputs_[static_cast<std::size_t>(end - ends_.begin())] : at_rest;
}

}  // namespace troupe::runtime
