// Input for a run of steps, as a person played it or an agent wrote it.
#pragma once

#include "core/runtime/input.hpp"

namespace troupe::runtime {

/// Steps in which the same is held.
struct Stretch {
  Input input;
  std::uint64_t steps = 1;
  /// A condition that ends it sooner, for a playtest. Empty if there is none.
  std::string until;
};

/// From the JSON that `Recording::parse` takes.
Result<std::vector<Stretch>> parse_stretches(const Json& json, std::span<const Binding> bindings);

class Recording {
 public:
  /// From `[{"frames": 30, "hold": ["right"], "pointer": [x, y]}, …]`, or an object with that as its "input". An action
  /// that `bindings` lacks is an error.
  static Result<Recording> parse(const Json& json, std::span<const Binding> bindings);
  Json json() const;

  /// Adds steps at the end.
  void add(const Input& input, std::uint64_t steps = 1);
  std::uint64_t steps() const { return ends_.empty() ? 0 : ends_.back(); }
  /// Counting from 0. Past the end, nothing is held.
  const Input& at(std::uint64_t step) const;

 private:
  std::vector<Input> inputs_;
  std::vector<std::uint64_t> ends_;
};

}  // namespace troupe::runtime
