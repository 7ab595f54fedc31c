// Draws lots.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

/// From 0 up to but not including `count`.
inline std::size_t random_index(Call& call, std::size_t count) {
  return static_cast<std::size_t>(call.world().random() * static_cast<double>(count));
}

}  // namespace troupe::runtime::nodes
