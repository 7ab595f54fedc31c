// Looking at a project as a Change would leave it, without making the Change.
#pragma once

#include "core/document/document.hpp"

namespace troupe {

/// Makes `change` on the draft.
void lay(Draft& draft, const Change& change);

/// Sentences on what `change` writes to no effect, such as the size of a polygon or a line with no width. At most
/// `most`.
std::vector<std::string> idle_writes(const Model& model, const Change& change, std::size_t most);

}  // namespace troupe
