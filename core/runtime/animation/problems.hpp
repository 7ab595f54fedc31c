// What is wrong with a timeline, a sound, or an object that plays one, for `validate`.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

/// Each is a predicate, such as "has no sound file". None for a record of any other kind.
std::vector<std::string> media_problems(const Model& model, const Record& record);

}  // namespace troupe
