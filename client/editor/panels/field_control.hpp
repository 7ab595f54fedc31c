// The control for one property, chosen by its type in the schema.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// A property's value across the records being inspected.
struct SharedValue {
  /// That of the first.
  Json value;
  /// Whether the records differ: for a vector, in x and in y.
  std::array<bool, 2> mixed{};
};

struct FieldEdit {
  Json value;
  /// For a vector, the one part that was changed. Each record keeps its own other part.
  std::optional<std::size_t> part;
};

/// Draws the control `width` wide, and returns the new value in a frame in which it changed.
std::optional<FieldEdit> field_control(Desk& desk, const Field& field, const SharedValue& shared, float width);

}  // namespace troupe::editor
