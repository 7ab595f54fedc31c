// The scene of a timeline's subject at the playhead, on a Stage of its own so that nothing is stored.
#pragma once

#include "client/editor/media/keying.hpp"
#include "client/editor/tabs/image_canvas.hpp"
#include "core/render/painter.hpp"

namespace troupe::editor {

class TimelinePreview {
 public:
  explicit TimelinePreview(Desk& desk) : desk_(desk), canvas_(desk, desk.workspace.camera) {}

  /// Needs a subject. Dragging an object sets `held` to its position.
  void draw(Keying& keying, ImVec2 size, std::optional<HeldValue>& held);
  /// Ends a drag, and forgets the picture, which another tab may paint over.
  void leave();
  ImageCanvas& canvas() { return canvas_; }

  /// The path of the object that was last clicked.
  std::string picked;

 private:
  struct Drag {
    Vec2 from;
    Vec2 value;
    /// From the scene to the object's parent.
    Transform into_parent;
  };
  void update_stage(Keying& keying);
  void take_pointer(Keying& keying, std::optional<HeldValue>& held);
  void paint_scene(double seconds);
  void paint_path(Keying& keying, const Item& item) const;

  Desk& desk_;
  ImageCanvas canvas_;
  Stage stage_;
  Painter painter_;
  /// Differs once the Model is another one.
  std::uint64_t model_base_ = 0;
  RecordId subject_;
  bool stale_ = true;
  std::tuple<Box, std::uint64_t, double> painted_;
  GlTexture picture_ = 0;
  std::optional<Drag> drag_;
};

}  // namespace troupe::editor
