// The inspector's view of an instance: the objects of its prefab, each with the values that can be overridden.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "core/document/prefab.hpp"

namespace troupe::editor {

class InstanceSection {
 public:
  explicit InstanceSection(Desk& desk) : desk_(desk) {}

  /// Open the prefab, apply, reset and unpack.
  void draw_buttons(const Record& instance);
  void draw_objects(const Record& instance);

 private:
  /// Returns whether it is open.
  bool draw_heading(const InnerObject& inner, std::size_t overrides);
  void draw_values(const Record& instance, const InnerObject& inner);

  Desk& desk_;
  Expansion expansion_;
  /// The instance and the Workspace's revision that `expansion_` is of.
  std::pair<RecordId, std::uint64_t> expanded_;
  /// The path of the one object whose values show.
  std::string open_;
};

}  // namespace troupe::editor
