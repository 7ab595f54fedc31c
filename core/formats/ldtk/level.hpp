// What stands in one level: its background and its layers.
#pragma once

#include "core/formats/ldtk/entities.hpp"

namespace troupe::ldtk {

/// What the levels of a project share.
struct Definitions {
  std::filesystem::path folder;
  std::map<Uid, const Json*> layers;
  double default_grid = 16;
  TileAssets& tiles;
  Entities& entities;
};

/// `advance` is told the share that is done, and can cancel. An error names the level and the layer.
Result<> fill_scene(const Json& level, const RecordId& scene, const Definitions& definitions, ImportBuilder& builder,
                    const std::function<Result<>(double)>& advance);

}  // namespace troupe::ldtk
