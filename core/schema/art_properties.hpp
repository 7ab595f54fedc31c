// The properties of pixel art and vector art.
#pragma once

#include "core/schema/properties.hpp"

namespace troupe::props {

// Pixel art
inline constexpr Property<Vec2> canvas_size{.key = "size",
                                            .label = "Size",
                                            .initial = {32, 32},
                                            .range = {1, 2048},
                                            .derived = true,
                                            .help = "The width and height of a frame. `resize_pixel_art` changes it."};
inline constexpr Property<Vec2> canvas_origin{.key = "origin",
                                              .label = "Origin",
                                              .range = {-1e6, 1e6},
                                              .derived = true,
                                              .help = "The cell of its cels that is the top left pixel."};
inline constexpr Property<Color> swatch_color{
    .key = "color", .label = "Colour", .help = "The colour of every pixel that was drawn with it."};
inline constexpr Property<bool> art_visible{
    .key = "visible", .label = "Visible", .initial = true, .help = "Whether it is part of the picture."};
inline constexpr Property<bool> art_locked{
    .key = "locked", .label = "Locked", .help = "Keeps the editor's tools from changing it."};
inline constexpr Property<double> art_opacity{.key = "opacity",
                                              .label = "Opacity",
                                              .initial = 1,
                                              .range = {0, 1},
                                              .step = 0.005,
                                              .help = "Fades it: 0 is clear, 1 is solid."};
inline constexpr std::array<Text, 19> blends{"normal",     "multiply",  "screen",   "overlay",    "darken",
                                             "lighten",    "dodge",     "burn",     "hard_light", "soft_light",
                                             "difference", "exclusion", "hue",      "saturation", "color",
                                             "luminosity", "addition",  "subtract", "divide"};
inline constexpr Property<Text> blend{.key = "blend",
                                      .label = "Blend",
                                      .initial = blends[0],
                                      .choices = blends,
                                      .help = "How its colours mix with those of the layers under it."};
inline constexpr Property<Reference> cel_frame{
    .key = "frame", .label = "Frame", .initial = {"frame"}, .help = "The frame that its pixels belong to."};
inline constexpr Property<Reference> slice_of{
    .key = "sliceOf",
    .label = "Slice of",
    .initial = {"frame"},
    .help = "In pixel art: makes it the part of that frame at `at` and `size`, with no pixels of its own."};

// Vector art
inline constexpr Range art_reach{-1e5, 1e5};
inline constexpr Property<Vec2> page_size{.key = "size",
                                          .label = "Size",
                                          .initial = {128, 128},
                                          .range = {1, 4096},
                                          .help = "Its width and height. What lies outside is cut off."};
inline constexpr std::array<Text, 9> forms{"group", "union",     "subtract", "intersect", "exclude",
                                           "path",  "rectangle", "ellipse",  "polygon"};
inline constexpr std::span<const Text> combinations = std::span(forms).subspan(1, 4);
inline constexpr Condition only_painted_forms{"form", std::span(forms).subspan(1)};
inline constexpr Property<Text> form{
    .key = "form",
    .label = "Form",
    .initial = forms[5],
    .choices = forms,
    .help =
        "A path goes through the points under it. A group holds shapes, and a union, subtract, intersect or "
        "exclude makes one outline of them."};
inline constexpr Property<Vec2> form_position{
    .key = "position", .label = "Position", .range = art_reach, .help = "Where it stands, in pixels. Y points down."};
inline constexpr Property<Vec2> form_size{.key = "size",
                                          .label = "Size",
                                          .initial = {64, 64},
                                          .range = {0, 1e5},
                                          .only_for = {"form", std::span(forms).last(3)},
                                          .help = "Width and height, centred on its position."};
inline constexpr Property<double> form_radius{.key = "cornerRadius",
                                              .label = "Corner radius",
                                              .range = {0, 1e5},
                                              .step = 0.25,
                                              .only_for = {"form", std::span(forms).subspan(6, 1)},
                                              .help = "Rounds the corners, in pixels."};
inline constexpr Property<double> polygon_sides{.key = "sides",
                                                .label = "Sides",
                                                .initial = 6,
                                                .range = {3, 100},
                                                .step = 0.25,
                                                .only_for = {"form", std::span(forms).last(1)},
                                                .help = "How many sides, or tips of a star."};
inline constexpr Property<double> star{.key = "star",
                                       .label = "Star",
                                       .range = {0, 1},
                                       .step = 0.005,
                                       .only_for = {"form", std::span(forms).last(1)},
                                       .help = "How far the middle of each side is pulled inwards."};
inline constexpr Property<bool> even_odd{.key = "evenOdd",
                                         .label = "Even-odd",
                                         .only_for = {"form", std::span(forms).subspan(5, 1)},
                                         .help = "Leaves a hole wherever it overlaps itself."};

inline constexpr std::size_t most_stops = 64;

/// A list of `[offset, colour]`.
inline bool is_stops(const Json& value) {
  return value.is_array() && value.get_array().size() <= most_stops &&
         std::ranges::all_of(value.get_array(), [](const Json& stop) {
           const JsonArray* pair = stop.if_array();
           return pair != nullptr && pair->size() == 2 &&
                  Range{0, 1}.contains(as_number(&pair->front()).value_or(-1)) && pair->back().is_string() &&
                  Color::parse(pair->back().get_string());
         });
}
inline constexpr std::array<Text, 5> coats{"none", "solid", "linear", "radial", "texture"};

/// What a fill or a stroke is painted with.
struct Coat {
  Property<Text> type;
  Property<Color> color;
  Property<Data> stops;
  Property<Points> handles;
  Property<double> squash;
  Property<Reference> texture;
};
/// `keys` are those of the members, in order.
consteval Coat coat_with(const std::array<Text, 6>& keys, Text label, Text initial, Color first) {
  const auto only = [&](std::size_t start, std::size_t count) {
    return Condition{keys[0], std::span(coats).subspan(start, count)};
  };
  return {
      {.key = keys[0],
       .label = label,
       .initial = initial,
       .choices = coats,
       .only_for = only_painted_forms,
       .help = "What it is painted with."},
      {.key = keys[1], .label = "Colour", .initial = first, .only_for = only(1, 1), .help = "Its one colour."},
      {.key = keys[2],
       .label = "Stops",
       .initial = {is_stops, R"(a list of up to 64 stops such as [0.5, "#ff8800"])"},
       .only_for = only(2, 2),
       .help = "The colours of the gradient, each at an offset from 0 to 1."},
      {.key = keys[3],
       .label = "Handles",
       .range = art_reach,
       .only_for = only(2, 3),
       .help =
           "Where a gradient starts and ends, or a texture's top left and top right. With none, it fits the outline."},
      {.key = keys[4],
       .label = "Squash",
       .initial = 1,
       .range = {0.001, 1000},
       .step = 0.005,
       .only_for = only(3, 2),
       .help = "Stretches it across the line from one handle to the other."},
      {.key = keys[5],
       .label = "Texture",
       .initial = {"texture"},
       .only_for = only(4, 1),
       .help = "The picture that repeats."}};
}
inline constexpr Coat fill_coat =
    coat_with({"fillType", "fill", "fillStops", "fillHandles", "fillSquash", "fillTexture"}, "Fill", coats[1], {});
inline constexpr Coat stroke_coat =
    coat_with({"strokeType", "stroke", "strokeStops", "strokeHandles", "strokeSquash", "strokeTexture"}, "Stroke",
              coats[0], {0, 0, 0});
inline constexpr Condition only_stroked{"strokeType", std::span(coats).subspan(1)};
inline constexpr Property<double> line_width{.key = "strokeWidth",
                                             .label = "Width",
                                             .initial = 2,
                                             .range = {0, 1000},
                                             .step = 0.1,
                                             .only_for = only_stroked,
                                             .help = "The stroke's thickness in pixels."};
/// Both are in plutovg's order, with SVG's names.
inline constexpr std::array<Text, 3> caps{"butt", "round", "square"};
inline constexpr std::array<Text, 3> joins{"miter", "round", "bevel"};
inline constexpr Property<Text> line_cap{.key = "cap",
                                         .label = "Ends",
                                         .initial = caps[1],
                                         .choices = caps,
                                         .only_for = only_stroked,
                                         .help = "How an open stroke ends."};
inline constexpr Property<Text> line_join{.key = "join",
                                          .label = "Corners",
                                          .initial = joins[1],
                                          .choices = joins,
                                          .only_for = only_stroked,
                                          .help = "How the stroke turns a corner."};

// The points of a path
inline constexpr Property<Vec2> point_at{
    .key = "at", .label = "At", .range = art_reach, .help = "Where it is, relative to its path's position."};
inline constexpr Property<Vec2> handle_in{
    .key = "in", .label = "Handle in", .range = art_reach, .help = "The Bézier handle before it, relative to it."};
inline constexpr Property<Vec2> handle_out{
    .key = "out", .label = "Handle out", .range = art_reach, .help = "The Bézier handle after it, relative to it."};
inline constexpr std::array<Text, 3> point_types{"corner", "smooth", "symmetric"};
inline constexpr Property<Text> point_type{
    .key = "type",
    .label = "Type",
    .initial = point_types[0],
    .choices = point_types,
    .help = "Whether the editor moves its handles apart, keeps them in line, or keeps them equal too."};
inline constexpr Property<double> contour{
    .key = "contour",
    .label = "Contour",
    .range = {0, 1e6},
    .derived = true,
    .help = "Points with one number make one line. Another makes a hole or an island."};
inline constexpr Property<bool> open_contour{
    .key = "open", .label = "Open", .help = "If any point of a contour says so, its last is not joined to its first."};

}  // namespace troupe::props
