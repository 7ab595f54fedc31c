// Aligning and distributing objects by what they draw.
#pragma once

#include "core/scene/stage.hpp"

namespace troupe {

enum class Edge { left, center, right, top, middle, bottom };
enum class Axis { x, y };

/// Around an item and what is under it, or just its position if that has no extent.
Box drawn_bounds(const Stage& stage, const Item& item);

/// How far each box goes to have this edge on that of `target`.
std::vector<Vec2> shifts_to_align(std::span<const Box> boxes, Edge edge, const Box& target);
/// How far each box goes for the gaps between them to be equal. The first stays, and with no `gap` the last does too.
std::vector<Vec2> shifts_to_distribute(std::span<const Box> boxes, Axis axis, std::optional<double> gap = {});

/// The `position` that moves `record` by `shift` in its scene.
Vec2 shifted_position(const Record& record, Vec2 shift);

}  // namespace troupe
