// Finds items by where they are drawn. Only visible items that draw are found; locked ones are the caller's to skip.
#pragma once

#include "core/scene/image.hpp"
#include "core/scene/stage.hpp"

namespace troupe {

/// The items within `tolerance` of `point`, both in scene units, front first. A shape counts by its outline, and a
/// sprite by its pixels that are not clear if `images` has them.
std::vector<const Item*> items_at(const Stage& stage, Vec2 point, double tolerance = 0, const ImageSource& images = {});

/// The items whose outline touches `box`, in drawing order.
std::vector<const Item*> items_touching(const Stage& stage, const Box& box);

}  // namespace troupe
