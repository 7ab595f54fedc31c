// Selected cells of a tile layer, of any shape, and the patches that move, turn and erase them.
#pragma once

#include "core/tiles/brushes.hpp"

namespace troupe::editor {

/// Sides of cells, in the layer's coordinates.
using Rim = std::vector<std::pair<Vec2, Vec2>>;
/// The sides between the written cells and the others.
Rim rim_of(const Layout& layout, const Grid& cells);
/// Empty for a box that is too large for any brush.
Rim rim_of(const Layout& layout, const CellBox& box);

enum class Combine { replace, add, subtract };

class CellSelection {
 public:
  bool empty() const { return mask_.written() == 0; }
  std::size_t size() const { return mask_.written(); }
  bool contains(Cell cell) const { return mask_.written(cell); }
  CellBox bounds() const { return mask_.bounds(); }
  /// Worked out when it is first asked for.
  const Rim& rim(const Layout& layout);

  void select(std::span<const Cell> cells, Combine how = Combine::replace);
  void clear() { set({}); }

  /// The part of `patch` that is selected; all of it while nothing is.
  Grid clipped(Grid patch) const;
  /// The selected cells of `grid` that hold something, where they stand.
  Grid lifted(const Grid& grid) const;
  /// The patch that erases them.
  Grid erased(const Grid& grid) const;
  /// The patch that carries them as from `from` to `to`. Empty cells cover nothing.
  Grid moved(const Layout& layout, const Grid& grid, Cell from, Cell to, bool copy) const;
  void move(const Layout& layout, Cell from, Cell to) { set(carried(layout, mask_, from, to)); }
  /// Turns the selection about its middle, and gives the patch that does so to its cells.
  Grid turn(const Layout& layout, const Grid& grid, Turn how);

 private:
  void set(Grid mask);

  Grid mask_;
  std::optional<std::pair<Layout, Rim>> rim_;
};

/// `cells` as a stamp, with their middle at 0,0.
Grid centered(const Layout& layout, const Grid& cells);

}  // namespace troupe::editor
