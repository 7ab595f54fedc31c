// What keeps a visible item out of a picture: a camera's choice of render layers, and clip areas.
#pragma once

#include "core/scene/stage.hpp"

namespace troupe {

/// The render layers that one camera draws.
class Sight {
 public:
  /// Sees everything if `camera` is no camera of the stage. Good until the stage is next updated.
  Sight(const Stage& stage, const RecordId& camera);

  bool sees(const Item& item) const {
    return layers_.empty() || std::ranges::binary_search(layers_, item.render_layer);
  }

 private:
  std::vector<std::string_view> layers_;
};

/// Empty if they do not overlap.
Box overlap_of(const Box& a, const Box& b);

/// The part of `box` that is within the bounds of each clip area above `item`, up to `top` if that is given.
Box within_clips(Box box, const Item& item, const Item* top = nullptr);

}  // namespace troupe
