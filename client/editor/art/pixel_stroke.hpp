// One stroke of a drawing tool, from press to release, as a patch of pixels. It needs no window and no project.
#pragma once

#include <span>

#include "core/document/grid.hpp"

namespace troupe::editor {

enum class PixelTool { pencil, eraser, line, rectangle, ellipse, fill, pick, select, pivot };

struct PixelOptions {
  static constexpr int widest_tip = 32;

  PixelTool tool = PixelTool::pencil;
  int tip = 1;
  bool pixel_perfect = true;
  bool filled = false;
  bool mirror_x = false;
  bool mirror_y = false;
  /// What leaves one side comes in at the other.
  bool tiled = false;
};

class PixelStroke {
 public:
  /// It paints `value`, and only within `canvas`.
  PixelStroke(const PixelOptions& options, std::string value, const CellBox& canvas, Cell start);

  /// Goes on to `cell`. Returns whether that is another than the last.
  bool reach(Cell cell);
  Cell start() const { return trail_.front(); }
  Cell end() const { return end_; }
  const Grid& patch() const { return patch_; }

 private:
  void redraw();
  void dab(std::span<const Cell> cells, std::span<const Cell> tip, Grid& patch) const;

  PixelOptions options_;
  std::string value_;
  CellBox canvas_;
  std::vector<Cell> tip_;
  std::vector<Cell> trail_;
  Cell end_;
  /// Of the trail's first `settled_count_` cells, which no later one can take back.
  Grid settled_;
  std::size_t settled_count_ = 0;
  Grid patch_;
};

/// Within `box`, as if that were repeated without end.
Cell wrapped_into(const CellBox& box, Cell cell);

}  // namespace troupe::editor
