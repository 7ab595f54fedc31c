// The nodes for animation and sound.
#include "core/runtime/nodes/media/fade_layer.hpp"
#include "core/runtime/nodes/media/is_animating.hpp"
#include "core/runtime/nodes/media/is_sounding.hpp"
#include "core/runtime/nodes/media/pause_animation.hpp"
#include "core/runtime/nodes/media/play_animation.hpp"
#include "core/runtime/nodes/media/play_sound.hpp"
#include "core/runtime/nodes/media/set_volume.hpp"
#include "core/runtime/nodes/media/stop_animation.hpp"
#include "core/runtime/nodes/media/stop_sound.hpp"

namespace troupe::runtime::nodes {

Category media_nodes() {
  Category nodes;
  for (const auto define : {play_animation_node, pause_animation_node, stop_animation_node, is_animating_node,
                            play_sound_node, stop_sound_node, is_sounding_node, set_volume_node, fade_layer_node})
    nodes.push_back(define());
  return nodes;
}

}  // namespace troupe::runtime::nodes
