// The pins of comments in the scene view: clicking one, and placing a new one.
#pragma once

#include "client/editor/project/comments.hpp"

namespace troupe::editor {

class Pins {
 public:
  Pins(Workspace& workspace, Comments& comments) : workspace_(workspace), comments_(comments) {}

  /// `hovered` is whether the pointer is over the scene and free. Returns whether the pins have taken it.
  bool update(bool hovered);
  void paint();
  /// Where in the window the open thread, or else the new comment, is pinned; nothing if that is not in this scene.
  std::optional<Vec2> anchor();

 private:
  struct Pin {
    const Thread* thread;
    /// In the window.
    Vec2 tip;
  };
  std::optional<Vec2> tip_of(const RecordId& on, Vec2 at);
  std::vector<Pin> in_view();
  void place();

  Workspace& workspace_;
  Comments& comments_;
  RecordId hovered_;
  bool pressed_ = false;
};

}  // namespace troupe::editor
