// Follows paths that were written on another system.
#pragma once

#include <filesystem>
#include <map>

namespace troupe {

class PathFinder {
 public:
  /// See `ImportBuilder::find_file`.
  std::filesystem::path find(const std::filesystem::path& folder, std::string_view written);

 private:
  std::filesystem::path follow(std::filesystem::path folder, const std::filesystem::path& relative);

  /// Each folder's names by their lower-case form.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace troupe
