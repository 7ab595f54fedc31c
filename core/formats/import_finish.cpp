// The end of an import: which scenes and assets it keeps, and their names and folders.
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import_layout.hpp"
#include "core/formats/import_state.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// Takes from `ids` those that a record's values name. Notes on its file do not count.
void erase_named(std::set<RecordId>& ids, const JsonObject& record) {
  for (const auto& [key, value] : record) {
    if (key.starts_with("source/")) continue;
    const std::string text = to_text(value);
    std::erase_if(ids, [&](const RecordId& id) { return text.contains(id.text()); });
  }
}

/// Gives a taken name a number.
class Names {
 public:
  explicit Names(std::set<std::string> taken) : taken_(std::move(taken)) {}
  std::string claim(std::string_view wanted) {
    std::string name(wanted);
    for (int& number = numbers_[name]; !taken_.insert(name).second;) name = fmt::format("{} {}", wanted, ++number + 1);
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> numbers_;
};

}  // namespace

fs::path ImportBuilder::State::find_root() const {
  std::vector<fs::path> files(read_files.begin(), read_files.end());
  if (files.empty()) return {};
  const fs::path first = first_file.empty() ? files.front() : first_file;
  fs::path found = root.empty() ? common_folder(first.parent_path(), files) : root;
  for (const Top& top : tops) {
    const fs::path before = top.known != nullptr ? folder_before(top.origin->file, top.known->path) : fs::path();
    if (holds(before, found)) found = before;
  }
  return found;
}

fs::path ImportBuilder::State::folder_for(bool scene, const fs::path& path) const {
  if (!in_folders || (scene && (root.empty() || !path.has_parent_path()))) return {};
  return (root.empty() ? first_file.stem() : root.filename()) / path.parent_path();
}

void ImportBuilder::State::leave_out_copies() {
  if (std::ranges::none_of(tops, [](const Top& top) { return top.known != nullptr && top.origin->exported; })) return;
  std::set<RecordId> copies;
  for (const Top& top : tops) {
    if (top.known == nullptr && top.origin != nullptr && top.origin->untouched) copies.insert(top.id);
  }
  for (std::size_t before = 0; std::exchange(before, copies.size()) != copies.size();) {
    for (const auto& [id, record] : import.records) {
      if (!copies.contains(holders.at(RecordId(id)).home)) erase_named(copies, record.get_object());
    }
  }
  const auto copied = [&](const RecordId& id) { return copies.contains(id); };
  std::erase_if(tops, [&](const Top& top) { return copied(top.id); });
  std::erase_if(import.textures, copied);
  std::erase_if(import.assets, copied);
  left_alone.merge(copies);
}

void ImportBuilder::State::settle_tops(JsonObject& records) {
  const fs::path from = find_root();
  FolderMaker folders(*earlier, target.last_order, records);
  Names scene_names(std::move(target.scene_names));
  Names texture_names(std::move(target.texture_names));
  for (const Top& top : tops) {
    JsonObject record = std::move(import.records.at(top.id.text()).get_object());
    const std::string kind(record.at("kind").get_string());
    const fs::path path = top.origin != nullptr ? path_from(from, top.origin->file) : fs::path();
    if (top.has_path) record[source_keys::path.key] = as_utf8(path.generic_string());
    if (top.origin != nullptr) record[source_keys::state.key] = ImportedState::of(record);

    std::string name(read(record.if_contains("name"), props::name));
    if (top.known != nullptr) {
      if (kind == "scene") name = top.known->name;
      if (top.origin->untouched) {
        // It holds nothing that the project lacks, and lacks what has been done since.
        import.origins.erase(top.origin->text);
        if (kind != "texture") left_alone.insert(top.id);
        if (kind == "scene") import.scenes.push_back({top.id, name});
        continue;
      }
      // An image file has no say over the frames that maps have cut from it.
      const bool whole = import.origins.contains(top.origin->text) && !is_image_name(top.origin->file);
      if (kind != "texture" || whole) import.updated.insert(top.id);
      if (top.origin->exported) import.returning.insert(top.id);
    } else if (kind == "scene" || kind == "texture") {
      name = (kind == "scene" ? scene_names : texture_names).claim(name);
      if (!name.empty()) record["name"] = name;
    }
    const bool placed = top.origin != nullptr && top.known == nullptr;
    record["place"] = folders.place_in(placed ? folder_for(kind == "scene", path) : fs::path()).json();
    if (kind == "scene") import.scenes.push_back({top.id, name});
    records[top.id.text()] = std::move(record);
  }
}

Import ImportBuilder::finish() && {
  Import& import = state_->import;
  if (state_->progress.report) state_->progress.report(1, state_->file_name);
  JsonObject records(import.records.size());
  state_->leave_out_copies();
  state_->settle_tops(records);
  for (auto& entry : import.records) {
    const RecordId& home = state_->holders.at(RecordId(entry.key())).home;
    if (home.text() == entry.key() || state_->left_alone.contains(home)) continue;
    JsonObject& record = entry.value().get_object();
    if (record.contains(source_keys::key.key)) record[source_keys::state.key] = ImportedState::of(record);
    records[entry.key()] = std::move(record);
  }
  import.records = std::move(records);
  if (state_->warned.size() > State::most_warnings)
    import.warnings.push_back(
        fmt::format("And {}.", counted(state_->warned.size() - State::most_warnings, "more warning")));
  return std::move(import);
}

}  // namespace troupe
