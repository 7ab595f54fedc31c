// Prints a map, a tileset or a template as Tiled's XML or JSON.
#pragma once

#include "core/base/json.hpp"

namespace troupe::tiled {

/// `content` has the shape of Tiled's JSON, with its "type", and its keys in the order of their attributes. Properties
/// are as `PropertyWriter` lists them, and "data" is as `cells_text` gives it. Its paths, like `path`, count from the
/// export's folder.
std::string file_text(const JsonObject& content, std::string_view path, bool json);

}  // namespace troupe::tiled
