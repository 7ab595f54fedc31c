// What the commands for tiles, pixels and shapes share.
#pragma once

#include "core/commands/step.hpp"
#include "core/document/grid.hpp"

namespace troupe {

/// Null where the argument is left out.
Result<const Record*> record_of_kind(const Step& step, std::string_view name, std::string_view kind);
/// Just before `before`, or else last.
const Record* add_part(Step& step, const Record& parent, std::string_view kind, JsonObject values = {},
                       const Record* before = nullptr);

/// 0,0 where it is left out.
Result<Cell> cell_in(const Step& step, std::string_view name);
/// The argument "area".
Result<CellBox> area_in(const Step& step);
/// From "rows", "legend" and "at". `stored` gives what a cell holds for an entry of the legend, which is to be
/// `wanted`.
Result<Grid> patch_from_rows(const Step& step, std::string_view wanted,
                             const std::function<Result<std::string>(std::string_view)>& stored);

/// Counts as the reading of a patch that size.
void count_cells(Step& step, const Grid& cells);
void paint_stroke(Step& step, const Record& record, const Grid& patch);

}  // namespace troupe
