// The projects that one account has opened on this computer, which can be opened again with no server.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/image.hpp"
#include "core/base/json.hpp"

namespace troupe::editor {

struct Recent {
  ProjectId id;
  std::string name;
  /// The scene and camera as they were left.
  Json view;
};

// These use the disk, under an account's folder.

/// Latest first.
std::vector<Recent> read_recents(const std::filesystem::path& folder);
void note_recent(const std::filesystem::path& folder, const Recent& recent);
/// Takes over the list and the thumbnails that the account kept under an earlier name.
void adopt_recents(const std::filesystem::path& folder, const std::filesystem::path& earlier);
std::shared_ptr<const Image> read_thumbnail(const std::filesystem::path& folder, const ProjectId& project);
void write_thumbnail(const std::filesystem::path& folder, const ProjectId& project, Image picture);

}  // namespace troupe::editor
