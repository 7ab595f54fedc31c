// The nodes for vectors and colours.
#include "core/runtime/nodes/vectors/angle.hpp"
#include "core/runtime/nodes/vectors/color.hpp"
#include "core/runtime/nodes/vectors/direction.hpp"
#include "core/runtime/nodes/vectors/distance.hpp"
#include "core/runtime/nodes/vectors/dot.hpp"
#include "core/runtime/nodes/vectors/length.hpp"
#include "core/runtime/nodes/vectors/limit.hpp"
#include "core/runtime/nodes/vectors/normalize.hpp"
#include "core/runtime/nodes/vectors/reflect.hpp"
#include "core/runtime/nodes/vectors/rotate.hpp"
#include "core/runtime/nodes/vectors/split_vector.hpp"
#include "core/runtime/nodes/vectors/vector.hpp"

namespace troupe::runtime::nodes {

Category vector_nodes() {
  Category nodes;
  for (const auto define : {vector_node, split_vector_node, length_node, distance_node, normalize_node, limit_node,
                            dot_node, angle_node, direction_node, rotate_node, reflect_node, color_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
