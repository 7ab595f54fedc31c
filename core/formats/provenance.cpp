#include "core/formats/provenance.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/prefab.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t key_digits = 5;
constexpr std::size_t value_digits = 6;
/// Far above what a map made in Tiled reaches. Made numbers end where a 32-bit float is still exact.
constexpr std::uint32_t first_made_number = 1'000'000;
/// As many as an export writes into one map.
constexpr std::size_t most_unpacked = 500'000;

/// FNV-1a with a final mix. It is stored, so it must be the same on every system.
std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
  return hash ^ hash >> 32;
}

std::string digest(std::string_view text, std::size_t length) {
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
  std::string result;
  for (std::uint64_t hash = fingerprint(text); result.size() < length; hash >>= 6) result += digits[hash & 63];
  return result;
}

void note_contents(EarlierImports& earlier, const Model& model, const Record& top) {
  const bool exported = top.is(Family::scene) && top.values.contains(source_keys::path.key);
  std::size_t room = most_unpacked;
  const std::string tag = home_tag(top.id);
  for (std::vector waiting{&top}; !waiting.empty();) {
    const Record* record = waiting.back();
    waiting.pop_back();
    waiting.append_range(record->children);
    waiting.append_range(record->deleted_children);
    if (record == &top) continue;
    if (const Text key = record->get(source_keys::key); !key.empty()) {
      earlier.inner.emplace(key, record->id);
    } else if (exported) {
      earlier.added.emplace(fmt::format("{}{}", tag, made_number(*record)), record->id);
      const Expansion shown = expand(model, *record, {}, std::min(most_inner_objects, room));
      room -= std::min(room, shown.weight);
      for (const InnerObject& inner : shown.objects)
        earlier.unpacked.insert(fmt::format("{}{}", tag, made_number(inner.record)));
    }
  }
}

}  // namespace

std::string home_tag(const RecordId& home) { return home.text().substr(0, 6) + ' '; }

std::uint32_t made_number(const Record& record) {
  // A key is the same in every project that imports the file. Objects inside instances share theirs.
  const Text key = record.id.text().contains('.') ? "" : record.get(source_keys::key);
  return made_number(key.empty() ? Text(record.id.text()) : key.substr(key.find(' ') + 1));
}

std::uint32_t made_number(std::string_view text) {
  return first_made_number + static_cast<std::uint32_t>(fingerprint(text) % 15'000'000);
}

bool is_made_number(double number) { return number >= first_made_number; }

ImportedState::ImportedState(std::string_view text) {
  for (; text.size() >= key_digits + value_digits; text.remove_prefix(key_digits + value_digits))
    digests_.emplace(text.substr(0, key_digits), text.substr(key_digits, value_digits));
}

std::string ImportedState::of(const JsonObject& values) {
  std::vector<std::string> entries;
  for (const auto& [key, value] : values) {
    const std::string_view name = key;
    if (name == "kind" || name == source_keys::key.key) continue;
    entries.push_back(digest(name, key_digits) + digest(to_text(canonical(value)), value_digits));
  }
  std::ranges::sort(entries);
  std::string text;
  for (const std::string& entry : entries) text += entry;
  return text;
}

bool ImportedState::has(std::string_view key) const { return digests_.contains(digest(key, key_digits)); }

bool ImportedState::agrees(const ImportedState& other, std::string_view key) const {
  const std::string name = digest(key, key_digits);
  const auto mine = digests_.find(name);
  const auto theirs = other.digests_.find(name);
  return mine != digests_.end() && theirs != other.digests_.end() && mine->second == theirs->second;
}

EarlierImports EarlierImports::of(const Model& model) {
  EarlierImports earlier;
  for (const Record* folder : model.listed(Family::folder)) {
    earlier.folders.try_emplace(
        {folder->parent != nullptr ? folder->parent->id : RecordId(), std::string(folder->title())}, folder->id,
        folder->children.empty() ? "" : (*folder->children.rbegin())->place.order);
  }
  for (const Family family : {Family::scene, Family::asset}) {
    for (const Record* top : model.listed(family)) {
      const std::string key(top->get(source_keys::key));
      const std::string path(top->get(source_keys::path));
      if (key.empty() && top->is("texture")) earlier.loose_textures.emplace(top->get(props::file), top->id);
      if (!key.empty()) earlier.tops.try_emplace(key, top->id, std::string(top->title()), path);
      if (!key.empty() && !path.empty()) earlier.origins_by_path.emplace(path, key.substr(0, key.find(' ')));
      note_contents(earlier, model, *top);
    }
  }
  return earlier;
}

std::map<std::string, std::string> read_export_list(const fs::path& folder) {
  std::map<std::string, std::string> files;
  if (std::error_code ignored; !fs::is_regular_file(folder / export_list_name, ignored)) return files;
  const Json list = read_json_file(folder / export_list_name).value_or(Json());
  for (const auto& [path, hash] : object_at(list, "files")) files.emplace(path, read(&hash, Property<Text>{}));
  return files;
}

bool is_image_name(const fs::path& path) {
  const std::string extension = lowered(path.extension().string());
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

fs::path resolved_folder(const fs::path& folder) {
  std::error_code error;
  const fs::path whole = fs::absolute(folder.empty() ? "." : folder, error);
  fs::path resolved = fs::weakly_canonical(whole, error);
  if (error) resolved = whole.lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

const Origins::Origin& Origins::of(const fs::path& file) {
  const auto [entry, added] = files_.try_emplace(file);
  Origin& origin = entry->second;
  if (!added) return origin;
  origin.file = resolved_folder(file.parent_path()) / file.filename();
  const Folder& holder = folder(origin.file.parent_path());
  origin.text = sha256(holder.name + '/' + file.filename().string()).substr(0, 16);
  const std::string path = origin.file.lexically_relative(holder.export_root).generic_string();
  origin.exported = holder.exported != nullptr && holder.exported->contains(path);
  origin.untouched = origin.exported && read_file(file).transform(sha256) == holder.exported->at(path);
  if (origin.exported && !earlier_->tops.contains(origin.text)) {
    const auto original = earlier_->origins_by_path.find(path);
    if (original != earlier_->origins_by_path.end()) origin.text = original->second;
  }
  return origin;
}

const Origins::Folder& Origins::folder(const fs::path& path) {
  if (const auto found = folders_.find(path); found != folders_.end()) return found->second;
  // A path that a file made up may be of any depth, and nothing that deep exists.
  constexpr std::ptrdiff_t deepest = 200;
  if (!path.has_relative_path() || std::ranges::distance(path) > deepest) return folders_[path] = {path.string()};
  Folder made = folder(path.parent_path());
  std::error_code ignored;
  if (fs::exists(path / ".git", ignored)) made.name = "git:";
  made.name += '/' + path.filename().string();
  if (auto listed = read_export_list(path); !listed.empty()) {
    made.export_root = path;
    made.exported = std::make_shared<const std::map<std::string, std::string>>(std::move(listed));
  }
  return folders_[path] = std::move(made);
}

}  // namespace troupe
