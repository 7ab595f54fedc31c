// Questions about a Space that change nothing in the game: rays, overlaps and the debug drawing.
#pragma once

#include "core/runtime/physics/simulation.hpp"

namespace troupe::physics {

std::optional<runtime::Hit> first_hit(Space& space, Vec2 from, Vec2 to, const runtime::QueryFilter& filter);
std::vector<runtime::Party> overlapping(Space& space, const Convex& shape, const runtime::QueryFilter& filter);
std::vector<runtime::DebugLine> debug_lines(const Simulation& simulation, const Space& space, const Box& area);

}  // namespace troupe::physics
