// The properties of textures, their frames and animations, and fonts.
#pragma once

#include "core/schema/properties.hpp"

namespace troupe::props {

// Textures and frames. What a frame leaves out, but for its outline, it takes from its texture.
inline constexpr Property<Vec2> picture_pivot{
    .key = "pivot",
    .label = "Pivot",
    .initial = {0.5, 0.5},
    .range = {-1000, 1000},
    .step = 0.005,
    .from_asset = true,
    .help = "The pivot of sprites that set none: [0, 0] is top left, [1, 1] bottom right."};
inline constexpr Property<Vec2> slice_start{
    .key = "sliceStart",
    .label = "Slice left, top",
    .range = {0, 1e6},
    .from_asset = true,
    .help = "Nine-slice: the pixels at the left and the top that do not stretch."};
inline constexpr Property<Vec2> slice_end{
    .key = "sliceEnd",
    .label = "Slice right, bottom",
    .range = {0, 1e6},
    .from_asset = true,
    .help = "Nine-slice: the pixels at the right and the bottom that do not stretch."};
inline constexpr Property<double> sort_line{
    .key = "sortLine",
    .label = "Sort line",
    .range = {-1e6, 1e6},
    .from_asset = true,
    .help = "Where it meets the ground when sorted by Y, in pixels below its pivot."};
inline constexpr Property<Points> outline{
    .key = "outline", .label = "Outline", .help = "Its collision outline, in pixels from its top left."};

// Frames
inline constexpr Property<Vec2> frame_at{
    .key = "at", .label = "At", .range = {0, 1e6}, .help = "Its top left in the image, in pixels."};
inline constexpr Property<Vec2> frame_size{.key = "size",
                                           .label = "Size",
                                           .initial = {16, 16},
                                           .range = {1, 1e6},
                                           .help = "Its width and height in the image."};
inline constexpr Property<Vec2> trim_start{.key = "trimStart",
                                           .label = "Trimmed left, top",
                                           .range = {0, 1e6},
                                           .help = "Clear pixels that a packer cut from its left and top."};
inline constexpr Property<Vec2> trim_end{.key = "trimEnd",
                                         .label = "Trimmed right, bottom",
                                         .range = {0, 1e6},
                                         .help = "Clear pixels that a packer cut from its right and bottom."};
inline constexpr Property<double> duration{.key = "duration",
                                           .label = "Duration",
                                           .initial = 100,
                                           .range = {1, 1e7},
                                           .help = "How long an animation shows it, in milliseconds."};

// Animations
inline constexpr Property<Reference> first_frame{
    .key = "first",
    .label = "First frame",
    .initial = {"frame"},
    .help = "Where it starts among its texture's frames; with none, at the first."};
inline constexpr Property<Reference> last_frame{
    .key = "last", .label = "Last frame", .initial = {"frame"}, .help = "Where it ends; with none, at the last."};
inline constexpr std::array<Text, 4> directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
inline constexpr Property<Text> direction{.key = "direction",
                                          .label = "Direction",
                                          .initial = directions[0],
                                          .choices = directions,
                                          .help = "The way in which it goes through its frames."};
inline constexpr Property<double> loops{
    .key = "loops", .label = "Loops", .range = {0, 65535}, .help = "How often it plays; 0 is without end."};

// Fonts
inline constexpr Property<FileHash> font_file{
    .key = "file", .label = "File", .derived = true, .help = "The SHA-256 of its TTF, OTF or BMFont file."};
inline constexpr Property<Reference> font_texture{.key = "texture",
                                                  .label = "Texture",
                                                  .initial = {"texture"},
                                                  .help = "For a bitmap font, the image of its letters."};

}  // namespace troupe::props
