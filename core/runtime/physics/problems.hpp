// What is wrong with a body, a collider or a joint, for `validate`.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

/// Each is a predicate, such as "has a polygon that crosses itself". None for a record of any other kind.
std::vector<std::string> physics_problems(const Model& model, const Record& record);

}  // namespace troupe
