// The properties that say what an object draws, in what order, and for which camera.
#pragma once

#include "core/schema/properties.hpp"

namespace troupe::props {

inline constexpr Property<Text> class_name{
    .key = "class", .label = "Class", .help = "What sort of thing it is to the game, such as \"enemy\"."};

// Drawing order
inline constexpr Property<double> z{
    .key = "z",
    .label = "Z",
    .range = {-1e6, 1e6},
    .step = 0.1,
    .help = "Added to its parent's. A higher one is drawn in front; within one, the tree decides."};
inline constexpr Property<bool> sort_y{.key = "sortY",
                                       .label = "Sort by Y",
                                       .help = "Draws the children that stand lower in front, whatever their order."};
inline constexpr Property<Vec2> parallax{
    .key = "parallax",
    .label = "Parallax",
    .initial = {1, 1},
    .range = {-100, 100},
    .step = 0.005,
    .help = "How fast it scrolls, times its parent's: 0 stays with the camera, 1 with the scene."};
inline constexpr Property<Vec2> parallax_origin{.key = "parallaxOrigin",
                                                .label = "Parallax origin",
                                                .help = "With the middle of the view here, parallax moves nothing."};
inline constexpr Property<Text> render_layer{
    .key = "renderLayer",
    .label = "Render layer",
    .help = "A name by which cameras choose what they see. Left empty, it is its parent's, or \"default\"."};

inline bool is_names(const Json& value) {
  return value.is_array() && std::ranges::all_of(value.get_array(), &Json::is_string);
}
inline constexpr Property<Data> sees{.key = "sees",
                                     .label = "Sees",
                                     .initial = {is_names, "a list of names"},
                                     .help = "The render layers that it draws; with none, all of them."};

// Sprites
inline constexpr Property<Text> sprite_tile{
    .key = "tile", .label = "Tile", .help = "Where its texture is a tileset: the tile to draw, as \"column,row\"."};
inline constexpr Property<Vec2> sprite_size{
    .key = "size",
    .label = "Size",
    .range = {0, 1e9},
    .help = "Width and height in pixels; 0 takes the picture's. A nine-slice keeps its corners."};
inline constexpr Property<Vec2> sprite_pivot = [] {
  Property<Vec2> inherited = pivot;
  inherited.from_asset = true;
  return inherited;
}();
inline constexpr std::array<Text, 4> repeats{"none", "x", "y", "both"};
inline constexpr Property<Text> repeat{.key = "repeat",
                                       .label = "Repeat",
                                       .initial = repeats[0],
                                       .choices = repeats,
                                       .help = "Repeats the picture without end, as for a backdrop."};

inline constexpr Property<Reference> font{
    .key = "font", .label = "Font", .initial = {"font"}, .help = "Its typeface; with none, IBM Plex Sans."};
inline constexpr Property<Vec2> clip_size{.key = "size",
                                          .label = "Size",
                                          .initial = {256, 256},
                                          .range = {0, 1e9},
                                          .help = "The width and height of what shows, in pixels."};
inline constexpr Property<Reference> prefab{
    .key = "prefab", .label = "Prefab", .initial = {"prefab"}, .help = "The prefab whose objects it shows."};

}  // namespace troupe::props
