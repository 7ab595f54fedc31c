// The ghost that lies over the scene, be it a proposal's or a comparison's, and the way to each of its differences.
#pragma once

#include "client/editor/project/ghost.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

class Review {
 public:
  explicit Review(Workspace& workspace) : workspace_(workspace) {}

  /// At the start of a frame.
  void update();

  /// A ghost of changes to the Workspace's model. Null puts it away.
  void show(std::shared_ptr<Ghost> ghost);
  Ghost* ghost() const { return ghost_.get(); }
  /// Changes whenever `ghost` does.
  std::uint64_t version() const { return version_; }

  /// Opens a scene that has differences, the open one by choice, and moves the view only if they are out of it.
  void bring_into_view();
  void go_to(const Difference& difference);
  /// A scene that exists only in the ghost, while the view shows that in place of the open one.
  const RecordId& visited_scene() const { return visited_; }
  void end_visit();

 private:
  /// Opens or visits the first scene that any of them is in, and returns the area that they take there.
  Box open_scene_of(std::span<const Difference> differences);
  std::pair<const Record*, std::uint64_t> attention();

  Workspace& workspace_;
  std::shared_ptr<Ghost> ghost_;
  std::uint64_t version_ = 0;

  RecordId visited_;
  Camera camera_before_visit_;
  /// Opening a scene or selecting something ends a visit.
  std::pair<const Record*, std::uint64_t> attention_before_visit_;
};

}  // namespace troupe::editor
