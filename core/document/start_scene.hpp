// The scene to show when none is asked for.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

/// The one that the settings name, else the first; null if the project has none.
inline const Record* start_scene(const Model& model) {
  const Record* settings = model.find(settings_id());
  const Record* named = settings != nullptr ? model.find_live(settings->get(props::start_scene)) : nullptr;
  if (named != nullptr && named->is(Family::scene)) return named;
  const auto scenes = model.listed(Family::scene);
  return scenes.empty() ? nullptr : scenes.front();
}

}  // namespace troupe
