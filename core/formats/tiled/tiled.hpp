// Imports Tiled's maps, tilesets and templates, and lists the files of its worlds and projects.
#pragma once

#include "core/formats/import_builder.hpp"
#include "core/formats/tiled/source.hpp"

namespace troupe::tiled {

struct Library;

/// One for each import, so that what several maps share becomes one asset.
class Reader {
 public:
  explicit Reader(ImportBuilder& builder);
  ~Reader();

  /// A map, a tileset or a template. An error names the file and the place.
  Result<> add(SourceFile file, const std::filesystem::path& path);

 private:
  std::unique_ptr<Library> library_;
};

/// The maps that a world names or matches. One that is missing gets a warning.
Result<std::vector<std::filesystem::path>> maps_of_world(const Json& world, const std::filesystem::path& path,
                                                         ImportBuilder& builder);

/// The project file in `folder`, or in one of the few folders above it; empty if there is none.
std::filesystem::path project_near(const std::filesystem::path& folder);

}  // namespace troupe::tiled
