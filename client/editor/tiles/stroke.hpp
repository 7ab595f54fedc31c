// One stroke of a tile tool, from press to release, as a patch of cells. It needs no window and no project.
#pragma once

#include "core/base/json.hpp"
#include "core/tiles/brushes.hpp"

namespace troupe::editor {

struct Brush {
  /// Its cell 0,0 is under the pointer.
  Grid stamp;
  /// If there are any, each cell gets one of these values by its weight, in place of the stamp.
  std::vector<std::pair<std::string, double>> chances;
  std::uint64_t seed = 0;
  /// Whether each cell of a line shares a side with the last, as a terrain needs to join up.
  bool joined = false;

  static Brush of(std::string_view value);
  /// What one click on `cell` paints.
  Grid dab(const Layout& layout, Cell cell) const;
  /// Covers `cells`, repeating the stamp from its top left at `corner`.
  Grid pattern(std::span<const Cell> cells, Cell corner) const;
};

enum class Figure { freehand, line, rectangle };

/// A larger rectangle or move shows only its rim until it is let go.
inline constexpr std::size_t most_previewed_cells = 40'000;

class Stroke {
 public:
  Stroke(const Layout& layout, Brush brush, Figure figure, Cell start);

  /// Goes on to `cell`. Returns whether that is another cell than the last.
  bool reach(Cell cell);
  Cell start() const { return start_; }
  Cell end() const { return end_; }
  Figure figure() const { return figure_; }
  const Grid& shown() const { return patch_; }
  Result<Grid> finish() const;

 private:
  Result<Grid> rectangle(bool filled) const;

  Layout layout_;
  Brush brush_;
  Figure figure_;
  Cell start_;
  Cell end_;
  Grid patch_;
};

/// The cell nearest to `to` that makes a square with `from`.
Cell squared(Cell from, Cell to);
/// The cell nearest to `to` in the row, the column or a diagonal of `from`.
Cell straightened(Cell from, Cell to);

/// Whether painting `patch` would change what any cell of `grid` holds.
bool changes(const Grid& patch, const Grid& grid);

/// What presence leaves for a stroke, beside the selection and the pointer.
inline constexpr std::size_t most_shared_bytes = 11'000;
/// `patch_json` of as much of `patch` as fits in `bytes`, from around `focus`.
Json part_to_share(const Grid& patch, Cell focus, std::size_t bytes = most_shared_bytes);

}  // namespace troupe::editor
