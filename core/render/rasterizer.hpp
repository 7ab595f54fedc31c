// The CPU renderer: draws a DrawList with no GPU and no window.
#pragma once

#include "core/render/draw_list.hpp"

namespace troupe {

/// With `owners`, also gives for each pixel the `Item::index` of the front item that shows there, or `no_owner`.
Image rasterize(const DrawList& list, std::vector<std::uint32_t>* owners = nullptr);

inline constexpr std::uint32_t no_owner = 0xffffffff;

}  // namespace troupe
