#include "core/formats/import_layout.hpp"

#include <ranges>

#include "core/document/order.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// How far above a map its project's folder may be.
constexpr std::ptrdiff_t most_steps_up = 4;
constexpr std::ptrdiff_t deepest_folder = 16;

std::ptrdiff_t steps_up(const fs::path& relative) { return std::ranges::count(relative, fs::path("..")); }

Place place_under(EarlierImports::Folder& folder) {
  folder.last_order = order_between(folder.last_order, {});
  return {folder.id, folder.last_order, {}};
}

}  // namespace

fs::path common_folder(const fs::path& first, std::span<const fs::path> files) {
  // Folders such as /home and /tmp are nobody's project.
  const std::ptrdiff_t most = std::min(most_steps_up, std::ranges::distance(first) - 3);
  std::ptrdiff_t steps = 0;
  for (const fs::path& file : files) {
    if (const std::ptrdiff_t up = steps_up(file.lexically_relative(first)); up <= most) steps = std::max(steps, up);
  }
  fs::path folder = first;
  for (; steps > 0; --steps) folder = folder.parent_path();
  return folder;
}

fs::path folder_before(const fs::path& file, const fs::path& path) {
  fs::path folder = file;
  for (auto parts = std::ranges::distance(path); parts > 0; --parts) folder = folder.parent_path();
  return !path.empty() && folder / path == file ? folder : fs::path();
}

bool holds(const fs::path& folder, const fs::path& path) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path path_from(const fs::path& root, const fs::path& file) {
  const fs::path relative = file.lexically_relative(root);
  const std::ptrdiff_t up = steps_up(relative);
  if (relative.empty() || up > std::clamp<std::ptrdiff_t>(std::ranges::distance(root) - 3, 0, most_steps_up))
    return file.filename();
  fs::path inside;
  for (const fs::path& part : relative | std::views::drop(up)) inside /= part;
  return inside;
}

Place FolderMaker::place_in(const fs::path& names) {
  EarlierImports::Folder* folder = &top_;
  for (const fs::path& part : names | std::views::take(deepest_folder)) {
    const std::string name = as_utf8(part.string());
    if (name.empty()) continue;
    const auto [entry, added] = folders_.try_emplace({folder->id, name});
    if (added) {
      entry->second.id = RecordId::random();
      records_[entry->second.id.text()] =
          JsonObject{{"kind", "folder"}, {"name", name}, {"place", place_under(*folder).json()}};
    }
    folder = &entry->second;
  }
  return place_under(*folder);
}

}  // namespace troupe
