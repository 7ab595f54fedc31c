#include "client/editor/shell/recents.hpp"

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
  JsonArray projects(1, entry(recent));
  for (const Recent& earlier : read_recents(folder)) {
    if (earlier.id != recent.id) projects.push_back(entry(earlier));
  }
  const JsonObject stored{{"format", "troupe-recent"}, {"version", 1}, {"projects", projects}};
  std::ignore = write_file(folder / "recent.json", to_pretty_text(stored));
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
