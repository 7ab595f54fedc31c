// The properties of bodies, colliders, joints and physics materials. Lengths are pixels, and masses kilograms.
#pragma once

#include "core/schema/drawing_properties.hpp"

namespace troupe::props {

inline constexpr Property<bool> physics_off{
    .key = "disabled", .label = "Disabled", .help = "Takes it out of physics, as if it were not there."};

// Bodies
inline constexpr std::array<Text, 3> body_types{"static", "kinematic", "dynamic"};
inline constexpr Condition only_moving{"type", std::span(body_types).last(2)};
inline constexpr Condition only_kinematic{"type", std::span(body_types).subspan(1, 1)};
inline constexpr Condition only_dynamic{"type", std::span(body_types).last(1)};
inline constexpr Property<Text> body_type{
    .key = "type",
    .label = "Type",
    .initial = body_types[2],
    .choices = body_types,
    .help = "Static stays put, kinematic goes where it is told, as a character does, and dynamic falls and is pushed."};
inline constexpr Property<Vec2> velocity{.key = "velocity",
                                         .label = "Velocity",
                                         .range = {-12'000, 12'000},
                                         .only_for = only_moving,
                                         .help = "Pixels a second, along the scene's axes."};
inline constexpr Property<double> spin{.key = "spin",
                                       .label = "Spin",
                                       .range = {-5400, 5400},
                                       .only_for = only_moving,
                                       .help = "Degrees a second, clockwise."};
inline constexpr Property<double> mass{.key = "mass",
                                       .label = "Mass",
                                       .range = {0, 1e6},
                                       .step = 0.05,
                                       .only_for = only_moving,
                                       .help = "In kilograms; at 0 it follows from its colliders' density."};
inline constexpr Property<double> gravity_scale{.key = "gravityScale",
                                                .label = "Gravity scale",
                                                .initial = 1,
                                                .range = {-100, 100},
                                                .step = 0.01,
                                                .only_for = only_dynamic,
                                                .help = "Multiplies the scene's gravity."};
inline constexpr Property<double> drag{.key = "drag",
                                       .label = "Drag",
                                       .range = {0, 1000},
                                       .step = 0.02,
                                       .only_for = only_dynamic,
                                       .help = "Slows its movement: at 1 it keeps about a third after a second."};
inline constexpr Property<double> spin_drag{.key = "spinDrag",
                                            .label = "Spin drag",
                                            .range = {0, 1000},
                                            .step = 0.02,
                                            .only_for = only_dynamic,
                                            .help = "Slows its spin in the same way."};
inline constexpr Property<bool> fixed_rotation{.key = "fixedRotation",
                                               .label = "Fixed rotation",
                                               .only_for = only_dynamic,
                                               .help = "Keeps forces from turning it."};
inline constexpr Property<bool> sleeps{.key = "sleeps",
                                       .label = "Sleeps",
                                       .initial = true,
                                       .only_for = only_dynamic,
                                       .help = "Lets it rest, at no cost, until something touches it."};

// Characters, which are kinematic bodies that move and slide
inline constexpr Property<Vec2> up{
    .key = "up",
    .label = "Up",
    .initial = {0, -1},
    .range = {-1, 1},
    .step = 0.01,
    .only_for = only_kinematic,
    .help = "For a character, the way that floors face. With [0, 0] it is seen from above, and all is wall."};
inline constexpr Property<double> max_slope{.key = "maxSlope",
                                            .label = "Steepest floor",
                                            .initial = 50,
                                            .range = {0, 89},
                                            .step = 0.25,
                                            .only_for = only_kinematic,
                                            .help = "For a character, the degrees past which a slope is a wall."};
inline constexpr Property<double> floor_snap{
    .key = "floorSnap",
    .label = "Floor snap",
    .initial = 4,
    .range = {0, 1000},
    .step = 0.1,
    .only_for = only_kinematic,
    .help = "For a character, the pixels of a step down that it takes without leaving the floor; 0 never snaps."};
inline constexpr Property<double> step_height{.key = "stepHeight",
                                              .label = "Step height",
                                              .range = {0, 1000},
                                              .step = 0.1,
                                              .only_for = only_kinematic,
                                              .help = "For a character, the pixels of a step that it walks up."};
inline constexpr Property<double> push_force{
    .key = "pushForce",
    .label = "Push force",
    .initial = 5000,
    .range = {0, 1e9},
    .step = 20,
    .only_for = only_kinematic,
    .help = "For a character, the most force with which it pushes dynamic bodies. 980 holds up a kilogram."};

// Materials, and the colliders that take what they leave out from one
inline constexpr Property<double> friction{.key = "friction",
                                           .label = "Friction",
                                           .initial = 0.5,
                                           .range = {0, 100},
                                           .step = 0.005,
                                           .from_asset = true,
                                           .help = "Resistance to sliding: 0 is ice, 1 is rubber."};
inline constexpr Property<double> bounce{
    .key = "bounce",
    .label = "Bounce",
    .range = {0, 2},
    .step = 0.005,
    .from_asset = true,
    .help = "The share of its speed that a hit gives back. The bouncier one counts."};
inline constexpr Property<double> density{.key = "density",
                                          .label = "Density",
                                          .initial = 10,
                                          .range = {0, 1e5},
                                          .step = 0.1,
                                          .from_asset = true,
                                          .help = "Kilograms for each 100 by 100 pixels."};
inline constexpr Property<Reference> material{.key = "material",
                                              .label = "Material",
                                              .initial = {"physicsmaterial"},
                                              .help = "Gives the friction, bounce and density that it leaves out."};

// Colliders
inline constexpr std::array<Text, 5> collider_shapes{"box", "capsule", "circle", "polygon", "sprite"};
inline constexpr Property<Text> collider_shape{
    .key = "shape",
    .label = "Shape",
    .initial = collider_shapes[0],
    .choices = collider_shapes,
    .help = "Its form. \"sprite\" takes the frame outline of the sprite above or beside it."};
inline constexpr Property<Vec2> collider_size{.key = "size",
                                              .label = "Size",
                                              .initial = {32, 32},
                                              .range = {0, 1e9},
                                              .only_for = {"shape", std::span(collider_shapes).first(2)},
                                              .help = "Width and height in pixels, centred on its position."};
inline constexpr Property<double> collider_radius{.key = "radius",
                                                  .label = "Radius",
                                                  .initial = 16,
                                                  .range = {0, 1e9},
                                                  .step = 0.25,
                                                  .only_for = {"shape", std::span(collider_shapes).subspan(2, 1)},
                                                  .help = "In pixels."};
inline constexpr Property<Points> collider_points{.key = "points",
                                                  .label = "Points",
                                                  .only_for = {"shape", std::span(collider_shapes).subspan(3, 1)},
                                                  .help = "Corners, relative to its position. It may be concave."};
inline constexpr Property<bool> sensor{
    .key = "sensor", .label = "Sensor", .help = "Reports what overlaps it, and blocks nothing."};
inline constexpr Property<bool> one_way_collider{
    .key = "oneWay", .label = "One-way", .help = "Blocks only what comes down on its top, as a platform does."};

// Layers, of colliders and tile layers. Two meet only if each lets the other.
inline constexpr Text default_layer = "default";
inline constexpr Property<Text> physics_layer{.key = "layer",
                                              .label = "Layer",
                                              .initial = default_layer,
                                              .help = "A name by which masks and rays choose it, such as \"enemy\"."};
inline constexpr Property<Data> physics_mask{.key = "mask",
                                             .label = "Mask",
                                             .initial = {is_names, "a list of names"},
                                             .help = "The layers that it meets; with none, all of them."};
inline constexpr Property<Data> ignored_layers{.key = "ignores",
                                               .label = "Ignores",
                                               .initial = {is_names, "a list of names"},
                                               .help = "Layers that it passes through, whatever its mask."};

// Joints
/// In this order so that each condition is a run of them.
inline constexpr std::array<Text, 5> joint_types{"hinge", "slider", "wheel", "distance", "weld"};
inline constexpr Condition only_motorised{"type", std::span(joint_types).first(3)};
inline constexpr Condition only_limitable{"type", std::span(joint_types).first(4)};
inline constexpr Condition only_sprung{"type", std::span(joint_types).last(3)};
inline constexpr Condition only_distance{"type", std::span(joint_types).subspan(3, 1)};
inline constexpr Property<Text> joint_type{
    .key = "type",
    .label = "Type",
    .initial = joint_types[0],
    .choices = joint_types,
    .help = "A hinge turns, a slider slides, a wheel does both, a distance is a rod, spring or rope, a weld holds."};
inline constexpr Property<Reference> joint_body{.key = "body",
                                                .label = "Body",
                                                .initial = {"body"},
                                                .help = "The body that it holds; with none, the one above it."};
inline constexpr Property<Reference> joint_to{
    .key = "to", .label = "To", .initial = {"body"}, .help = "The body that it holds it to; with none, the scene."};
inline constexpr Property<Vec2> joint_end{.key = "end",
                                          .label = "End",
                                          .initial = {0, -64},
                                          .only_for = only_distance,
                                          .help = "Where its other end is fixed, relative to its position."};
inline constexpr Property<double> joint_length{.key = "length",
                                               .label = "Length",
                                               .range = {0, 1e6},
                                               .only_for = only_distance,
                                               .help = "The pixels that it keeps between its ends; 0 is as placed."};
inline constexpr Property<Vec2> joint_axis{.key = "axis",
                                           .label = "Axis",
                                           .initial = {0, 1},
                                           .step = 0.01,
                                           .only_for = {"type", std::span(joint_types).subspan(1, 2)},
                                           .help = "The direction along which the body slides."};
inline constexpr Property<bool> limited{
    .key = "limited",
    .label = "Limited",
    .only_for = only_limitable,
    .help = "Keeps it between its limits. A distance is then free there, as a rope."};
inline constexpr Property<double> lower_limit{
    .key = "lower",
    .label = "Lower limit",
    .initial = -45,
    .range = {-1e6, 1e6},
    .only_for = only_limitable,
    .help = "From how it is placed, in degrees for a hinge, else in pixels. For a distance, its least length."};
inline constexpr Property<double> upper_limit{.key = "upper",
                                              .label = "Upper limit",
                                              .initial = 45,
                                              .range = {-1e6, 1e6},
                                              .only_for = only_limitable,
                                              .help = "The other end of its range."};
inline constexpr Property<bool> motor{
    .key = "motor", .label = "Motor", .only_for = only_motorised, .help = "Drives the body at the motor's speed."};
inline constexpr Property<double> motor_speed{.key = "motorSpeed",
                                              .label = "Motor speed",
                                              .initial = 90,
                                              .range = {-5400, 5400},
                                              .only_for = only_motorised,
                                              .help = "Degrees a second clockwise, or for a slider, pixels a second."};
inline constexpr Property<double> motor_force{.key = "motorForce",
                                              .label = "Motor force",
                                              .initial = 1e6,
                                              .range = {0, 1e12},
                                              .step = 1000,
                                              .only_for = only_motorised,
                                              .help = "The most torque, or for a slider force, that the motor has."};
inline constexpr Property<double> springiness{
    .key = "frequency",
    .label = "Spring",
    .range = {0, 30},
    .step = 0.02,
    .only_for = only_sprung,
    .help = "Makes it a spring that swings this often a second. At 0 it is rigid."};
inline constexpr Property<double> spring_damping{.key = "damping",
                                                 .label = "Damping",
                                                 .initial = 0.7,
                                                 .range = {0, 10},
                                                 .step = 0.005,
                                                 .only_for = only_sprung,
                                                 .help = "Calms the spring: at 1 it settles without swinging."};
inline constexpr Property<double> break_force{.key = "breakForce",
                                              .label = "Break force",
                                              .range = {0, 1e12},
                                              .step = 100,
                                              .help = "A greater force disables it; at 0 it never breaks."};
inline constexpr Property<bool> joined_collide{
    .key = "collide", .label = "Bodies collide", .help = "Lets the two bodies hit each other."};

}  // namespace troupe::props
