// What is wrong with a tile layer, a tileset or a terrain, for `validate`.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

/// Each is a predicate, such as "has 3 cells of a tileset that is deleted". None for a record of any other kind.
std::vector<std::string> tile_problems(const Model& model, const Record& record);

}  // namespace troupe
