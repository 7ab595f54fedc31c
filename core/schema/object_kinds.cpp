#include "core/schema/declaring.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/game_properties.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::declaring {
namespace {

Kind shadable(std::string_view name, std::string_view label, std::string_view help, std::string_view example) {
  return {.name = name,
          .label = label,
          .family = Family::object,
          .help = help,
          .example = example,
          .open_prefixes = exposed_prefixes};
}

}  // namespace

std::vector<Kind> object_kinds() {
  using namespace props;
  return {
      kind_with({"group", "Group", Family::object, "An object that only holds others.", R"({"position": [320, 0]})"}),
      kind_with(shadable("sprite", "Sprite", "Draws a texture.",
                         R"({"texture": "$texture", "position": [96, 480], "pivot": [0.5, 1], "scale": [2, 2]})"),
                texture, sprite_tile, sprite_size, sprite_pivot, flip_x, flip_y, repeat, animation_speed, shader),
      kind_with(
          shadable(
              "shape", "Shape", "A rectangle, an ellipse, a polygon or a line.",
              R"({"shape": "polygon", "position": [200, 480], "points": [[0, 0], [16, -32], [32, 0]], "fill": "#c0392b"})"),
          shape, shape_size, shape_pivot, corner_radius, points, fill, stroke, stroke_width, shader),
      kind_with(shadable("text", "Text", "Words in the scene.",
                         R"({"text": "Level 1", "position": [480, 40], "fontSize": 32, "color": "#202020"})"),
                text, font, font_size, bold, color, align, wrap_width, pivot, shader),
      kind_with(shadable("camera", "Camera", "Frames a part of the scene, centred on its position.",
                         R"({"position": [480, 270]})"),
                camera_size, zoom, sees, follow, smoothing, dead_zone, bounds_at, bounds_size, screen_at, screen_size,
                shader, camera_target),
      kind_with({"clip", "Clip area", Family::object, "Shows its children only inside a rectangle.",
                 R"({"position": [480, 270], "size": [200, 120]})"},
                clip_size, pivot),
      kind_with({"instance", "Instance", Family::object, "Shows a prefab's objects, with any values overridden.",
                 R"({"prefab": "$prefab", "position": [96, 480]})"},
                prefab),
  };
}

}  // namespace troupe::declaring
