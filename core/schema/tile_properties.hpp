// The properties of tilesets, their tiles and terrains, and tilemaps.
#pragma once

#include "core/schema/properties.hpp"

namespace troupe::props {

// Tilesets
inline constexpr Property<Reference> sheet{
    .key = "texture",
    .label = "Texture",
    .initial = {"texture"},
    .help = "The image that is cut into tiles. With none, each tile has a texture of its own."};
inline constexpr Property<Vec2> tile_size{.key = "tileSize",
                                          .label = "Tile size",
                                          .initial = {16, 16},
                                          .range = {1, 1e5},
                                          .help = "A tile's width and height in pixels."};
inline constexpr Property<double> margin{.key = "margin",
                                         .label = "Margin",
                                         .range = {0, 1e5},
                                         .step = 0.1,
                                         .help = "Pixels between the image's top left and the first tile."};
inline constexpr Property<double> spacing{
    .key = "spacing", .label = "Spacing", .range = {0, 1e5}, .step = 0.1, .help = "Pixels between tiles."};
inline constexpr Property<Vec2> tile_offset{
    .key = "tileOffset", .label = "Tile offset", .range = {-1e5, 1e5}, .help = "Shifts every tile when it is drawn."};
inline constexpr std::array<Text, 3> fits{"none", "stretch", "contain"};
inline constexpr Property<Text> fit{
    .key = "fit",
    .label = "Fit to cell",
    .initial = fits[0],
    .choices = fits,
    .help = "How a tile is scaled to its cell. With none, it stands on the cell's bottom left."};

// One tile of a tileset, under `tile/COLUMN,ROW/KEY`
bool is_tile_animation(const Json& value);
bool is_collision_shapes(const Json& value);
bool is_terrain_ring(const Json& value);

inline constexpr Property<Reference> tile_texture{
    .key = "texture",
    .label = "Texture",
    .initial = {"texture"},
    .help = "Its own texture or frame, in place of a part of the tileset's."};
inline constexpr Property<Data> tile_animation{
    .key = "animation",
    .label = "Animation",
    .initial = {is_tile_animation, R"(a list of {"tile": "column,row", "ms"})"},
    .help = "The tiles that it shows in turn."};
inline constexpr Property<bool> solid{
    .key = "solid", .label = "Solid", .help = "Fills its whole cell, in place of any collision shapes."};
inline constexpr Property<Data> collision{
    .key = "collision",
    .label = "Collision",
    .initial =
        {is_collision_shapes,
         R"(a list of {"shape": "rectangle", "ellipse", "capsule", "polygon", "line" or "point", "position", "size", "points", "rotation"})"},
    .help = "Shapes in pixels from its top left, each placed by its own top left."};
inline constexpr std::array<Text, 5> sides{"none", "top", "right", "bottom", "left"};
inline constexpr Property<Text> one_way{.key = "oneWay",
                                        .label = "One-way side",
                                        .initial = sides[0],
                                        .choices = sides,
                                        .help = "The only side that blocks, as a platform's top does."};
inline constexpr Property<Text> surface{
    .key = "surface", .label = "Surface", .help = "What it is like to walk on, such as \"ice\"."};
inline constexpr Property<double> probability{.key = "probability",
                                              .label = "Probability",
                                              .initial = 1,
                                              .range = {0, 1e6},
                                              .step = 0.01,
                                              .help = "Its weight where one of several tiles is chosen."};

// Terrains
inline constexpr std::array<Text, 4> matches{"blob", "edges", "corners", "mixed"};
inline constexpr Property<Text> match{
    .key = "match",
    .label = "Match",
    .initial = matches[0],
    .choices = matches,
    .help = "What chooses a tile: eight neighbours (47 tiles), four (16), or as Tiled's corner and mixed sets."};
inline constexpr Property<Data> terrain_ring{.key = "terrains",
                                             .label = "Terrains",
                                             .initial = {is_terrain_ring, "a list of eight terrain ids or nulls"},
                                             .help = "The terrain at each side and corner, clockwise from the top."};
inline constexpr Property<Color> terrain_color{
    .key = "color", .label = "Colour", .initial = {90, 200, 120}, .help = "Marks it in the tileset's tab."};

// Tilemaps
inline constexpr std::array<Text, 4> orientations{"orthogonal", "isometric", "staggered", "hexagonal"};
inline constexpr Condition only_staggered{"orientation", std::span(orientations).last(2)};
inline constexpr Property<Text> orientation{.key = "orientation",
                                            .label = "Orientation",
                                            .initial = orientations[0],
                                            .choices = orientations,
                                            .help = "The shape of its cells."};
inline constexpr Property<Vec2> cell_size{.key = "cellSize",
                                          .label = "Cell size",
                                          .initial = {16, 16},
                                          .range = {1, 1e5},
                                          .help = "A cell's width and height in pixels."};
inline constexpr Property<Vec2> grid_offset{
    .key = "gridOffset", .label = "Grid offset", .help = "The top left of the box around cell 0,0."};
inline constexpr std::array<Text, 2> stagger_axes{"y", "x"};
inline constexpr Property<Text> stagger_axis{.key = "staggerAxis",
                                             .label = "Stagger axis",
                                             .initial = stagger_axes[0],
                                             .choices = stagger_axes,
                                             .only_for = only_staggered,
                                             .help = "With y every other row is shifted, with x every other column."};
inline constexpr std::array<Text, 2> stagger_indexes{"odd", "even"};
inline constexpr Property<Text> stagger_index{.key = "staggerIndex",
                                              .label = "Stagger index",
                                              .initial = stagger_indexes[0],
                                              .choices = stagger_indexes,
                                              .only_for = only_staggered,
                                              .help = "Which rows or columns are shifted."};
inline constexpr Property<double> hex_side{.key = "hexSide",
                                           .label = "Hex side",
                                           .range = {0, 1e5},
                                           .only_for = {"orientation", std::span(orientations).last(1)},
                                           .help = "The length of a hexagon's straight sides, in pixels."};
inline constexpr std::array<Text, 4> render_orders{"right-down", "right-up", "left-down", "left-up"};
inline constexpr Property<Text> render_order{.key = "renderOrder",
                                             .label = "Render order",
                                             .initial = render_orders[0],
                                             .choices = render_orders,
                                             .only_for = {"orientation", std::span(orientations).first(1)},
                                             .help = "The order in which tiles that overlap are drawn."};
inline constexpr Property<bool> collides{
    .key = "collides", .label = "Collides", .initial = true, .help = "Whether its tiles' collision shapes count."};

}  // namespace troupe::props
