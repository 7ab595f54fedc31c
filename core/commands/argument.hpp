// The arguments of a command or of an agent's tool. Their checks, their JSON Schema and the reference follow from
// these.
#pragma once

#include "core/commands/hints.hpp"

namespace troupe {

enum class Takes { text, texts, choice, id, ids, alias, flag, count, vector, area, object, list };

struct Argument {
  std::string_view name;
  Takes takes;
  bool required = false;
  std::string_view help;
  /// For `Takes::choice`.
  std::span<const std::string_view> choices;
  /// For `Takes::count`.
  Range range{0, 1e15};

  bool accepts(const Json& value) const;
  /// What `accepts` wants, as in "a list of ids".
  std::string expectation() const;
  /// With no `$ref` or `oneOf`, which some clients cannot read.
  JsonObject schema() const;
};

/// Refuses a key that is unknown, missing or of the wrong type. Null counts as left out. `owner` is the command's name.
Result<> check_arguments(const JsonObject& given, std::span<const Argument> arguments, std::string_view owner);

/// The JSON Schema of an object with these keys and no others.
JsonObject schema_of(std::span<const Argument> arguments);

/// A value as JSON, cut short for use in a sentence.
std::string shown(const Json& value);

}  // namespace troupe
