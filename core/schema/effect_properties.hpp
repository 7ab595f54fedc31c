// The properties of particles, shaders, and cameras that draw into a texture.
#pragma once

#include "core/schema/graph_properties.hpp"

namespace troupe {

/// For the kinds that hold values for the exposed variables of their shader or particles.
inline constexpr std::array exposed_prefixes{value_prefix};

}  // namespace troupe

namespace troupe::props {

inline constexpr Property<Reference> shader{
    .key = "shader",
    .label = "Shader",
    .initial = {"shader"},
    .help = "Changes its picture. `value/NAME` sets one of that shader's exposed variables."};
inline constexpr Property<Reference> shader_sample{
    .key = "previewOn", .label = "Preview on", .initial = {"texture"}, .help = "The picture that its tab shows it on."};

inline constexpr Property<Reference> particles{
    .key = "particles",
    .label = "Particles",
    .initial = {"particles"},
    .help = "The graph of its particles. `value/NAME` sets one of that graph's exposed variables."};
inline constexpr Property<bool> emitting{
    .key = "emitting",
    .label = "Emitting",
    .initial = true,
    .help = "In a game, turning it off lets the last particles live out, and turning it on starts afresh."};
inline constexpr Property<double> seed{
    .key = "seed", .label = "Seed", .range = {0, 65535}, .step = 0.25, .help = "Another gives other random numbers."};
inline constexpr Property<double> prewarm{.key = "prewarm",
                                          .label = "Prewarm",
                                          .range = {0, 3600},
                                          .step = 0.01,
                                          .from_asset = true,
                                          .help = "It starts as if it had run for this many seconds."};
inline constexpr Property<double> particle_pace{.key = "timeScale",
                                                .label = "Time scale",
                                                .initial = 1,
                                                .range = {0, 100},
                                                .step = 0.005,
                                                .from_asset = true,
                                                .help = "How fast its time runs."};
/// A running game shows these over an emitter, in its own seconds. They are never stored.
inline constexpr Property<double> emitting_since{.key = "emittingSince"};
inline constexpr Property<double> emitted_until{.key = "emittedUntil"};

inline constexpr Property<Reference> camera_target{
    .key = "target",
    .label = "Draws into",
    .initial = {"cameratexture"},
    .help = "A camera texture that it draws into, in place of the screen."};
inline constexpr Property<Vec2> target_size{.key = "size",
                                            .label = "Size",
                                            .initial = {256, 144},
                                            .range = {1, 2048},
                                            .help = "Its width and height in pixels."};

}  // namespace troupe::props
