// The nodes that start something.
#include "core/runtime/nodes/events/on_animation_end.hpp"
#include "core/runtime/nodes/events/on_button.hpp"
#include "core/runtime/nodes/events/on_change.hpp"
#include "core/runtime/nodes/events/on_click.hpp"
#include "core/runtime/nodes/events/on_collision.hpp"
#include "core/runtime/nodes/events/on_collision_end.hpp"
#include "core/runtime/nodes/events/on_destroy.hpp"
#include "core/runtime/nodes/events/on_enter.hpp"
#include "core/runtime/nodes/events/on_exit.hpp"
#include "core/runtime/nodes/events/on_late_update.hpp"
#include "core/runtime/nodes/events/on_message.hpp"
#include "core/runtime/nodes/events/on_pointer_enter.hpp"
#include "core/runtime/nodes/events/on_pointer_leave.hpp"
#include "core/runtime/nodes/events/on_press.hpp"
#include "core/runtime/nodes/events/on_release.hpp"
#include "core/runtime/nodes/events/on_sound_end.hpp"
#include "core/runtime/nodes/events/on_start.hpp"
#include "core/runtime/nodes/events/on_timer.hpp"
#include "core/runtime/nodes/events/on_true.hpp"
#include "core/runtime/nodes/events/on_update.hpp"

namespace troupe::runtime::nodes {

Category event_nodes() {
  Category nodes;
  for (const auto define :
       {on_start_node,     on_update_node,        on_late_update_node,   on_press_node,         on_release_node,
        on_click_node,     on_pointer_enter_node, on_pointer_leave_node, on_button_node,        on_timer_node,
        on_collision_node, on_collision_end_node, on_message_node,       on_animation_end_node, on_sound_end_node,
        on_change_node,    on_true_node,          on_enter_node,         on_exit_node,          on_destroy_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
