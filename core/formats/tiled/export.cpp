#include "core/formats/tiled/export.hpp"

#include "core/base/text.hpp"
#include "core/formats/art/art_export.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/tiled/exporting.hpp"
#include "core/formats/tiled/writer.hpp"

namespace troupe::tiled {
namespace {

void export_tileset(Exporting& exporting, const Record& record) {
  const NumberedTileset& tileset = *numbered_tileset(exporting, record.id);
  if (tileset.missing || (exporting.embedded.contains(record.id) && !exporting.external.contains(record.id))) return;
  const Json& notes = notes_of(record.values);
  JsonObject content = file_head("tileset", notes);
  add_keys(content, tileset_content(exporting, tileset, text_at(notes, "version")));
  const std::string& path = exporting.files.path_of(record);
  exporting.files.put(path, file_text(content, path, flag_at(notes, "json")));
}

}  // namespace

JsonObject file_head(std::string_view type, const Json& notes) {
  // What is written has the form that terrains and properties have had since 1.5.
  const std::string_view version = text_at(notes, "version");
  const bool recent = version.starts_with("1.") && (version.size() == 4 || (version.size() == 3 && version[2] >= '5'));
  JsonObject head{{"type", type}, {"version", recent ? version : "1.10"}};
  if (const std::string_view saved_by = text_at(notes, "tiledversion"); recent && !saved_by.empty())
    head["tiledversion"] = saved_by;
  return head;
}

std::string_view class_key(std::string_view version) { return version == "1.9" ? "class" : "type"; }

JsonArray points_json(std::span<const Vec2> points) {
  JsonArray list;
  for (const Vec2 point : points) list.push_back(JsonObject{{"x", tidy(point.x)}, {"y", tidy(point.y)}});
  return list;
}

PropertyWriter properties_by_name(Exporting& exporting) {
  return {[&exporting](const RecordId& id) {
    const Record* record = exporting.model.find_live(id);
    if (record == nullptr) return Json();
    exporting.files.warn(fmt::format("References to any {} outside a map's own objects were written as its name.",
                                     printable(record->kind_name(), 40)));
    return Json(record->title());
  }};
}

void add_keys(JsonObject& to, JsonObject keys) {
  for (auto& entry : keys) to[entry.key()] = std::move(entry.value());
}

void add_properties(JsonObject& owner, JsonArray properties) {
  if (!properties.empty()) owner["properties"] = std::move(properties);
}

Result<ExportedMaps> export_maps(const Model& model, const std::filesystem::path& folder, const FileSource& files) {
  const auto baked = bake_art(model, files);
  TROUPE_TRY(baked);
  if (const std::optional<BakedProject>& plain = *baked) {
    return export_maps(plain->model, folder, [&](std::string_view hash) {
      const auto made = plain->files.find(hash);
      return made != plain->files.end() ? std::optional(made->second) : files(hash);
    });
  }
  Exporting exporting{model, ExportFiles(model, files)};
  std::vector<std::string> maps;
  for (const Record* scene : model.listed(Family::scene)) maps.push_back(export_scene(exporting, *scene));
  const std::vector<const Record*> assets = model.listed(Family::asset);
  for (const Record* asset : assets) {
    if (!asset->is("prefab") || asset->get(source_keys::path).empty() || !template_object(exporting, *asset).empty())
      continue;
    exporting.files.warn(
        fmt::format("The prefab {} was not written: a template holds just one object.", in_quotes(asset->title())));
  }
  for (const Record* asset : assets) {
    if (asset->is("tileset")) export_tileset(exporting, *asset);
  }
  if (!exporting.sprites.tiles.empty()) {
    const std::string& path = sprite_tiles_path(exporting);
    exporting.files.put(path, file_text(sprite_tiles_content(exporting.sprites), path, false));
  }
  return std::move(exporting.files).write(folder, std::move(maps));
}

}  // namespace troupe::tiled
