// Properties, each declared once, here or in a header for its area. The inspector, validation, export and the reference
// all follow from these.
#pragma once

#include <array>

#include "core/schema/property.hpp"

namespace troupe::props {

inline constexpr Property<Text> name{.key = "name", .label = "Name", .help = "What people call it."};

// Objects
inline constexpr Property<Vec2> position{
    .key = "position", .label = "Position", .help = "Where it stands in its parent, in pixels. Y points down."};
inline constexpr Property<double> rotation{
    .key = "rotation", .label = "Rotation", .step = 0.5, .help = "Degrees clockwise, relative to its parent."};
inline constexpr Property<Vec2> scale{.key = "scale",
                                      .label = "Scale",
                                      .initial = {1, 1},
                                      .range = {-1e6, 1e6},
                                      .step = 0.01,
                                      .help = "How much it is stretched. A negative value mirrors it."};
inline constexpr Property<bool> visible{
    .key = "visible", .label = "Visible", .initial = true, .help = "Whether it and its children are drawn."};
inline constexpr Property<bool> locked{
    .key = "locked", .label = "Locked", .help = "Keeps it and its children from being picked in the scene view."};
inline constexpr Property<double> opacity{.key = "opacity",
                                          .label = "Opacity",
                                          .initial = 1,
                                          .range = {0, 1},
                                          .step = 0.005,
                                          .help = "Fades it and its children: 0 is clear, 1 is solid."};
inline constexpr Property<Color> tint{
    .key = "tint", .label = "Tint", .help = "Multiplies its colours and those of its children."};

// Sprites
inline constexpr Property<Reference> texture{
    .key = "texture",
    .label = "Texture",
    .initial = {"texture"},
    .help = "The picture to draw: a texture, a frame, an animation or a tileset."};
inline constexpr Property<Vec2> pivot{.key = "pivot",
                                      .label = "Pivot",
                                      .initial = {0.5, 0.5},
                                      .range = {-1000, 1000},
                                      .step = 0.005,
                                      .help = "The point at its position: [0, 0] is top left, [1, 1] bottom right."};
inline constexpr Property<bool> flip_x{.key = "flipX", .label = "Flip X", .help = "Mirrors it left to right in place."};
inline constexpr Property<bool> flip_y{.key = "flipY", .label = "Flip Y", .help = "Mirrors it top to bottom in place."};

// Shapes
inline constexpr std::array<Text, 4> shapes{"rectangle", "ellipse", "polygon", "line"};
inline constexpr Condition only_rectangles{"shape", std::span(shapes).first(1)};
inline constexpr Condition only_sized_shapes{"shape", std::span(shapes).first(2)};
inline constexpr Condition only_closed_shapes{"shape", std::span(shapes).first(3)};
inline constexpr Condition only_pointed_shapes{"shape", std::span(shapes).last(2)};
inline constexpr Property<Text> shape{
    .key = "shape", .label = "Shape", .initial = shapes[0], .choices = shapes, .help = "The form of its outline."};
inline constexpr Property<Vec2> shape_size{.key = "size",
                                           .label = "Size",
                                           .initial = {64, 64},
                                           .range = {0, 1e9},
                                           .only_for = only_sized_shapes,
                                           .help = "Width and height in pixels."};
inline constexpr Property<Vec2> shape_pivot = [] {
  Property<Vec2> limited = pivot;
  limited.only_for = only_sized_shapes;
  return limited;
}();
inline constexpr Property<Points> points{
    .key = "points", .label = "Points", .only_for = only_pointed_shapes, .help = "Corners, relative to its position."};
inline constexpr Property<double> corner_radius{.key = "cornerRadius",
                                                .label = "Corner radius",
                                                .range = {0, 1e6},
                                                .step = 0.25,
                                                .only_for = only_rectangles,
                                                .help = "Rounds the corners, in pixels."};
inline constexpr Property<Color> fill{
    .key = "fill", .label = "Fill", .only_for = only_closed_shapes, .help = "The colour inside the outline."};
inline constexpr Property<Color> stroke{
    .key = "stroke", .label = "Stroke", .initial = {0, 0, 0}, .help = "The colour of the outline."};
inline constexpr Property<double> stroke_width{.key = "strokeWidth",
                                               .label = "Stroke width",
                                               .range = {0, 1e4},
                                               .step = 0.1,
                                               .help = "The outline's thickness in pixels; 0 draws none."};

// Text
inline constexpr std::array<Text, 3> alignments{"left", "center", "right"};
inline constexpr Property<Text> text{.key = "text", .label = "Text", .multiline = true, .help = "The words to show."};
inline constexpr Property<double> font_size{.key = "fontSize",
                                            .label = "Font size",
                                            .initial = 24,
                                            .range = {1, 2000},
                                            .step = 0.25,
                                            .help = "The height of the font in pixels."};
inline constexpr Property<bool> bold{.key = "bold", .label = "Bold", .help = "Uses the heavy weight of the font."};
inline constexpr Property<Color> color{.key = "color", .label = "Colour", .help = "The colour of the letters."};
inline constexpr Property<Text> align{
    .key = "align", .label = "Align", .initial = alignments[0], .choices = alignments, .help = "How lines line up."};
inline constexpr Property<double> wrap_width{.key = "wrapWidth",
                                             .label = "Wrap width",
                                             .range = {0, 1e6},
                                             .help = "Breaks lines at this width in pixels; 0 never wraps."};

// Cameras
inline constexpr Property<Vec2> camera_size{.key = "size",
                                            .label = "Size",
                                            .initial = {960, 540},
                                            .range = {1, 1e6},
                                            .help = "The width and height of its picture in pixels."};
inline constexpr Property<double> zoom{.key = "zoom",
                                       .label = "Zoom",
                                       .initial = 1,
                                       .range = {0.01, 100},
                                       .step = 0.01,
                                       .help = "Magnification: at 2 it sees half as far."};

// Scenes, assets and settings
inline constexpr Property<Color> background{
    .key = "background", .label = "Background", .initial = {38, 42, 52}, .help = "The colour behind everything."};
inline constexpr Property<FileHash> file{
    .key = "file", .label = "File", .derived = true, .help = "The SHA-256 of its PNG or JPEG file."};
inline constexpr Property<Vec2> texture_size{.key = "size",
                                             .label = "Size",
                                             .range = {0, 1e6},
                                             .derived = true,
                                             .help = "The image's width and height in pixels."};
inline constexpr std::array<Text, 2> filters{"crisp", "smooth"};
inline constexpr Property<Text> filter{.key = "filter",
                                       .label = "Filter",
                                       .initial = filters[0],
                                       .choices = filters,
                                       .help = "Whether pixels stay square or blend when it is scaled."};
inline constexpr Property<Reference> start_scene{
    .key = "startScene", .label = "Start scene", .initial = {"scene"}, .help = "The scene that opens first."};

// Comments
inline constexpr Property<Reference> pinned_to{
    .key = "on", .label = "On", .help = "The object, scene or asset that it is pinned to."};
inline constexpr Property<Vec2> pinned_at{
    .key = "at", .label = "At", .help = "Where its pin stands, in the coordinates of what it is pinned to."};
inline constexpr Property<bool> resolved{.key = "resolved", .label = "Resolved", .help = "Whether it is dealt with."};
inline constexpr Property<Text> remark{.key = "text", .label = "Text", .multiline = true, .help = "What it says."};
inline constexpr Property<Text> author{.key = "author", .label = "Author", .derived = true, .help = "Who wrote it."};
inline constexpr Property<bool> by_agent{
    .key = "byAgent", .label = "By an agent", .derived = true, .help = "Whether its author is an agent."};
inline constexpr Property<Text> written_at{
    .key = "time", .label = "Time", .derived = true, .help = "When it was written, in UTC."};

}  // namespace troupe::props
