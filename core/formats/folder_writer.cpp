#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/folder_layout.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/project_folder.hpp"
#include "core/formats/sound_file.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;
namespace layout = folder_layout;

constexpr std::size_t longest_stem = 60;

bool is_windows_device(std::string_view stem) {
  const bool port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] <= '9';
  return port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

/// A file name that every system takes: "Level 1: Caves" gives "level-1-caves".
std::string safe_stem(std::string_view name) {
  std::string stem;
  for (const char c : lowered(printable(name))) {
    const auto byte = static_cast<unsigned char>(c);
    if (stem.size() >= longest_stem && (byte & 0xC0) != 0x80) break;
    if (byte >= 0x80 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_') {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  if (stem.empty()) return "scene";
  return is_windows_device(stem) ? stem + "-scene" : stem;
}

/// What identifies it comes first, and defaults are left out.
JsonObject written_form(const Record& record, const JsonObject& live) {
  JsonObject written;
  const auto copy = [&](std::string_view key) {
    const Json* value = live.if_contains(key);
    const Field* field = record.kind == nullptr ? nullptr : record.kind->field(key);
    if (value != nullptr && (field == nullptr || field->from_asset || *value != canonical(field->initial)))
      written.emplace(key, canonical(*value));
  };
  for (const std::string_view key : {"kind", "name", "place"}) copy(key);
  for (const auto& entry : live) copy(entry.key());
  return written;
}

/// By id, so that no edit moves a record within its file and two branches seldom add at the same line.
JsonObject written_records(std::vector<const Record*> records, const JsonObject& live) {
  std::ranges::sort(records, [](const Record* a, const Record* b) {
    return a->is(Family::scene) == b->is(Family::scene) ? a->id < b->id : a->is(Family::scene);
  });
  JsonObject written;
  for (const Record* record : records) {
    written[record->id.text()] = written_form(*record, live.at(record->id.text()).get_object());
  }
  return written;
}

class FolderWriter {
 public:
  FolderWriter(const Model& model, fs::path root) : model_(model), root_(std::move(root)), live_(model.live_json()) {}

  Result<Exported> write(const FileSource& source) && {
    TROUPE_TRY(check_folder());
    TROUPE_TRY(write_files(source));
    std::vector<const Record*> others;
    std::map<RecordId, std::vector<const Record*>> scenes;
    std::unordered_map<const Record*, std::vector<const Record*>*> lists{{nullptr, &others}};
    model_.walk_live([&](const Record& record) {
      auto* list = record.is(Family::scene) ? &scenes[record.id] : lists.at(record.parent);
      list->push_back(&record);
      lists.emplace(&record, list);
    });
    for (const auto& [id, records] : scenes) TROUPE_TRY(write_scene(records));

    JsonObject project{{"format", layout::project_format}, {"version", layout::version}};
    project["scenes"] = scenes_;
    project["files"] = files_;
    project["records"] = written_records(others, live_);
    TROUPE_TRY(put(layout::project_file, to_pretty_text(project)));
    remove_stale();
    return Exported{scenes_.size(), live_.size(), files_.size(), std::move(warnings_)};
  }

 private:
  /// Learns what an earlier export wrote, and refuses a folder that this one could harm.
  Result<> check_folder() {
    std::error_code ignored;
    for (const std::string_view name : {layout::project_file, std::string_view("scenes"), std::string_view("files")}) {
      if (fs::is_symlink(root_ / name, ignored))
        return fail_in(root_ / name, "An export does not write through a link.");
    }
    const fs::path path = root_ / layout::project_file;
    if (!fs::exists(path, ignored)) return {};
    const auto project = layout::read_part(path, layout::project_format);
    if (!project) return fail("{} Nothing was exported.", project.error().message);
    if (number_at(*project, "version") > layout::version) {
      return fail_in(path, "A newer Troupe wrote this folder. Export to another one.");
    }
    for (const std::string_view list : {"scenes", "files"}) {
      for (const auto& [key, listed] : object_at(*project, list)) {
        const std::string_view name = listed.is_string() ? std::string_view(listed.get_string()) : "";
        if (layout::is_scene_path(name) || !layout::hash_in_path(name).empty()) earlier_.emplace(name);
      }
    }
    return {};
  }

  Result<> write_files(const FileSource& source) {
    const auto stored = layout::stored_files(root_);
    for (const auto& [hash, needed_by] : layout::named_files(live_)) {
      if (const auto found = stored.find(hash); found != stored.end()) {
        if (const auto kept = read_file(root_ / found->second, limits::file_bytes); kept && sha256(*kept) == hash) {
          files_[hash] = *paths_.insert(found->second).first;
          continue;
        }
      }
      const auto fetched = source(hash);
      TROUPE_TRY(fetched);
      if (const std::optional<Bytes>& bytes = *fetched) {
        const std::string_view extension = is_sound_file(*bytes) ? sound_extension(*bytes) : image_extension(*bytes);
        const std::string name = fmt::format("files/{}{}{}", hash, extension.empty() ? "" : ".", extension);
        TROUPE_TRY(put(name, *bytes));
        files_[hash] = *paths_.insert(name).first;
      } else if (needed_by) {
        warnings_.push_back(fmt::format("The project does not hold the file of {}.", in_quotes(*needed_by)));
      }
    }
    return {};
  }

  /// The first record is the scene.
  Result<> write_scene(const std::vector<const Record*>& records) {
    JsonObject scene{{"format", layout::scene_format}, {"version", layout::version}};
    scene["records"] = written_records(records, live_);
    const std::string text = to_pretty_text(scene);
    const std::string stem = safe_stem(records.front()->get(props::name));
    for (int& tried = names_tried_[stem];;) {
      const std::string name =
          ++tried == 1 ? fmt::format("scenes/{}.json", stem) : fmt::format("scenes/{}-{}.json", stem, tried);
      std::error_code ignored;
      const bool foreign = !earlier_.contains(name) && fs::exists(fs::symlink_status(root_ / name, ignored));
      // One with this very content is from an export that was cut short.
      if ((foreign && !holds(name, text)) || !paths_.insert(name).second) continue;
      scenes_[records.front()->id.text()] = name;
      return put(name, text);
    }
  }

  bool holds(std::string_view name, ByteView bytes) const {
    const auto present = read_file(root_ / name, bytes.size());
    return present && *present == bytes;
  }

  /// Leaves an unchanged file alone, with its date, for the sake of build tools.
  Result<> put(std::string_view name, ByteView bytes) const {
    if (holds(name, bytes)) return {};
    if (std::error_code ignored; fs::is_symlink(root_ / name, ignored)) {
      return fail_in(root_ / name, "An export does not write through a link.");
    }
    return write_file(root_ / name, bytes);
  }

  void remove_stale() {
    for (const std::string& name : earlier_) {
      std::error_code error;
      if (paths_.contains(name) || !fs::is_regular_file(root_ / name, error)) continue;
      fs::remove(root_ / name, error);
      if (error) warnings_.push_back(fmt::format("Cannot remove {}: {}.", printable(name), lowered(error.message())));
    }
  }

  const Model& model_;
  fs::path root_;
  JsonObject live_;
  /// The paths within the folder that the last export wrote, and that this one has written.
  std::set<std::string> earlier_;
  std::set<std::string> paths_;
  /// Paths by id and by hash. Unlike a short list, an object has a line for each entry, which merges better.
  JsonObject scenes_;
  JsonObject files_;
  std::map<std::string, int> names_tried_;
  std::vector<std::string> warnings_;
};

}  // namespace

Result<Exported> export_folder(const Model& model, const fs::path& folder, const FileSource& files) {
  return FolderWriter(model, folder).write(files);
}

}  // namespace troupe
