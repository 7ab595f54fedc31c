// What the parts of one map's import share.
#pragma once

#include "core/formats/tiled/tileset.hpp"
#include "core/formats/tiled/values.hpp"

namespace troupe::tiled {

struct Template {
  /// Null if its file could not be read.
  Json object;
  TileIds tile_ids;
};

struct Context {
  ImportBuilder& builder;
  /// The map's own.
  std::filesystem::path folder;
  /// From the coordinates of objects to pixels. It changes them only on an isometric map.
  Transform projection;
  bool isometric = false;

  PathFinder paths;
  Images images{builder, paths};
  Tilesets tilesets{builder, paths, images};
  TileIds tile_ids;
  std::map<std::filesystem::path, Template> templates;
  ObjectIds object_ids;
};

}  // namespace troupe::tiled
