#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/declaring.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe::declaring {
namespace {

Kind picture(std::string_view name, std::string_view label, std::string_view help, std::string_view example) {
  return {
      .name = name, .label = label, .family = Family::asset, .help = help, .example = example, .stands_for = "texture"};
}

Kind part(std::string_view name, std::string_view label, std::string_view part_of, std::string_view help,
          std::string_view example) {
  return {.name = name, .label = label, .family = Family::part, .help = help, .example = example, .part_of = part_of};
}

Kind cel_kind() {
  Kind cel = part("cel", "Cel", "pixellayer", "The pixels of one layer in one frame. `draw_pixels` makes it.", "");
  cel.has_grid = true;
  return kind_with(cel, props::cel_frame, props::art_opacity);
}

Kind vector_shape_kind() {
  using namespace props;
  Kind kind = kind_with(part("vectorshape", "Vector shape", "vectorart or vectorshape",
                             "A path, a simple shape, or several made into one. `add_path` makes a path.",
                             R"({"form": "ellipse", "position": [64, 64], "size": [80, 60], "fill": "#ffd147"})"),
                        form, form_position, rotation, scale, form_size, form_radius, polygon_sides, star, even_odd,
                        art_visible, art_locked, art_opacity);
  for (const Coat* coat : {&fill_coat, &stroke_coat}) {
    std::vector<Field> fields =
        fields_of(coat->type, coat->color, coat->stops, coat->texture, coat->handles, coat->squash);
    if (coat == &stroke_coat) fields.append_range(fields_of(line_width, line_cap, line_join));
    for (Field& field : fields) field.section = coat->type.label;
    kind.fields.append_range(fields);
  }
  return kind;
}

}  // namespace

std::vector<Kind> art_kinds() {
  using namespace props;
  return {
      kind_with(picture("pixelart", "Pixel art",
                        "Layers and frames of pixels, used like a texture. `add_pixel_art` makes one.",
                        R"({"size": [16, 16]})"),
                canvas_size, filter, picture_pivot, slice_start, slice_end, sort_line, outline, canvas_origin),
      kind_with(part("swatch", "Swatch", "pixelart", "One colour of a palette.", R"({"color": "#e04f4f"})"),
                swatch_color),
      kind_with(part("pixellayer", "Layer", "pixelart", "A layer of pixel art. Later ones are in front.",
                     R"({"opacity": 0.5})"),
                art_visible, art_locked, art_opacity, blend),
      cel_kind(),
      kind_with(picture("vectorart", "Vector art", "Shapes that stay sharp at any size, used like a texture.",
                        R"({"size": [128, 128]})"),
                page_size, picture_pivot, slice_start, slice_end, sort_line, outline),
      vector_shape_kind(),
      kind_with(part("pathpoint", "Point", "vectorshape", "One point of a path.", R"({"at": [8, 0], "out": [4, 4]})"),
                point_at, point_type, handle_in, handle_out, open_contour, contour),
      kind_with(
          {"particles", "Particles", Family::asset, "A graph of how particles live. `write_graph` writes one.", "{}"},
          about, prewarm, particle_pace),
      kind_with({.name = "emitter",
                 .label = "Emitter",
                 .family = Family::object,
                 .help = "Shows particles.",
                 .example = R"({"position": [96, 480], "seed": 3})",
                 .open_prefixes = exposed_prefixes},
                particles, emitting, seed, prewarm, particle_pace, shader),
      kind_with({"shader", "Shader", Family::asset,
                 "A graph that gives each pixel its colour. `write_graph` writes one.", "{}"},
                about, shader_sample),
      kind_with(
          picture("cameratexture", "Camera texture",
                  "Shows what the camera that draws into it sees, used like a texture.", R"({"size": [256, 144]})"),
          target_size, filter, picture_pivot),
  };
}

}  // namespace troupe::declaring
