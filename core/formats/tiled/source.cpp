#include "core/formats/tiled/source.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/xml.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view spaces = " \t\r\n";
constexpr auto number_keys = std::to_array<std::string_view>({"columns",
                                                              "compressionlevel",
                                                              "duration",
                                                              "firstgid",
                                                              "gid",
                                                              "height",
                                                              "hexsidelength",
                                                              "id",
                                                              "imageheight",
                                                              "imagewidth",
                                                              "margin",
                                                              "nextlayerid",
                                                              "nextobjectid",
                                                              "offsetx",
                                                              "offsety",
                                                              "opacity",
                                                              "parallaxoriginx",
                                                              "parallaxoriginy",
                                                              "parallaxx",
                                                              "parallaxy",
                                                              "pixelsize",
                                                              "probability",
                                                              "rotation",
                                                              "spacing",
                                                              "tile",
                                                              "tilecount",
                                                              "tileheight",
                                                              "tileid",
                                                              "tilewidth",
                                                              "width",
                                                              "x",
                                                              "y"});
constexpr auto flag_keys = std::to_array<std::string_view>(
    {"bold", "capsule", "dflip", "ellipse", "hflip", "infinite", "italic", "kerning", "locked", "point",
     "preferuntransformed", "repeatx", "repeaty", "rotate", "strikeout", "underline", "vflip", "visible", "wrap"});
/// Those that hold objects whose keys are Tiled's own, rather than names that a user chose.
constexpr auto part_keys = std::to_array<std::string_view>(
    {"animation",  "chunks", "chunksize",   "colors",   "cornercolors",    "edgecolors", "editorsettings", "grid",
     "layers",     "object", "objectgroup", "objects",  "polygon",         "polyline",   "terrains",       "text",
     "tileoffset", "tiles",  "tileset",     "tilesets", "transformations", "wangsets",   "wangtiles"});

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

/// Whether `list` is numbers and commas, with no two numbers that only space divides.
bool is_number_list(std::string_view list) {
  bool in_number = false;
  bool after_number = false;
  for (const char c : list) {
    const bool digit = (c >= '0' && c <= '9') || c == '-';
    if (digit ? after_number && !in_number : c != ',' && !spaces.contains(c)) return false;
    after_number = digit || (after_number && c != ',');
    in_number = digit;
  }
  return true;
}

/// Makes a text of each layer's list of numbers, since a JSON value for each cell would take many times the memory.
/// Lines keep their numbers.
std::string with_cells_as_text(std::string_view json) {
  constexpr std::string_view key = R"("data")";
  std::string text;
  text.reserve(json.size());
  for (std::size_t at = 0; (at = json.find(key)) != json.npos;) {
    const std::size_t open = std::min(json.size(), json.find_first_not_of(": \t\r\n", at + key.size()));
    text += json.substr(0, open);
    json.remove_prefix(open);
    if (!json.starts_with('[')) continue;
    const std::size_t close = json.find_first_of("]\"", 1);
    if (close == json.npos || json[close] != ']' || !is_number_list(json.substr(1, close - 1))) continue;
    const std::string_view list = json.substr(0, close);
    text += '"';
    std::ranges::copy_if(list, std::back_inserter(text), [](char c) { return c > ' '; });
    text.append("\"").append(static_cast<std::size_t>(std::ranges::count(list, '\n')), '\n');
    json.remove_prefix(close + 1);
  }
  text += json;
  return text;
}

}  // namespace

FileKind kind_of(const Json& content) {
  const std::string_view type = text_at(content, "type");
  const auto has = [&](std::string_view key) { return member(content, key) != nullptr; };
  if (has("tilewidth") && (type == "map" || has("layers"))) return FileKind::map;
  if (has("tilewidth") && (type == "tileset" || has("image") || has("tiles"))) return FileKind::tileset;
  if (type == "template" && has("object")) return FileKind::object_template;
  if (type == "world") return FileKind::world;
  const bool project = has("folders") && (has("propertyTypes") || has("extensionsPath") || has("automappingRulesFile"));
  return project ? FileKind::project : FileKind::other;
}

Result<SourceFile> read_source(const fs::path& path) {
  auto text = read_text_file(path);
  TROUPE_TRY(text);
  const std::size_t first = text->find_first_not_of(spaces);
  if (first == std::string::npos) return fail_in(path, "The file is empty.");
  const bool xml = (*text)[first] == '<';
  if (!xml && text->contains(R"("tilewidth")")) *text = with_cells_as_text(*text);
  auto content = xml ? json_from_xml(*text) : parse_json(*text);
  if (!content) return fail_in(path, content.error().message);
  if (member(*content, "tilewidth") != nullptr || kind_of(*content) == FileKind::object_template) {
    if (const auto settled = settle_types(*content, ""); !settled) return fail_in(path, settled.error().message);
  }
  return SourceFile{std::move(*content), xml};
}

}  // namespace troupe::tiled
