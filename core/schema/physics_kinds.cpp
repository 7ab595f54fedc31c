#include "core/schema/declaring.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::declaring {

std::vector<Kind> physics_kinds() {
  using namespace props;
  return {
      kind_with({"body", "Body", Family::object, "Moves by physics, with the shape of the colliders under it.",
                 R"({"type": "dynamic", "position": [320, 96]})"},
                body_type, velocity, spin, mass, gravity_scale, drag, spin_drag, fixed_rotation, sleeps, up, max_slope,
                floor_snap, step_height, push_force, physics_off),
      kind_with({"collider", "Collider", Family::object,
                 "A shape of the body above it. With no body, it is a fixed wall or sensor.",
                 R"({"shape": "box", "size": [32, 48], "layer": "enemy"})"},
                collider_shape, collider_size, collider_radius, collider_points, sensor, one_way_collider, material,
                friction, bounce, density, physics_off, physics_layer, physics_mask, ignored_layers),
      kind_with({"joint", "Joint", Family::object, "Holds a body, at this position, to another or to the scene.",
                 R"({"type": "hinge", "motor": true, "motorSpeed": 180})"},
                joint_type, joint_body, joint_to, joint_end, joint_length, joint_axis, limited, lower_limit,
                upper_limit, motor, motor_speed, motor_force, springiness, spring_damping, break_force, joined_collide,
                physics_off),
      kind_with({"physicsmaterial", "Physics material", Family::asset,
                 "What colliders are made of. Tiles whose surface is its name are made of it too.",
                 R"({"friction": 0.02, "bounce": 0.1})"},
                friction, bounce, density),
  };
}

}  // namespace troupe::declaring
