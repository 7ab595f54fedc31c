// The kinds of record, each with its properties in a form that code can walk without knowing their types.
#pragma once

#include <span>
#include <vector>

#include "core/schema/property.hpp"

namespace troupe {

enum class ValueType { flag, number, vector, color, text, choice, reference, file, points };

/// A Property with its type erased.
struct Field {
  ValueType type = ValueType::text;
  std::string_view key;
  std::string_view label;
  std::string_view help;
  /// The inspector heading that it stands under.
  std::string_view section;
  Json initial;
  Range range;
  double step = 1;
  std::span<const std::string_view> choices;
  /// For a reference, the kind that it points at; empty for any.
  std::string_view target;
  bool multiline = false;
  bool derived = false;
  Condition only_for;

  bool accepts(const Json& value) const;
  /// What `accepts` wants, as in "a number from 0 to 1".
  std::string expectation() const;
};

/// What a kind is for, which decides where it may stand in the tree.
enum class Family { settings, scene, asset, object, comment };

struct Kind {
  std::string_view name;
  std::string_view label;
  Family family;
  std::string_view help;
  /// Typical `values` for `create`, as JSON text. Empty for a kind that `create` does not make.
  std::string_view example;
  std::vector<Field> fields;

  const Field* field(std::string_view key) const;
};

std::span<const Kind> all_kinds();
const Kind* find_kind(std::string_view name);

/// Keys that start with this hold a team's own values, of any shape, on a record of any kind.
inline constexpr std::string_view custom_key_prefix = "property/";

/// Whether a key says what and where a record is. Such a key has commands of its own, and is no property.
constexpr bool is_structural(std::string_view key) { return key == "kind" || key == "place" || key == "deleted"; }

}  // namespace troupe
