#include "core/formats/import.hpp"

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/folder_layout.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import_builder.hpp"
#include "core/formats/project_folder.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/map.hpp"
#include "core/formats/tiled/source.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

std::string label_for(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored).lexically_normal();
  return "Import " + printable((whole.has_filename() ? whole : whole.parent_path()).filename().string(), 80);
}

Result<Import> import_folder(const fs::path& path) {
  auto folder = read_folder(path);
  TROUPE_TRY(folder);
  const Model model = Model::from_json(folder->records);
  Import import{.label = label_for(path), .records = model.live_json(), .warnings = std::move(folder->warnings)};
  model.walk_live([&](const Record& record) {
    if (record.is(Family::scene)) import.scenes.push_back({record.id, std::string(record.get(props::name))});
    if (record.is("texture")) import.textures.push_back(record.id);
    if (record.is(Family::object)) ++import.objects;
  });
  for (const auto& [hash, file] : folder->files) {
    if (auto bytes = folder->read(hash)) {
      import.files.emplace(hash, std::move(*bytes));
    } else {
      import.warnings.push_back(bytes.error().message);
    }
  }
  return import;
}

Result<Import> import_image(const fs::path& path, Bytes bytes, const ImportTarget& into) {
  ImportBuilder builder(label_for(path), into);
  const auto texture = builder.add_texture(path.stem().string(), std::move(bytes));
  if (!texture) return fail_in(path, texture.error().message);
  return std::move(builder).finish();
}

bool is_markup_or_json(ByteView bytes) {
  const std::string start = as_utf8(bytes.substr(0, 4096));
  const std::size_t first = start.find_first_not_of(" \t\r\n");
  return first != std::string::npos && (start[first] == '<' || start[first] == '{');
}

}  // namespace

ImportTarget ImportTarget::of(const Model& model) {
  ImportTarget target;
  for (const Record* scene : model.listed(Family::scene)) target.scene_names.emplace(scene->get(props::name));
  for (const Record* asset : model.listed(Family::asset)) {
    if (!asset->is("texture")) continue;
    target.texture_names.emplace(asset->get(props::name));
    target.textures.emplace(asset->get(props::file), asset->id);
  }
  if (!model.top_level().empty()) target.last_order = (*model.top_level().rbegin())->place.order;
  return target;
}

Json Import::plan() const {
  JsonArray steps;
  steps.push_back(JsonObject{{"command", "put"}});
  steps.back().get_object()["records"] = records;
  JsonObject whole{{"label", label}};
  whole["steps"] = std::move(steps);
  return whole;
}

Json Import::summary() const {
  JsonArray listed;
  for (const ImportedScene& scene : scenes) listed.push_back(JsonObject{{"id", scene.id.text()}, {"name", scene.name}});
  return JsonObject{{"scenes", listed},          {"tiles", tiles},
                    {"objects", objects},        {"frames", frames},
                    {"durationMs", duration_ms}, {"warnings", JsonArray(warnings.begin(), warnings.end())}};
}

Result<Import> read_import(const fs::path& path, const ImportTarget& into) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) return import_folder(path);
  auto bytes = read_file(path, limits::file_bytes);
  TROUPE_TRY(bytes);
  if (bytes->empty()) return fail_in(path, "The file is empty.");
  const std::string extension = lowered(path.extension().string());
  if (!image_extension(*bytes).empty() || extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
    return import_image(path, std::move(*bytes), into);
  }
  constexpr std::string_view readable = "Troupe imports project folders, Tiled maps, and PNG and JPEG images.";
  if (!is_markup_or_json(*bytes)) return fail_in(path, readable);

  const auto content = tiled::read_source(path);
  TROUPE_TRY(content);
  const std::string_view format = text_at(*content, "format");
  const std::string_view type = text_at(*content, "type");
  if (format == folder_layout::project_format) return import_folder(path);
  if (format == folder_layout::scene_format)
    return fail_in(path, "This is one scene. Import its whole project folder.");
  if (type == "tileset" || type == "template") {
    return fail_in(path, fmt::format("This is a Tiled {}. Import a map that uses it.", type));
  }
  if (!tiled::is_map(*content)) return fail_in(path, readable);
  ImportBuilder builder(label_for(path), into);
  tiled::import_map(*content, path, builder);
  return std::move(builder).finish();
}

}  // namespace troupe
