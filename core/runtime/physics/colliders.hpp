// Makes the pieces and Box2D fixtures of colliders and tile layers, and a body's mass from them.
#pragma once

#include "core/runtime/physics/space.hpp"

namespace troupe::physics {

/// Takes away its pieces and fixtures.
void clear(Collider& collider);
void clear(Collider& collider, Patch& patch);
/// Reads its layers and its material. It must have no pieces.
void read_keys(Collider& collider, const Model& model);
/// Fails as `parts_of` does, and then has no pieces.
Result<> build_shape(Collider& collider, const Figure& figure);
void weigh(Body& body);

/// Makes anew the squares of a tile layer whose cells have changed, or that it does not have yet.
void build_tiles(Collider& layer, const Model& model, Tilesets& tilesets);
/// Whether a point of the scene is inside one of its tiles' shapes.
bool is_in_tiles(Collider& layer, Vec2 point);

b2Fixture* add_fixture(b2Body& solver, const b2Shape& shape, Piece& piece);
/// The keys that `asset`, a material or null, and then `own` state, over the defaults.
Material material_of(const Record* asset, const Record* own = nullptr);

}  // namespace troupe::physics
