// The properties of timelines, curves, sounds and music, and of the objects that play them.
#pragma once

#include "core/schema/properties.hpp"

namespace troupe::props {

/// A day, which is longer than any timeline or sound.
inline constexpr Range seconds_range{0, 86'400};

// Sprites
inline constexpr Property<double> animation_speed{.key = "animationSpeed",
                                                  .label = "Animation speed",
                                                  .initial = 1,
                                                  .range = {0, 100},
                                                  .step = 0.01,
                                                  .help = "How fast its animation runs in the game; 0 holds it."};

// Easings and curves
/// After the first two, in threes: a slow start, a slow end, and both.
inline constexpr std::array<Text, 23> easings{
    "linear",      "hold",           "in",        "out",        "in_out",       "sine_in",
    "sine_out",    "sine_in_out",    "cubic_in",  "cubic_out",  "cubic_in_out", "expo_in",
    "expo_out",    "expo_in_out",    "back_in",   "back_out",   "back_in_out",  "elastic_in",
    "elastic_out", "elastic_in_out", "bounce_in", "bounce_out", "bounce_in_out"};
inline constexpr Property<Text> easing{.key = "easing",
                                       .label = "Easing",
                                       .initial = easings[0],
                                       .choices = easings,
                                       .help = "How the value goes from here to the next key."};
inline constexpr Property<Reference> easing_curve{
    .key = "curve", .label = "Curve", .initial = {"curve"}, .help = "A curve to use in place of the easing."};
inline constexpr Property<Vec2> knot_at{.key = "at",
                                        .label = "At",
                                        .range = {-100, 100},
                                        .step = 0.005,
                                        .help = "[time, value]. Time runs from 0 to 1; a value of 1 is all the way."};
inline constexpr std::array<Text, 4> bends{"smooth", "sloped", "straight", "hold"};
inline constexpr Property<Text> bend{
    .key = "bend",
    .label = "Bend",
    .initial = bends[0],
    .choices = bends,
    .help = "How the curve passes it: smoothly, at its slope, with a corner, or level until the next knot."};
inline constexpr Property<double> knot_slope{.key = "slope",
                                             .label = "Slope",
                                             .range = {-1000, 1000},
                                             .step = 0.02,
                                             .only_for = {"bend", std::span(bends).subspan(1, 1)},
                                             .help = "How steeply the curve rises there."};

// Timelines
inline constexpr Property<double> timeline_length{.key = "length",
                                                  .label = "Length",
                                                  .range = seconds_range,
                                                  .step = 0.01,
                                                  .help = "In seconds; with 0 it ends at its last key."};
inline constexpr std::array<Text, 3> playbacks{"once", "loop", "pingpong"};
inline constexpr Property<Text> playback{.key = "playback",
                                         .label = "Playback",
                                         .initial = playbacks[0],
                                         .choices = playbacks,
                                         .help = "Whether it stops at its end, starts again, or runs back and forth."};
inline constexpr Property<Text> track_path{
    .key = "path",
    .label = "Object",
    .help = "Names that lead down from the object that it is played on, as in \"Arm/Hand\"; empty for that object."};
inline constexpr Property<Text> track_property{
    .key = "property", .label = "Property", .help = "The key that it sets, such as \"position\"."};
inline constexpr Property<bool> track_relative{
    .key = "relative",
    .label = "Relative",
    .help = "Adds its numbers to the value that the object had at the start, so that it fits an object anywhere."};
inline constexpr Property<bool> muted{.key = "muted", .label = "Muted", .help = "Switches it off."};
inline constexpr Property<double> key_time{
    .key = "time", .label = "Time", .range = seconds_range, .step = 0.01, .help = "Seconds from the start."};
inline constexpr Property<Data> key_value{
    .key = "value",
    .label = "Value",
    .initial = {[](const Json&) { return true; }, "a value of its track's property"},
    .help = "The property's value at that time."};

// Animators
inline constexpr Property<Reference> timeline{
    .key = "timeline", .label = "Timeline", .initial = {"timeline"}, .help = "What it plays."};
inline constexpr Property<bool> playing{.key = "playing",
                                        .label = "Playing",
                                        .initial = true,
                                        .help = "Whether it plays. At its end the game switches this off."};
inline constexpr Property<double> timeline_speed{.key = "speed",
                                                 .label = "Speed",
                                                 .initial = 1,
                                                 .range = {-100, 100},
                                                 .step = 0.01,
                                                 .help = "How fast it plays; below 0, backwards."};
inline constexpr Property<double> timeline_time{.key = "time",
                                                .label = "Time",
                                                .range = seconds_range,
                                                .step = 0.01,
                                                .help = "The second at which it starts; in the game, where it is."};

// Sounds, clips and music
inline constexpr Property<FileHash> sound_file{
    .key = "file", .label = "File", .derived = true, .help = "The SHA-256 of its WAV, Ogg or FLAC file."};
inline constexpr Property<double> sound_length{
    .key = "length", .label = "Length", .range = seconds_range, .derived = true, .help = "How many seconds it lasts."};
inline constexpr Property<double> volume{.key = "volume",
                                         .label = "Volume",
                                         .initial = 1,
                                         .range = {0, 4},
                                         .step = 0.005,
                                         .help = "How loud it is: 0 is silent, and 1 leaves it as it is."};
inline constexpr Text master_bus = "master";
inline constexpr std::array<Text, 3> standard_buses{master_bus, "effects", "music"};
inline constexpr Property<Text> sound_bus{
    .key = "bus", .label = "Bus", .initial = standard_buses[1], .help = "The name of the bus that it plays through."};
inline constexpr Property<Text> music_bus = [] {
  Property<Text> bus = sound_bus;
  bus.initial = standard_buses[2];
  return bus;
}();
inline constexpr Property<double> clip_start{
    .key = "start", .label = "Start", .range = seconds_range, .step = 0.005, .help = "The second at which it starts."};
inline constexpr Property<double> clip_end{.key = "end",
                                           .label = "End",
                                           .range = seconds_range,
                                           .step = 0.005,
                                           .help = "The second at which it ends; 0 is the sound's end."};
inline constexpr Property<double> fade_in{.key = "fadeIn",
                                          .label = "Fade in",
                                          .range = seconds_range,
                                          .step = 0.005,
                                          .help = "The seconds in which it rises from silence."};
inline constexpr Property<double> fade_out{.key = "fadeOut",
                                           .label = "Fade out",
                                           .range = seconds_range,
                                           .step = 0.005,
                                           .help = "The seconds in which it falls silent."};
inline constexpr Property<Reference> layer_sound{
    .key = "sound", .label = "Sound", .initial = {"sound"}, .help = "A sound or a clip of one."};
inline constexpr Property<bool> layer_on{.key = "on",
                                         .label = "On at first",
                                         .initial = true,
                                         .help = "Whether it is heard before a behaviour fades it in or out."};
inline constexpr Property<Text> bus_into{
    .key = "into", .label = "Into", .initial = master_bus, .help = "The name of the bus that it feeds."};

// Speakers
inline constexpr Property<Reference> sound{
    .key = "sound", .label = "Sound", .initial = {"sound"}, .help = "A sound, a clip of one, or music."};
inline constexpr Property<bool> loop{.key = "loop", .label = "Loop", .help = "Starts it again at its end."};
inline constexpr Property<double> pitch{.key = "pitch",
                                        .label = "Pitch",
                                        .initial = 1,
                                        .range = {0.125, 8},
                                        .step = 0.005,
                                        .help = "2 is an octave higher and twice as fast."};
inline constexpr Property<double> pan{
    .key = "pan", .label = "Pan", .range = {-1, 1}, .step = 0.005, .help = "From -1, left, to 1, right."};
inline constexpr Property<double> reach{
    .key = "reach",
    .label = "Reach",
    .range = {0, 1e9},
    .help = "The distance from the listener at which it has faded away. With 0 it is heard everywhere, with no side."};
inline constexpr Property<Text> speaker_bus{
    .key = "bus", .label = "Bus", .help = "The name of a bus to use in place of the sound's."};
inline constexpr Property<bool> detached{
    .key = "detached", .label = "Detached", .help = "Lets the sound go on when the speaker or its scene has gone."};

}  // namespace troupe::props
