// Finds and reads the files of a Tiled map: the map, its tilesets and its templates.
#pragma once

#include <filesystem>
#include <map>

#include "core/base/json.hpp"

namespace troupe::tiled {

bool is_map(const Json& source);

/// Reads XML or JSON as Tiled's JSON. In a file of Tiled's, a number or a flag that is not one is an error.
Result<Json> read_source(const std::filesystem::path& path);

/// Follows paths that were written on another system.
class PathFinder {
 public:
  /// Takes either slash and any letter case, and looks in `folder` itself for a file that is not where `written` says.
  /// For one that is nowhere, gives the path where it should be.
  std::filesystem::path find(const std::filesystem::path& folder, std::string_view written);

 private:
  std::filesystem::path follow(std::filesystem::path folder, const std::filesystem::path& relative);

  /// Each folder's names by their lower-case form.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace troupe::tiled
