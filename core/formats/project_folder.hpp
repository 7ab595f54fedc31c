// A project as a folder of plain files that diffs well: project.json, a JSON file for each scene, and its files.
#pragma once

#include <filesystem>
#include <map>

#include "core/base/bytes.hpp"
#include "core/document/model.hpp"

namespace troupe {

/// Gives the file with a hash, or nothing if the project does not hold it. An error stops the export.
using FileSource = std::function<Result<std::optional<Bytes>>(std::string_view hash)>;

struct Exported {
  std::size_t scenes = 0;
  std::size_t records = 0;
  std::size_t files = 0;
  std::vector<std::string> warnings;
};

/// Writes the live records and the files that they name. Removes what an earlier export wrote there and is now stale,
/// and never removes or overwrites anything else.
Result<Exported> export_folder(const Model& model, const std::filesystem::path& folder, const FileSource& files);

struct ProjectFolder {
  /// `{id: {key: value}}`, for `Model::from_json`.
  JsonObject records;
  /// Where the files that the records name are, by hash. One that is missing is left out.
  std::map<std::string, std::filesystem::path, std::less<>> files;
  std::vector<std::string> warnings;

  /// Fails if the file is missing, or if its bytes no longer have that hash.
  Result<Bytes> read(std::string_view hash) const;
};

/// `path` is the folder or its project.json.
Result<ProjectFolder> read_folder(const std::filesystem::path& path);

}  // namespace troupe
