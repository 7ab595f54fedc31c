// The objects of a Tiled object layer as sprites, shapes and text.
#pragma once

#include "core/formats/tiled/context.hpp"

namespace troupe::tiled {

/// Adds them to `group`, in the order in which Tiled draws them.
void add_objects(Context& context, const Json& layer, const RecordId& group);

}  // namespace troupe::tiled
