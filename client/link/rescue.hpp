// Saves a version of a project that the server will not take.
#pragma once

#include "client/link/file_cache.hpp"
#include "core/document/model.hpp"

namespace troupe::client {

/// Writes a project folder under `rescued` in the account's folder, makes it outlive a power cut, and returns it. The
/// same version always gets the same folder.
Result<std::filesystem::path> rescue(const Model& model, const FileCache& files,
                                     const std::filesystem::path& account_folder, const ProjectId& project);

}  // namespace troupe::client
