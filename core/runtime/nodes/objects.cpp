// The nodes that read, change, make and find objects.
#include "core/runtime/nodes/objects/broadcast.hpp"
#include "core/runtime/nodes/objects/child.hpp"
#include "core/runtime/nodes/objects/children.hpp"
#include "core/runtime/nodes/objects/destroy.hpp"
#include "core/runtime/nodes/objects/enable.hpp"
#include "core/runtime/nodes/objects/exists.hpp"
#include "core/runtime/nodes/objects/find.hpp"
#include "core/runtime/nodes/objects/find_all.hpp"
#include "core/runtime/nodes/objects/find_nearest.hpp"
#include "core/runtime/nodes/objects/get_property.hpp"
#include "core/runtime/nodes/objects/is.hpp"
#include "core/runtime/nodes/objects/look_at.hpp"
#include "core/runtime/nodes/objects/move.hpp"
#include "core/runtime/nodes/objects/move_to.hpp"
#include "core/runtime/nodes/objects/parent.hpp"
#include "core/runtime/nodes/objects/position.hpp"
#include "core/runtime/nodes/objects/self.hpp"
#include "core/runtime/nodes/objects/send.hpp"
#include "core/runtime/nodes/objects/set_property.hpp"
#include "core/runtime/nodes/objects/spawn.hpp"
#include "core/runtime/nodes/objects/turn.hpp"

namespace troupe::runtime::nodes {

Category object_nodes() {
  Category nodes;
  for (const auto define : {self_node, get_property_node, set_property_node, position_node, move_node,     move_to_node,
                            turn_node, look_at_node,      spawn_node,        destroy_node,  exists_node,   is_node,
                            find_node, find_all_node,     find_nearest_node, child_node,    children_node, parent_node,
                            send_node, broadcast_node,    enable_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
