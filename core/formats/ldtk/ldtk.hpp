// An LDtk project as scenes, one for each level.
#pragma once

#include "core/formats/import_builder.hpp"

namespace troupe::ldtk {

bool is_project(const Json& content);
/// A level in a file of its own, which only its project can import.
bool is_level(const Json& content);

/// `content` is the JSON of the file at `path`. An error names the file and the place.
Result<> import_project(const Json& content, const std::filesystem::path& path, ImportBuilder& builder);

}  // namespace troupe::ldtk
