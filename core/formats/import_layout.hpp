// Where an import's scenes and assets go: their paths from the imported folder, and their folders in the project.
#pragma once

#include <span>

#include "core/formats/provenance.hpp"

namespace troupe {

/// The nearest folder that holds `first` and those of `files` that are no more than a few folders away from it.
std::filesystem::path common_folder(const std::filesystem::path& first, std::span<const std::filesystem::path> files);
/// The folder from which `path` leads to `file`; empty if there is none.
std::filesystem::path folder_before(const std::filesystem::path& file, const std::filesystem::path& path);
bool holds(const std::filesystem::path& folder, const std::filesystem::path& path);
/// Never leads out of `root`: a file that lies outside is given a place within.
std::filesystem::path path_from(const std::filesystem::path& root, const std::filesystem::path& file);

/// Gives places in the project's folders, making those that it lacks.
class FolderMaker {
 public:
  /// New folders are added to `records`.
  FolderMaker(const EarlierImports& earlier, std::string last_order, JsonObject& records)
      : folders_(earlier.folders), top_{{}, std::move(last_order)}, records_(records) {}

  /// After everything else in the folder that `names` leads to.
  Place place_in(const std::filesystem::path& names);

 private:
  std::map<std::pair<RecordId, std::string>, EarlierImports::Folder> folders_;
  EarlierImports::Folder top_;
  JsonObject& records_;
};

}  // namespace troupe
