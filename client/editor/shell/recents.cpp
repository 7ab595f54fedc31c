#include "client/editor/shell/recents.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"

namespace troupe::editor {
namespace {

std::filesystem::path thumbnail_path(const std::filesystem::path& folder, const ProjectId& project) {
  return folder / "thumbnails" / (sha256(project.text()).substr(0, 24) + ".png");
}

Json entry(const Recent& recent) {
  return JsonObject{{"id", recent.id.text()}, {"name", recent.name}, {"view", recent.view}};
}

Result<> write_recents(const std::filesystem::path& folder, const std::vector<Recent>& recents) {
  JsonArray projects;
  for (const Recent& recent : recents) projects.push_back(entry(recent));
  const JsonObject stored{{"format", "troupe-recent"}, {"version", 1}, {"projects", projects}};
  return write_file(folder / "recent.json", to_pretty_text(stored));
}

}  // namespace

std::vector<Recent> read_recents(const std::filesystem::path& folder) {
  const Json stored = read_file(folder / "recent.json").and_then(parse_json).value_or(Json());
  std::vector<Recent> recents;
  for (const Json& item : array_at(stored, "projects")) {
    Recent recent{ProjectId(text_at(item, "id")), std::string(text_at(item, "name")), object_at(item, "view")};
    if (recent.id) recents.push_back(std::move(recent));
  }
  return recents;
}

void note_recent(const std::filesystem::path& folder, const Recent& recent) {
  std::vector<Recent> recents = read_recents(folder);
  std::erase_if(recents, [&](const Recent& earlier) { return earlier.id == recent.id; });
  recents.insert(recents.begin(), recent);
  std::ignore = write_recents(folder, recents);
}

void adopt_recents(const std::filesystem::path& folder, const std::filesystem::path& earlier) {
  const std::vector<Recent> theirs = read_recents(earlier);
  if (theirs.empty()) return;
  std::vector<Recent> recents = read_recents(folder);
  std::error_code ignored;
  for (const Recent& recent : theirs) {
    if (std::ranges::contains(recents, recent.id, &Recent::id)) continue;
    recents.push_back(recent);
    const std::filesystem::path thumbnail = thumbnail_path(folder, recent.id);
    std::filesystem::create_directories(thumbnail.parent_path(), ignored);
    std::filesystem::rename(thumbnail_path(earlier, recent.id), thumbnail, ignored);
  }
  if (write_recents(folder, recents)) std::filesystem::remove(earlier / "recent.json", ignored);
}

std::shared_ptr<const Image> read_thumbnail(const std::filesystem::path& folder, const ProjectId& project) {
  auto image = read_file(thumbnail_path(folder, project)).and_then(decode_image);
  return image ? std::make_shared<const Image>(std::move(*image)) : nullptr;
}

void write_thumbnail(const std::filesystem::path& folder, const ProjectId& project, Image picture) {
  while (picture.width > 640) picture = picture.halved();
  if (const auto png = encode_png(picture)) std::ignore = write_file(thumbnail_path(folder, project), *png);
}

}  // namespace troupe::editor
