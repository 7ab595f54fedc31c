// The properties that only a running game reads: its settings, input, cameras, anchors and buttons.
#pragma once

#include "core/schema/drawing_properties.hpp"

namespace troupe::props {

// Settings and scenes
inline constexpr Property<Text> game_title{.key = "title", .label = "Title", .help = "The title of the game's window."};
inline constexpr Property<Vec2> game_size{.key = "size",
                                          .label = "Size",
                                          .initial = {960, 540},
                                          .range = {16, 8192},
                                          .help = "The width and height of the game's screen, in pixels."};
inline constexpr std::array<Text, 2> scalings{"fit", "pixels"};
inline constexpr Property<Text> scaling{
    .key = "scaling",
    .label = "Scaling",
    .initial = scalings[0],
    .choices = scalings,
    .help = "Whether the screen is as large as fits its window, or grows only by whole pixels."};
inline constexpr Property<bool> fullscreen{
    .key = "fullscreen", .label = "Fullscreen", .help = "Whether the released game starts in full screen."};
inline constexpr Property<Vec2> gravity{.key = "gravity",
                                        .label = "Gravity",
                                        .initial = {0, 980},
                                        .range = {-1e5, 1e5},
                                        .help = "How fast bodies fall, in pixels a second, each second."};

// Input actions
inline constexpr Property<Data> controls{
    .key = "controls",
    .label = "Controls",
    .initial = {is_names, "a list of names"},
    .help = "What sets it off: keys such as \"Space\", and \"mouse:left\", \"pad:a\" or \"pad:leftx-\"."};

// Any object
/// After "none", in rows of three from the top left.
inline constexpr std::array<Text, 10> anchors{"none",   "top_left", "top",         "top_right", "left",
                                              "center", "right",    "bottom_left", "bottom",    "bottom_right"};
inline constexpr Property<Text> anchor{
    .key = "anchor",
    .label = "Anchor",
    .initial = anchors[0],
    .choices = anchors,
    .help = "Fixes it to this point of the screen, from which its position then counts. No camera moves it."};
/// Where the anchor at `index` of `anchors`, from 1, lies on a screen of this size.
constexpr Vec2 anchor_point(std::size_t index, Vec2 screen) {
  const std::size_t column = (index - 1) % 3;
  const std::size_t row = (index - 1) / 3;
  return screen * Vec2{static_cast<double>(column), static_cast<double>(row)} / 2;
}
inline constexpr Property<bool> ignores_pause{.key = "ignoresPause",
                                              .label = "Ignores pause",
                                              .help = "Keeps it and its children going while the game is paused."};
inline constexpr Property<bool> kept{
    .key = "kept", .label = "Kept", .help = "Takes it along, with its children, when another scene is loaded."};

// Cameras
inline constexpr Property<Reference> follow{
    .key = "follow", .label = "Follow", .help = "The object that it keeps in the middle."};
inline constexpr Property<double> smoothing{
    .key = "smoothing",
    .label = "Smoothing",
    .range = {0, 10},
    .step = 0.005,
    .help = "The seconds in which it catches up half of the way; 0 is at once."};
inline constexpr Property<Vec2> dead_zone{
    .key = "deadZone",
    .label = "Dead zone",
    .range = {0, 1e6},
    .help = "The size of the middle area in which what it follows can move without moving it."};
inline constexpr Property<Vec2> bounds_at{
    .key = "boundsAt", .label = "Bounds at", .help = "The top left of the area that its view stays in."};
inline constexpr Property<Vec2> bounds_size{
    .key = "boundsSize",
    .label = "Bounds size",
    .range = {0, 1e9},
    .help = "The size of the area that its view stays in; 0 leaves that direction free."};
inline constexpr Property<Vec2> screen_at{
    .key = "screenAt",
    .label = "On screen at",
    .range = {0, 1},
    .step = 0.005,
    .help = "The top left of its picture, as a share of the screen. A later camera lies over an earlier one."};
inline constexpr Property<Vec2> screen_size{.key = "screenSize",
                                            .label = "On screen size",
                                            .initial = {1, 1},
                                            .range = {0, 1},
                                            .step = 0.005,
                                            .help = "The size of its picture, as a share of the screen."};

// Buttons
inline constexpr Property<Vec2> button_size{
    .key = "size", .label = "Size", .initial = {200, 48}, .range = {0, 1e6}, .help = "Width and height in pixels."};
inline constexpr Property<double> button_radius{.key = "cornerRadius",
                                                .label = "Corner radius",
                                                .initial = 8,
                                                .range = {0, 1e6},
                                                .step = 0.25,
                                                .help = "Rounds the corners, in pixels."};
inline constexpr Property<Color> button_fill{
    .key = "fill", .label = "Fill", .initial = {58, 68, 102}, .help = "Its colour at rest."};
inline constexpr Property<Color> focus_fill{
    .key = "focusFill",
    .label = "With the focus",
    .initial = {84, 112, 214},
    .help = "Its colour while the pointer, the keys or a gamepad have chosen it."};
inline constexpr Property<Color> pressed_fill{
    .key = "pressedFill", .label = "Pressed", .initial = {44, 60, 130}, .help = "Its colour while it is held down."};
inline constexpr Property<bool> takes_focus{
    .key = "takesFocus",
    .label = "Takes focus",
    .initial = true,
    .help = "Lets keys and gamepads choose it. Turn it off for a button that shows during play."};
inline constexpr Property<bool> disabled{
    .key = "disabled", .label = "Disabled", .help = "Keeps it from being chosen or pressed."};

}  // namespace troupe::props
