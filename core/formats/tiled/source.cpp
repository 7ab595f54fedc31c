#include "core/formats/tiled/source.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

constexpr auto number_keys = std::to_array<std::string_view>(
    {"columns", "duration",  "firstgid",   "gid",     "height",    "id",        "imageheight", "imagewidth",
     "margin",  "offsetx",   "offsety",    "opacity", "parallaxx", "parallaxy", "pixelsize",   "rotation",
     "spacing", "tilecount", "tileheight", "tileid",  "tilewidth", "width",     "x",           "y"});
constexpr auto flag_keys =
    std::to_array<std::string_view>({"bold", "capsule", "ellipse", "infinite", "italic", "locked", "point", "repeatx",
                                     "repeaty", "strikeout", "underline", "visible", "wrap"});
/// Those that hold objects whose keys are Tiled's own, rather than names that a user chose.
constexpr auto part_keys =
    std::to_array<std::string_view>({"animation", "layers", "object", "objects", "polygon", "polyline", "text",
                                     "tileoffset", "tiles", "tileset", "tilesets"});

Result<> settle_types(Json& part, const std::string& where);

Result<> settle_value(std::string_view key, Json& value, const std::string& where) {
  if (std::ranges::contains(part_keys, key)) return settle_types(value, where);
  const bool number = std::ranges::contains(number_keys, key);
  const bool flag = std::ranges::contains(flag_keys, key);
  if (number ? value.is_number() : !flag || value.is_bool()) return {};
  const std::string text = value.is_string() ? std::string(value.get_string()) : to_text(value);
  const std::string word = lowered(text);
  if (const auto parsed = parse_number(text); number && parsed) {
    value = *parsed;
  } else if (flag && (word == "1" || word == "true" || word == "0" || word == "false")) {
    value = word == "1" || word == "true";
  } else {
    return fail("\"{}\"{} must be {}, not {}.", key, where, number ? "a number" : "true or false", in_quotes(text));
  }
  return {};
}

Result<> settle_types(Json& part, const std::string& where) {
  if (auto* list = part.if_array()) {
    for (Json& item : *list) TROUPE_TRY(settle_types(item, where));
  } else if (auto* object = part.if_object()) {
    std::string here = where;
    if (const Json* id = object->if_contains("id")) here = " at id " + printable(text_at(part, "id", to_text(*id)), 20);
    if (const std::string_view name = text_at(part, "name"); !name.empty()) here = " of " + in_quotes(name);
    for (auto& entry : *object) TROUPE_TRY(settle_value(entry.key(), entry.value(), here));
  }
  return {};
}

}  // namespace

bool is_map(const Json& source) {
  return member(source, "tilewidth") != nullptr &&
         text_at(source, "type", member(source, "layers") != nullptr ? "map" : "") == "map";
}

Result<Json> read_source(const fs::path& path) {
  const auto text = read_text_file(path);
  TROUPE_TRY(text);
  const std::size_t first = text->find_first_not_of(" \t\r\n");
  auto source = first != std::string::npos && (*text)[first] == '<' ? json_from_xml(*text) : parse_json(*text);
  if (!source) return fail_in(path, source.error().message);
  if (member(*source, "tilewidth") == nullptr && member(*source, "object") == nullptr) return source;
  if (const auto settled = settle_types(*source, ""); !settled) return fail_in(path, settled.error().message);
  return source;
}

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

}  // namespace troupe::tiled
