// Vector art as its tab shows it, with everyone's previews: what is where, and what is selected.
#pragma once

#include "client/editor/art/art_kit.hpp"
#include "client/editor/project/gesture.hpp"
#include "client/editor/tabs/image_canvas.hpp"

namespace troupe::editor {

/// Good until the next edit or preview.
struct VectorView {
  Desk& desk;
  Workspace& workspace;
  const ImageCanvas& canvas;
  const Record& art;
  const art::Drawing& drawing;

  /// The frontmost that is not locked, or the group around it unless `deep`. Null if there is none.
  const Record* shape_at(Vec2 point, bool deep) const;
  /// Null unless it is painted by itself.
  const art::Piece* piece_of(const Record& shape) const;
  Transform place_of(const Record& shape) const { return art::place_of(shape, workspace.shown_keys()); }
  /// In its own coordinates.
  art::Outline outline_of(const Record& shape) const;
  /// The box that the handles stand on.
  std::optional<Frame> frame_around(std::span<const Record* const> shapes) const;
  /// To the page, the other shapes and whole pixels, as far as each is chosen. Ctrl turns it off.
  Snapper snapper(std::span<const Record* const> moving = {}) const;
  /// The pointer, snapped. What it has lined up with is added to `guides`.
  Vec2 snapped_pointer(std::vector<Guide>& guides, std::span<const Record* const> moving = {}) const;
  /// Whether the pointer is on a handle at this point of the art.
  bool near(Vec2 point) const;

  void paint_outline(const art::Outline& outline, const Transform& place, ImU32 color) const;
  /// Scripts know it as `name`.
  void paint_dot(Vec2 point, bool round, bool chosen, std::string_view name) const;
};

/// The selected shapes of `art` that are not under another of them, from the back.
std::vector<const Record*> chosen_shapes(Workspace& workspace, const Record& art);
/// Whether it or a shape above it is locked.
bool is_locked_shape(const Record& shape);

class VectorTool {
 public:
  VectorTool() = default;
  VectorTool(const VectorTool&) = delete;
  VectorTool& operator=(const VectorTool&) = delete;
  virtual ~VectorTool() = default;

  virtual void update(const VectorView& view) = 0;
  virtual void paint(const VectorView& view) const = 0;
  virtual bool take_keys(const VectorView&) { return false; }
  /// Its own buttons in the toolbar.
  virtual void draw_options(const VectorView&) {}
  virtual bool busy() const = 0;
  /// Whether it has just made a shape, so that the tab goes back to selecting.
  bool done = false;
  std::vector<Guide> guides;
};

std::unique_ptr<VectorTool> shape_select_tool();
std::unique_ptr<VectorTool> path_points_tool();
std::unique_ptr<VectorTool> pen_tool();
std::unique_ptr<VectorTool> figure_tool(std::string_view form);
std::unique_ptr<VectorTool> gradient_tool();

}  // namespace troupe::editor
