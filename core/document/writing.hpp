// Writing to more records than should be held twice.
#pragma once

#include <algorithm>

#include "core/document/model.hpp"

namespace troupe {

/// `Model::write` of `write_of(0)` to `write_of(count - 1)`, of which only a part exists at a time. The parts are few,
/// since each may have to make the tree's repairs anew.
void write_in_parts(Model& model, std::size_t count, const auto& write_of) {
  const std::size_t part = std::max<std::size_t>(1024, count / 16);
  for (std::size_t first = 0; first < count; first += part) {
    std::vector<Model::Write> writes(std::min(part, count - first));
    for (std::size_t index = 0; index < writes.size(); ++index) writes[index] = write_of(first + index);
    model.write(std::move(writes));
  }
}

}  // namespace troupe
