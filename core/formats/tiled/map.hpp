// A Tiled map as one scene, with a group for each layer.
#pragma once

#include "core/formats/import_builder.hpp"

namespace troupe::tiled {

/// `map` is what `read_source` gave for `path`. Whatever cannot be imported becomes a warning.
void import_map(const Json& map, const std::filesystem::path& path, ImportBuilder& builder);

}  // namespace troupe::tiled
