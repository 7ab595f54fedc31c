// What the pointer does on a texture: frames drawn, moved and resized, and the handles of the other tools.
#pragma once

#include "client/editor/tabs/image_canvas.hpp"
#include "client/editor/tabs/texture/sheet.hpp"

namespace troupe::editor {

enum class TextureTool { frames, grid, pivot, nine_slice, sort_line, outline };

class TextureGestures {
 public:
  TextureGestures(Workspace& workspace, ImageCanvas& canvas) : workspace_(workspace), canvas_(canvas) {}

  /// Both between the canvas's `begin` and `end`.
  void update(const TextureSheet& sheet);
  void paint(const TextureSheet& sheet) const;
  /// Returns whether it used this frame's key.
  bool take_keys(const TextureSheet& sheet);
  /// Drops the gesture in flight.
  void cancel();
  /// The next clicks lay the corners of a new outline.
  void begin_outline();
  bool laying_outline() const { return corners_.has_value(); }

  TextureTool tool = TextureTool::frames;

 private:
  struct Handle {
    /// For scripts.
    std::string name;
    /// A point, or a line that can be taken anywhere.
    Vec2 from;
    Vec2 to;
    /// For a frame or a nine-slice, which sides it moves: -1 the left or the top, 1 the right or the bottom.
    Vec2 sides;
    /// For an outline, the corner that it moves, or with `inserts` the place of a new one.
    std::size_t corner = 0;
    bool inserts = false;
  };
  struct Drag {
    enum class Does { nothing, draw, marquee, move, handle } does = Does::nothing;
    Vec2 from;
    Handle handle;
    /// The frame under the press.
    RecordId pressed;
    bool moved = false;
  };

  std::vector<Handle> handles(const TextureSheet& sheet) const;
  std::optional<Handle> handle_at_pointer(const TextureSheet& sheet) const;
  void press(const TextureSheet& sheet);
  void hold(const TextureSheet& sheet);
  void release(const TextureSheet& sheet, const Drag& drag);
  JsonObject dragged_values(const TextureSheet& sheet, const Handle& handle) const;
  Box drawn_box(const TextureSheet& sheet, const Drag& drag) const;
  void lay_corner(const TextureSheet& sheet);
  void finish_outline(const TextureSheet& sheet);
  void remove_corner(const TextureSheet& sheet, std::size_t corner);

  void paint_frames(const TextureSheet& sheet) const;
  void paint_outlines(const TextureSheet& sheet) const;
  void paint_handles(const TextureSheet& sheet) const;

  Workspace& workspace_;
  ImageCanvas& canvas_;
  std::optional<Drag> drag_;
  /// Of the outline that is being laid, in the image.
  std::optional<std::vector<Vec2>> corners_;
  /// The corner that was last taken, and whose it is.
  std::optional<std::pair<RecordId, std::size_t>> picked_;
};

/// Gives each of `records` these values as one undo step, whose sentence is `verb` and the records.
void set_on(Workspace& workspace, const std::vector<const Record*>& records, const JsonObject& values,
            std::string_view verb);
/// Nine buttons for the corners, the sides and the middle. Returns the one that was pressed, as shares from 0 to 1.
std::optional<Vec2> anchor_buttons(Vec2 current);
Json points_json(std::span<const Vec2> points);

}  // namespace troupe::editor
