// Writes a project's scenes as Tiled maps, with their tilesets, templates and images.
#pragma once

#include "core/formats/project_folder.hpp"

namespace troupe::tiled {

struct ExportedMaps {
  /// The path of each scene's map within the folder, in the project's order.
  std::vector<std::string> maps;
  /// How many files the export has, and how many of them it had to write or remove.
  std::size_t files = 0;
  std::size_t changed = 0;
  std::vector<std::string> warnings;
};

/// The same project gives the same bytes, and a file that has them already is left alone. Of what an earlier export
/// wrote, it removes the maps, tilesets and templates that are stale and still as they were. It writes only inside
/// `folder` and through no link, and finds out whether it can before it writes anything. Any thread may call it.
Result<ExportedMaps> export_maps(const Model& model, const std::filesystem::path& folder, const FileSource& files);

}  // namespace troupe::tiled
