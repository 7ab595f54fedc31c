// The nodes of arithmetic.
#include "core/runtime/nodes/maths/abs.hpp"
#include "core/runtime/nodes/maths/add.hpp"
#include "core/runtime/nodes/maths/approach.hpp"
#include "core/runtime/nodes/maths/ceil.hpp"
#include "core/runtime/nodes/maths/clamp.hpp"
#include "core/runtime/nodes/maths/cos.hpp"
#include "core/runtime/nodes/maths/divide.hpp"
#include "core/runtime/nodes/maths/ease.hpp"
#include "core/runtime/nodes/maths/floor.hpp"
#include "core/runtime/nodes/maths/lerp.hpp"
#include "core/runtime/nodes/maths/max.hpp"
#include "core/runtime/nodes/maths/min.hpp"
#include "core/runtime/nodes/maths/multiply.hpp"
#include "core/runtime/nodes/maths/negate.hpp"
#include "core/runtime/nodes/maths/number.hpp"
#include "core/runtime/nodes/maths/power.hpp"
#include "core/runtime/nodes/maths/remainder.hpp"
#include "core/runtime/nodes/maths/remap.hpp"
#include "core/runtime/nodes/maths/round.hpp"
#include "core/runtime/nodes/maths/sign.hpp"
#include "core/runtime/nodes/maths/sin.hpp"
#include "core/runtime/nodes/maths/sqrt.hpp"
#include "core/runtime/nodes/maths/subtract.hpp"

namespace troupe::runtime::nodes {

Category maths_nodes() {
  Category nodes;
  for (const auto define :
       {add_node,   subtract_node, multiply_node, divide_node, remainder_node, negate_node, abs_node,   sign_node,
        floor_node, ceil_node,     round_node,    min_node,    max_node,       clamp_node,  lerp_node,  approach_node,
        remap_node, ease_node,     power_node,    sqrt_node,   sin_node,       cos_node,    number_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
