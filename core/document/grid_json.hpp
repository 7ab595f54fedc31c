// A record's cells as JSON: a list of patches, each `{"$bytes": base64}`.
#pragma once

#include "core/base/json.hpp"
#include "core/document/grid.hpp"

namespace troupe {

/// Only what the cells show, with no strokes, stamps or empties, so that equal content gives equal JSON.
Json cells_json(const Grid& grid);
/// Passes over whatever is no patch.
Grid cells_from_json(const Json& patches);

/// One patch, just as it is.
Json patch_json(const Grid& patch);
std::optional<Grid> patch_from_json(const Json& patch);

}  // namespace troupe
