// The nodes that push bodies, move characters and look for colliders.
#include "core/runtime/nodes/physics/drop_through.hpp"
#include "core/runtime/nodes/physics/force.hpp"
#include "core/runtime/nodes/physics/gravity.hpp"
#include "core/runtime/nodes/physics/impulse.hpp"
#include "core/runtime/nodes/physics/is_on_ceiling.hpp"
#include "core/runtime/nodes/physics/is_on_floor.hpp"
#include "core/runtime/nodes/physics/is_on_wall.hpp"
#include "core/runtime/nodes/physics/mass.hpp"
#include "core/runtime/nodes/physics/move_and_slide.hpp"
#include "core/runtime/nodes/physics/overlapping.hpp"
#include "core/runtime/nodes/physics/ray.hpp"
#include "core/runtime/nodes/physics/torque.hpp"
#include "core/runtime/nodes/physics/touching.hpp"

namespace troupe::runtime::nodes {

Category physics_nodes() {
  Category nodes;
  for (const auto define :
       {force_node, impulse_node, torque_node, mass_node, gravity_node, move_and_slide_node, is_on_floor_node,
        is_on_wall_node, is_on_ceiling_node, drop_through_node, ray_node, overlapping_node, touching_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
