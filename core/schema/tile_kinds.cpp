#include "core/schema/declaring.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/physics_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe {
namespace {

template <class Check>
bool is_list_of(const Json& value, Check check) {
  return value.is_array() && std::ranges::all_of(value.get_array(), check);
}

bool is_point(const Json& value) {
  const auto point = as_vec2(&value);
  return point && Range{}.contains(point->x) && Range{}.contains(point->y);
}

// Other keys, such as an importer's, are kept.
bool is_collision_shape(const Json& shape) {
  constexpr std::array<Text, 6> forms{"rectangle", "ellipse", "capsule", "polygon", "line", "point"};
  const auto holds = [&](std::string_view key, auto check) {
    return member(shape, key) == nullptr || check(shape.at(key));
  };
  return std::ranges::contains(forms, text_at(shape, "shape")) && holds("position", is_point) &&
         holds("size", is_point) &&
         holds("rotation",
               [](const Json& value) { return value.is_number() && Range{}.contains(*as_number(&value)); }) &&
         holds("points", [](const Json& value) { return is_list_of(value, is_point); });
}

}  // namespace

bool props::is_tile_animation(const Json& value) {
  return is_list_of(value, [](const Json& frame) {
    return TileKey::parse(fmt::format("tile/{}/", text_at(frame, "tile"))) &&
           Range{0, 1e7}.contains(number_at(frame, "ms", -1));
  });
}

bool props::is_collision_shapes(const Json& value) { return is_list_of(value, is_collision_shape); }

bool props::is_terrain_ring(const Json& value) {
  return is_list_of(value, [](const Json& id) { return id.is_null() || id.is_string(); }) &&
         value.get_array().size() == 8;
}

std::vector<Kind> declaring::tile_kinds() {
  using namespace props;
  return {
      kind_with({.name = "tileset",
                 .label = "Tileset",
                 .family = Family::asset,
                 .help = "Tiles to paint with, each known by its column and row.",
                 .example = R"({"texture": "$texture", "tileSize": [16, 16], "tile/2,0/solid": true})",
                 .stands_for = "texture",
                 .tile_fields = fields_of(class_name, tile_texture, tile_animation, solid, collision, one_way, surface,
                                          probability)},
                class_name, sheet, tile_size, margin, spacing, tile_offset, fit),
      kind_with({.name = "terrainset",
                 .label = "Terrain set",
                 .family = Family::part,
                 .help = "Says which terrains each tile shows, so that painted terrain finds its tiles.",
                 .example = R"({"match": "edges"})",
                 .part_of = "tileset",
                 .tile_fields = fields_of(terrain_ring)},
                match),
      kind_with({.name = "terrain",
                 .label = "Terrain",
                 .family = Family::part,
                 .help = "An autotile: paint it, and its tiles follow from the neighbours.",
                 .example = R"({"color": "#8b5a2b"})",
                 .part_of = "terrainset"},
                terrain_color, probability),
      kind_with(
          {"tilemap", "Tilemap", Family::object, "A grid for the tile layers under it.", R"({"cellSize": [32, 32]})"},
          orientation, cell_size, grid_offset, stagger_axis, stagger_index, hex_side, render_order),
      kind_with({.name = "tilelayer",
                 .label = "Tile layer",
                 .family = Family::object,
                 .help = "Tiles on the grid of the tilemap above it, without bounds.",
                 .example = "{}",
                 .has_grid = true},
                collides, material, physics_layer, physics_mask, ignored_layers),
  };
}

}  // namespace troupe
