#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/declaring.hpp"

namespace troupe::declaring {

std::vector<Kind> asset_kinds() {
  using namespace props;
  return {
      kind_with({"folder", "Folder", Family::folder, "Holds assets, scenes and other folders.", "{}"}),
      kind_with({"texture", "Texture", Family::asset, "An image that sprites draw.", R"({"filter": "smooth"})"}, file,
                texture_size, filter, picture_pivot, slice_start, slice_end, sort_line, outline),
      kind_with({.name = "frame",
                 .label = "Frame",
                 .family = Family::part,
                 .help = "A named part of a texture, or one frame of pixel art.",
                 .example = R"({"at": [32, 0], "size": [32, 32]})",
                 .part_of = "texture or pixelart",
                 .stands_for = "texture"},
                frame_at, frame_size, picture_pivot, slice_start, slice_end, sort_line, outline, duration, trim_start,
                trim_end, slice_of),
      kind_with({.name = "animation",
                 .label = "Animation",
                 .family = Family::part,
                 .help = "A run of a texture's frames.",
                 .example = R"({"direction": "pingpong"})",
                 .part_of = "texture or pixelart",
                 .stands_for = "texture"},
                first_frame, last_frame, direction, loops),
      kind_with({"font", "Font", Family::asset, "A typeface for texts.", "{}"}, font_file, font_texture),
      kind_with({.name = "prefab",
                 .label = "Prefab",
                 .family = Family::asset,
                 .help = "Objects that instances show.",
                 .example = "{}",
                 .holds_objects = true}),
  };
}

}  // namespace troupe::declaring
