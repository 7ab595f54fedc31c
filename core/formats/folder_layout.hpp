// What reading and writing a project folder agree on.
#pragma once

#include <filesystem>
#include <map>

#include "core/base/json.hpp"

namespace troupe::folder_layout {

inline constexpr std::string_view project_file = "project.json";
inline constexpr std::string_view project_format = "troupe-project";
inline constexpr std::string_view scene_format = "troupe-scene";
inline constexpr int version = 1;

/// Reads one of the folder's JSON files, and refuses it unless it has this format name, a version and records.
Result<Json> read_part(const std::filesystem::path& path, std::string_view format);

// Paths in project.json are outside input, so only these two forms are followed.
/// "scenes/NAME.json"
bool is_scene_path(std::string_view path);
/// The hash in "files/HASH" or "files/HASH.EXTENSION"; empty for any other path.
std::string_view hash_in_path(std::string_view path);

/// The files in the folder's "files", by hash, as paths within the folder.
std::map<std::string, std::string> stored_files(const std::filesystem::path& folder);

/// Every text in `records` that has the form of a hash, since an unknown key may name a file too. With each comes the
/// name of a record that is known to need it, if there is one.
std::map<std::string, std::optional<std::string>> named_files(const JsonObject& records);

}  // namespace troupe::folder_layout
