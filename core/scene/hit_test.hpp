// Finds items by where they are drawn. Only what is visible and draws is found; locked items are the caller's to skip.
#pragma once

#include "core/scene/stage.hpp"

namespace troupe {

/// As in `PaintOptions`, so that what is found is what was drawn.
struct HitOptions {
  double time = 0;
  RecordId camera;
  /// Gives inner items themselves. Without it, their outermost instance stands for them, once.
  bool inner = false;
};

/// The items within `tolerance` of `point`, both in scene units, front first. A shape counts by its outline, a tile
/// layer by its tiles, and a sprite by its pixels that are not clear if `images` has them. Nothing counts where a clip
/// area hides it.
std::vector<const Item*> items_at(const Stage& stage, Vec2 point, double tolerance = 0, const ImageSource& images = {},
                                  const HitOptions& options = {});

/// The items whose outline touches `box`, in drawing order.
std::vector<const Item*> items_touching(const Stage& stage, const Box& box, const HitOptions& options = {});

/// `items_touching` for one box after another. It keeps the bounds side by side, so that a search of a large scene
/// reads few of the items themselves. Good until the stage changes.
class BoxSearch {
 public:
  /// It finds only those that are `wanted`.
  BoxSearch(const Stage& stage, const HitOptions& options, const std::function<bool(const Item&)>& wanted);
  /// At `time`, in place of that of the options.
  std::vector<const Item*> touching(const Box& box, double time) const;

 private:
  struct Candidate {
    Box bounds;
    const Item* item;
    /// The instance that stands for it, if any.
    const Item* instance;
    /// It is not clipped, and draws nothing outside its bounds.
    bool plain;
  };
  std::vector<Candidate> candidates_;
};

}  // namespace troupe
