// What the left button and the arrow keys do in the scene view: select, move, turn, scale and nudge.
#pragma once

#include "client/editor/panels/desk.hpp"
#include "client/editor/view/handles.hpp"
#include "client/editor/view/marks.hpp"
#include "client/editor/view/tool.hpp"

namespace troupe::editor {

class SelectTool : public Tool {
 public:
  explicit SelectTool(Desk& desk) : desk_(desk), workspace_(desk.workspace) {}

  bool active() override { return true; }
  void draw_strip() override;
  void update(bool hovered) override;
  /// Paints nothing in a frame in which another tool had the pointer.
  void paint() override;
  void cancel() override;
  bool busy() const override { return press_ || gesture_; }
  /// Around the selection, in the scene. Empty unless this tool has the pointer.
  Box extent() const;

 private:
  struct Press {
    /// In the scene, so that the view may zoom meanwhile.
    Vec2 point;
    /// Where the pointer was last seen.
    Vec2 reached;
    RecordId hit;
    std::optional<Handle> handle;
    std::vector<RecordId> selection_before;
    Marquee marquee;
    /// How many objects the marquee touches.
    std::size_t marked = 0;
    bool dragging = false;
    bool twice = false;
  };

  bool marking() const { return press_ && press_->dragging && !gesture_; }
  void find_frame();
  void hover();
  void press();
  void begin_drag();
  void drag();
  /// Selects what the marquee touches, if that is no more than `most`: every panel follows each new selection.
  void mark(std::size_t most);
  void release();
  void open_what_is_hit();
  void show_originals();
  /// What a click there selects, which is never a tile layer.
  RecordId object_at(Vec2 pixel);

  void nudge();
  void show(Vec2 to, Gesture::Modifiers held);
  /// Ends the gesture.
  void store(std::string_view verb);
  void paint_selection();
  bool within_selection(const Item& item) const;
  Vec2 pointer() const;

  Desk& desk_;
  Workspace& workspace_;
  /// The frame in which it last had the pointer.
  int updated_ = -1;
  std::optional<Frame> frame_;
  std::pair<std::uint64_t, std::uint64_t> framed_{~0ULL, 0};
  std::vector<Handle> handles_;
  RecordId hovered_;
  /// The scene point for which `hovered_` was found. Others' edits are not worth looking again.
  std::optional<Vec2> hovered_at_;
  std::optional<Press> press_;
  std::optional<Gesture> gesture_;
  Snapper snapper_;
  /// What of the selection lines up, as it stood when the gesture began.
  Box moving_;
  /// Whether the move is to leave the objects behind and make copies.
  bool copying_ = false;
  /// How far the arrow keys have gone since the first went down.
  Vec2 nudged_;
  /// What the gesture was last shown with.
  std::pair<Vec2, Gesture::Modifiers> shown_;
};

}  // namespace troupe::editor
