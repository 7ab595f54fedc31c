// The nodes for scenes, cameras, time and the log.
#include "core/runtime/nodes/game/camera.hpp"
#include "core/runtime/nodes/game/camera_follow.hpp"
#include "core/runtime/nodes/game/camera_shake.hpp"
#include "core/runtime/nodes/game/close_overlay.hpp"
#include "core/runtime/nodes/game/delta.hpp"
#include "core/runtime/nodes/game/is_paused.hpp"
#include "core/runtime/nodes/game/load_scene.hpp"
#include "core/runtime/nodes/game/log.hpp"
#include "core/runtime/nodes/game/open_overlay.hpp"
#include "core/runtime/nodes/game/pause_game.hpp"
#include "core/runtime/nodes/game/pause_scene.hpp"
#include "core/runtime/nodes/game/quit.hpp"
#include "core/runtime/nodes/game/restart_scene.hpp"
#include "core/runtime/nodes/game/scene.hpp"
#include "core/runtime/nodes/game/screen_size.hpp"
#include "core/runtime/nodes/game/set_time_scale.hpp"
#include "core/runtime/nodes/game/time.hpp"

namespace troupe::runtime::nodes {

Category game_nodes() {
  Category nodes;
  for (const auto define :
       {load_scene_node, restart_scene_node, open_overlay_node, close_overlay_node, pause_scene_node, scene_node,
        pause_game_node, is_paused_node, set_time_scale_node, time_node, delta_node, screen_size_node, camera_node,
        camera_follow_node, camera_shake_node, log_node, quit_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
