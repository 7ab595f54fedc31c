#include "core/formats/folder_layout.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/kind.hpp"

namespace troupe::folder_layout {
namespace {

constexpr std::size_t hash_length = 64;

bool is_plain_name(std::string_view name) { return is_storable_text(name) && name.find_first_of("/\\:") == name.npos; }

void visit_hashes(const Json& value, const std::function<void(std::string_view)>& visit) {
  if (const auto* text = value.if_string(); text != nullptr && is_sha256(*text)) visit(*text);
  if (const auto* list = value.if_array()) {
    for (const Json& item : *list) visit_hashes(item, visit);
  } else if (const auto* object = value.if_object()) {
    for (const auto& entry : *object) visit_hashes(entry.value(), visit);
  }
}

}  // namespace

Result<Json> read_part(const std::filesystem::path& path, std::string_view format) {
  auto json = read_json_file(path);
  TROUPE_TRY(json);
  if (text_at(*json, "format") != format) {
    return fail_in(path, fmt::format("This is not a file of a Troupe project: its \"format\" is not \"{}\".", format));
  }
  if (number_at(*json, "version") < 1) return fail_in(path, "Its \"version\" must be a number from 1 up.");
  const Json* records = member(*json, "records");
  if (records == nullptr || !records->is_object()) return fail_in(path, "Its \"records\" must be an object.");
  return json;
}

bool is_scene_path(std::string_view path) {
  return path.starts_with("scenes/") && path.ends_with(".json") && is_plain_name(path.substr(path.find('/') + 1));
}

std::string_view hash_in_path(std::string_view path) {
  if (!path.starts_with("files/")) return {};
  const std::string_view name = path.substr(path.find('/') + 1);
  if (!is_sha256(name.substr(0, hash_length))) return {};
  const std::string_view extension = name.substr(hash_length);
  const bool plain = extension.empty() || (extension.rfind('.') == 0 && is_plain_name(extension));
  return plain ? name.substr(0, hash_length) : std::string_view();
}

std::map<std::string, std::string> stored_files(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / "files", error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string path = "files/" + entry->path().filename().string();
    if (const std::string_view hash = hash_in_path(path); !hash.empty()) files.emplace(hash, path);
  }
  return files;
}

std::map<std::string, std::optional<std::string>> named_files(const JsonObject& records) {
  std::map<std::string, std::optional<std::string>> named;
  for (const auto& [id, record] : records) {
    const Kind* kind = find_kind(text_at(record, "kind"));
    for (const auto& [key, value] : record.get_object()) {
      visit_hashes(value, [&](std::string_view hash) {
        auto& needed_by = named[std::string(hash)];
        const Field* field = kind == nullptr ? nullptr : kind->field(key);
        if (field != nullptr && field->type == ValueType::file) needed_by = text_at(record, "name", id);
      });
    }
  }
  return named;
}

}  // namespace troupe::folder_layout
