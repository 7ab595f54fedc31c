// A surface on which images are zoomed and panned, for the tabs of assets and for palettes.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// The wheel zooms, and the middle button, the right one or Space pans. The left button is its owner's.
class ImageCanvas {
 public:
  /// With `workspace.camera`, it is the view of the tab in front: remembered, followed, and shown with the pointers of
  /// teammates. With any other camera it fits its content at first, and after `fit`.
  ImageCanvas(Desk& desk, Camera& camera) : desk_(desk), camera_(camera) {}

  /// Takes `size` at the cursor as one widget, which scripts know as `name`, and clips to it until `end`. `content` is
  /// all that there is to see, in the canvas's own units.
  void begin(std::string_view name, ImVec2 size, const Box& content);
  void end();
  void fit();

  /// Whether the pointer is on it, and not panning.
  bool hovered() const { return hovered_; }
  /// Whether the right button was let go on it without a drag.
  bool menu_asked() const { return hovered_for_menu_; }
  /// In the canvas's units.
  Vec2 pointer() const { return camera_.to_scene(vec(ImGui::GetMousePos())); }
  ImVec2 to_window(Vec2 point) const;
  const Camera& camera() const { return camera_; }

  /// Paints the chequers that show through whatever is clear.
  void paint_plate(const Box& place) const;
  /// Paints the pixels `area` of `image` over `place`. Nothing if `image` is null.
  void paint_image(const std::shared_ptr<const Image>& image, const Box& area, const Box& place,
                   bool smooth = false) const;
  /// A zoom menu and a button that fits, as the next widgets of a toolbar.
  void zoom_controls();
  static float zoom_controls_width();

 private:
  bool of_tab() const { return &camera_ == &desk_.workspace.camera; }
  bool navigate(bool over);

  Desk& desk_;
  Camera& camera_;
  bool needs_fit_ = true;
  bool panning_ = false;
  bool hovered_ = false;
  bool hovered_for_menu_ = false;
};

/// Paints the pixels `area` of `image` from `min` to `max` in the current window, with square pixels unless `smooth`.
void paint_pixels(Desk& desk, const std::shared_ptr<const Image>& image, const Box& area, ImVec2 min, ImVec2 max,
                  bool smooth = false, ImU32 tint = IM_COL32_WHITE);

}  // namespace troupe::editor
