// Dragging assets into the scene view: a ghost of what they would make, snapped, and the drop that makes it.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "client/editor/project/snapping.hpp"

namespace troupe::editor {

class Placing {
 public:
  explicit Placing(Desk& desk) : desk_(desk) {}

  /// Just after the widget that takes the drop.
  void update();
  void paint();
  void cancel();

 private:
  void begin(const std::vector<RecordId>& assets);

  Desk& desk_;
  /// Those that are held over the scene.
  std::vector<RecordId> assets_;
  /// Around the ghost, from where its first object stands.
  Box box_;
  Vec2 at_;
  Snapper snapper_;
  /// What is said beside the pointer while there is no ghost.
  std::string remark_;
};

}  // namespace troupe::editor
