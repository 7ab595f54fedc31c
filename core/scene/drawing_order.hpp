// Puts a Stage's items in order from back to front. Private to the Stage.
#pragma once

#include "core/scene/item_tree.hpp"

namespace troupe {

/// By `z`. Within one `z` the tree decides, but the children of an item with `sortY` go by where they stand, each with
/// what is under it; a child that has `sortY` too mixes its own children in among them.
std::vector<const Item*> drawing_order_of(ItemTree& tree);

}  // namespace troupe
