// How long the CPU renderer would take over a DrawList, told without drawing it.
#pragma once

#include "core/render/draw_list.hpp"

namespace troupe {

/// Seconds are those of an ordinary server core, and the same list always gives the same figures.
struct Effort {
  /// Counting each as often as it is drawn on.
  double pixels = 0;
  double drawing_seconds = 0;
  /// For finding the Claims and going through them once.
  double counting_seconds = 0;
};

Effort effort_of(const DrawList& list);

}  // namespace troupe
