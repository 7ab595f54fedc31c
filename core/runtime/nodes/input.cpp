// The nodes that ask what the player is doing.
#include "core/runtime/nodes/input/axis.hpp"
#include "core/runtime/nodes/input/focus.hpp"
#include "core/runtime/nodes/input/held.hpp"
#include "core/runtime/nodes/input/pointer.hpp"
#include "core/runtime/nodes/input/pressed.hpp"
#include "core/runtime/nodes/input/released.hpp"
#include "core/runtime/nodes/input/stick.hpp"
#include "core/runtime/nodes/input/under_pointer.hpp"

namespace troupe::runtime::nodes {

Category input_nodes() {
  Category nodes;
  for (const auto define :
       {held_node, pressed_node, released_node, axis_node, stick_node, pointer_node, under_pointer_node, focus_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
