#include "core/formats/path_finder.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {

namespace fs = std::filesystem;

fs::path PathFinder::find(const fs::path& folder, std::string_view written) {
  std::string text = as_utf8(written);
  std::ranges::replace(text, '\\', '/');
  const fs::path relative(text);
  for (const fs::path& candidate : {relative, relative.filename()}) {
    std::error_code error;
    const fs::path found = follow(folder, candidate);
    if (!fs::exists(found, error)) continue;
    // One name for each file, however it was reached.
    const fs::path resolved = fs::canonical(found.parent_path() / ".", error) / found.filename();
    return error ? found : resolved;
  }
  return (folder / relative).lexically_normal();
}

fs::path PathFinder::follow(fs::path folder, const fs::path& relative) {
  if (folder.empty()) folder = ".";
  for (const fs::path& part : relative) {
    std::error_code error;
    if (fs::exists(folder / part, error)) {
      folder /= part;
      continue;
    }
    const auto [listing, added] = listings_.try_emplace(folder);
    if (added) {
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        listing->second.emplace(lowered(entry->path().filename().string()), entry->path().filename());
      }
    }
    const auto found = listing->second.find(lowered(part.string()));
    if (found == listing->second.end()) return {};
    folder /= found->second;
  }
  return folder;
}

}  // namespace troupe
