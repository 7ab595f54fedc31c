#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/folder_layout.hpp"
#include "core/formats/project_folder.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;
namespace layout = folder_layout;

class FolderReader {
 public:
  explicit FolderReader(fs::path project_file)
      : project_file_(std::move(project_file)), root_(project_file_.parent_path()) {}

  Result<ProjectFolder> read() && {
    auto project = layout::read_part(project_file_, layout::project_format);
    TROUPE_TRY(project);
    TROUPE_TRY(take_records(*project, project_file_));
    TROUPE_TRY(read_scenes(*project));
    if (newest_ > layout::version) {
      folder_.warnings.push_back(fmt::format(
          "The folder has version {} of the format, and this Troupe knows version {}. What it does not know is kept.",
          newest_, layout::version));
    }
    warn_of_unlisted_scenes();
    find_files();
    return std::move(folder_);
  }

 private:
  Result<> take_records(Json& part, const fs::path& path) {
    newest_ = std::max(newest_, number_at(part, "version"));
    for (auto& entry : part.get_object().at("records").get_object()) {
      const std::string id = in_quotes(entry.key());
      if (!entry.value().is_object()) return fail_in(path, fmt::format("The record {} must be an object.", id));
      if (!folder_.records.emplace(entry.key(), std::move(entry.value())).second) {
        return fail_in(path, fmt::format("The record {} is in another file of the folder too.", id));
      }
    }
    return {};
  }

  Result<> read_scenes(const Json& project) {
    if (const Json* scenes = member(project, "scenes"); scenes != nullptr && !scenes->is_object()) {
      return fail_in(project_file_, "Its \"scenes\" must map the id of each scene to its path.");
    }
    for (const auto& [id, listed] : object_at(project, "scenes")) {
      std::string name = listed.is_string() ? std::string(listed.get_string()) : to_text(listed);
      std::ranges::replace(name, '\\', '/');
      if (!layout::is_scene_path(name)) {
        return fail_in(project_file_,
                       fmt::format("The scene {} must be a path like \"scenes/level.json\".", in_quotes(name)));
      }
      if (!scenes_.insert(name).second) continue;
      auto scene = layout::read_part(root_ / name, layout::scene_format);
      TROUPE_TRY(scene);
      TROUPE_TRY(take_records(*scene, root_ / name));
    }
    return {};
  }

  void warn_of_unlisted_scenes() {
    std::set<std::string> unlisted;
    std::error_code error;
    for (fs::directory_iterator entry(root_ / "scenes", error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = "scenes/" + entry->path().filename().string();
      if (!layout::is_scene_path(name) || scenes_.contains(name)) continue;
      if (layout::read_part(entry->path(), layout::scene_format)) unlisted.insert(name);
    }
    for (const std::string& name : unlisted) {
      folder_.warnings.push_back(fmt::format("{} was not read, since project.json does not list it.", printable(name)));
    }
  }

  void find_files() {
    const auto stored = layout::stored_files(root_);
    for (const auto& [hash, needed_by] : layout::named_files(folder_.records)) {
      if (const auto found = stored.find(hash); found != stored.end()) {
        folder_.files.emplace(hash, root_ / found->second);
      } else if (needed_by) {
        folder_.warnings.push_back(fmt::format("The file of {} is missing: files/{}.", in_quotes(*needed_by), hash));
      }
    }
  }

  fs::path project_file_;
  fs::path root_;
  ProjectFolder folder_;
  std::set<std::string> scenes_;
  double newest_ = 0;
};

}  // namespace

Result<Bytes> ProjectFolder::read(std::string_view hash) const {
  const auto found = files.find(hash);
  if (found == files.end()) return fail("The folder has no file {}.", printable(hash));
  auto bytes = read_file(found->second, limits::file_bytes);
  if (!bytes || sha256(*bytes) == hash) return bytes;
  return fail_in(found->second, "Its content no longer has the SHA-256 in its name, so it was left out.");
}

Result<ProjectFolder> read_folder(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return FolderReader(path).read();
  if (!fs::exists(path / layout::project_file, ignored) && !ignored) {
    return fail_in(path, "This is not a Troupe project folder: it has no project.json.");
  }
  return FolderReader(path / layout::project_file).read();
}

}  // namespace troupe
