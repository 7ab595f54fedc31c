// What the left button and the arrow keys do in the scene view: select, move, turn, scale and nudge.
#pragma once

#include "client/editor/project/workspace.hpp"
#include "client/editor/view/handles.hpp"

namespace troupe::editor {

class SelectTool {
 public:
  explicit SelectTool(Workspace& workspace) : workspace_(workspace) {}

  /// `hovered` is whether the pointer is over the scene and free for this tool.
  void update(bool hovered);
  void paint();
  /// Drops the gesture or marquee under way.
  void cancel();
  bool busy() const { return press_ || gesture_; }

 private:
  struct Press {
    /// In the scene, so that the view may zoom meanwhile.
    Vec2 point;
    RecordId hit;
    std::optional<Handle> handle;
    std::vector<RecordId> selection_before;
    bool dragging = false;
  };

  void find_frame();
  void hover();
  void press();
  void begin_drag();
  void drag();
  void release();

  void nudge();
  void show(Vec2 to, Gesture::Modifiers held);
  void store(std::string_view verb);
  void paint_selection();
  bool within_selection(const Item& item) const;
  Vec2 pointer() const;

  Workspace& workspace_;
  std::optional<Frame> frame_;
  std::pair<std::uint64_t, std::uint64_t> framed_{~0ULL, 0};
  std::vector<Handle> handles_;
  RecordId hovered_;
  /// The scene point for which `hovered_` was found. Others' edits are not worth looking again.
  std::optional<Vec2> hovered_at_;
  std::optional<Press> press_;
  std::optional<Gesture> gesture_;
  /// How far the arrow keys have gone since the first went down.
  Vec2 nudged_;
  /// What the gesture was last shown with.
  std::pair<Vec2, Gesture::Modifiers> shown_;
};

}  // namespace troupe::editor
