// Cells as rows of characters with a legend, which agents and scripts read and write.
#pragma once

#include <map>

#include "core/base/json.hpp"
#include "core/document/grid.hpp"

namespace troupe {

/// In a row that is painted, these leave a cell alone and erase it. An empty cell reads as the second.
inline constexpr std::string_view skip_character = " ";
inline constexpr std::string_view empty_character = ".";

/// From a character, which may be any of Unicode, to what a cell holds.
using Legend = std::map<std::string, std::string, std::less<>>;

struct TileRows {
  /// The cell of the first character.
  Cell at;
  std::vector<std::string> rows;
  Legend legend;

  /// `{"at", "rows", "legend"}`, as the command `paint_tiles` takes them.
  JsonObject json() const;
};

/// What the cells of `area` hold, so a terrain is its id. Fails past `most_brush_cells`, or for more different values
/// than it has characters, which is over 20,000.
Result<TileRows> read_rows(const Grid& grid, const CellBox& area);

/// The patch that paints them. Fails on a character that the legend lacks.
Result<Grid> patch_of(const TileRows& rows);

/// The bytes of the first character of `text`, which is UTF-8 and not empty.
std::string_view first_character(std::string_view text);

}  // namespace troupe
