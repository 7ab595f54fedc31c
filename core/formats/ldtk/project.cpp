// The worlds of a project, and where each level stands in one.
#include "core/base/text.hpp"
#include "core/formats/ldtk/ldtk.hpp"
#include "core/formats/ldtk/level.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/properties.hpp"

namespace troupe::ldtk {
namespace {

namespace fs = std::filesystem;

/// A level as the project's own file lists it.
struct Listed {
  const Json* level = nullptr;
  /// Empty in a project with only one.
  std::string world;
  Vec2 position;
  Source source;
};

Vec2 size_of(const Json& level) { return pair_in(level, "pxWid", "pxHei", {1, 1e8}, 1); }

void list_levels(const Json& world, const fs::path& path, std::vector<Listed>& levels) {
  const std::string_view layout = text_at(world, "worldLayout");
  const Vec2 along{layout == "LinearHorizontal" ? 1.0 : 0.0, layout == "LinearVertical" ? 1.0 : 0.0};
  Vec2 next;
  for (const Json& level : array_at(world, "levels")) {
    levels.push_back({&level,
                      printable(text_at(world, "identifier")),
                      along != Vec2{} ? next : pair_in(level, "worldX", "worldY", coordinates, 0),
                      {path, fmt::format("level {}", uid_at(level, "uid"))}});
    next = next + along * size_of(level);
  }
}

/// No field of LDtk's has a space in its name, so these stand beside a level's own.
JsonObject scene_keys(const Json& project, const Listed& listed, const Json& level) {
  JsonObject values{{"property/level size", to_json(size_of(level))},
                    {"propertyType/level size", "vector"},
                    {"property/world position", to_json(listed.position)},
                    {"propertyType/world position", "vector"},
                    {"property/world depth", std::round(number_in(level, "worldDepth", coordinates, 0))},
                    {"propertyType/world depth", "int"}};
  if (!listed.world.empty()) values["property/world name"] = listed.world;
  for (const Json* written : {&value_at(project, "bgColor"), &value_at(project, "defaultLevelBgColor"),
                              &value_at(level, "bgColor"), &value_at(level, "__bgColor")}) {
    if (const auto color = color_of(*written)) values[props::background.key] = color->text();
  }
  return values;
}

void warn_of_losses(const Json& definitions, ImportBuilder& builder) {
  for (const Json& layer : array_at(definitions, "layers")) {
    if (array_at(layer, "autoRuleGroups").empty()) continue;
    builder.warn(fmt::format("The auto-layer rules of {} cannot be carried over. The tiles that they placed are kept.",
                             in_quotes(text_at(layer, "identifier"))));
  }
  if (!array_at(definitions, "enums").empty() || !array_at(definitions, "externalEnums").empty())
    builder.warn("Enum definitions cannot be carried over. Fields and tiles keep their enum values as text.");
  const auto limits_values = [](const Json& field) {
    return std::ranges::any_of(std::array{"min", "max", "regex", "arrayMinLength", "arrayMaxLength"},
                               [&](const char* key) { return !value_at(field, key).is_null(); });
  };
  const auto is_limited = [&](const Json& entity) {
    return number_at(entity, "maxCount") > 0 || std::ranges::any_of(array_at(entity, "fieldDefs"), limits_values);
  };
  if (std::ranges::any_of(array_at(definitions, "entities"), is_limited) ||
      std::ranges::any_of(array_at(definitions, "levelFields"), limits_values)) {
    builder.warn("Limits on the values of fields and on the number of entities cannot be carried over.");
  }
}

class ProjectReader {
 public:
  ProjectReader(const Json& project, const fs::path& path, TileAssets& tiles, ImportBuilder& builder)
      : project_(project),
        path_(path),
        builder_(builder),
        fields_(tiles, builder),
        entities_(value_at(project, "defs"), path, tiles, fields_, builder),
        definitions_{path.parent_path(), {}, number_at(project, "defaultGridSize"), tiles, entities_} {
    for (const Json& layer : array_at(value_at(project, "defs"), "layers"))
      definitions_.layers.emplace(uid_at(layer, "uid"), &layer);
    list_levels(project, path, levels_);
    for (const Json& world : array_at(project, "worlds")) list_levels(world, path, levels_);
  }

  Result<> run() && {
    if (levels_.empty()) return fail_in(path_, "It has no levels.");
    for (const Listed& listed : levels_) {
      scenes_by_uid_.emplace(uid_at(*listed.level, "uid"), builder_.id_for(listed.source));
      scenes_by_iid_.emplace(text_at(*listed.level, "iid"), builder_.id_for(listed.source));
    }
    scenes_by_iid_.erase("");
    for (std::size_t index = 0; index < levels_.size(); ++index) TROUPE_TRY(read_level(index));
    fields_.resolve_references();
    return {};
  }

 private:
  Result<> read_level(std::size_t index) {
    const Json& listed = *levels_[index].level;
    const std::string_view separate = text_at(listed, "externalRelPath");
    if (separate.empty() || value_at(listed, "layerInstances").is_array()) return add_scene(index, listed, path_);
    const fs::path file = builder_.find_file(definitions_.folder, separate);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (const Result<> room = builder_.make_room(error ? 0 : size); !room) return fail_in(file, room.error().message);
    const auto level = read_json_file(file);
    if (level) return add_scene(index, *level, file);
    return fail("{} {} keeps its level {} there.", level.error().message, printable(path_.filename().string()),
                in_quotes(text_at(listed, "identifier")));
  }

  Result<> add_scene(std::size_t index, const Json& level, const fs::path& file) {
    const Listed& listed = levels_[index];
    if (!value_at(level, "layerInstances").is_array()) {
      return fail_in(file, fmt::format(R"(Level {} ({}) needs a list of "layerInstances".)", index + 1,
                                       in_quotes(text_at(*listed.level, "identifier"))));
    }
    JsonObject values = scene_keys(project_, listed, level);
    if (JsonArray around = neighbours_of(level); !around.empty())
      values["property/world neighbours"] = std::move(around);
    const RecordId scene = builder_.add_scene(name_at(level, "identifier"), std::move(values), listed.source);
    fields_.write(level, scene);
    const Result<> filled = fill_scene(level, scene, definitions_, builder_, [&](double done) {
      return builder_.progress((static_cast<double>(index) + done) / static_cast<double>(levels_.size()));
    });
    return filled ? filled : fail_in(file, filled.error().message);
  }

  JsonArray neighbours_of(const Json& level) const {
    JsonArray around;
    for (const Json& neighbour : array_at(level, "__neighbours")) {
      const auto by_iid = scenes_by_iid_.find(text_at(neighbour, "levelIid"));
      const auto by_uid = scenes_by_uid_.find(uid_at(neighbour, "levelUid"));
      if (by_iid == scenes_by_iid_.end() && by_uid == scenes_by_uid_.end()) continue;
      const RecordId& scene = by_iid != scenes_by_iid_.end() ? by_iid->second : by_uid->second;
      around.push_back(JsonObject{{"scene", scene.text()}, {"side", name_at(neighbour, "dir")}});
    }
    return around;
  }

  const Json& project_;
  const fs::path& path_;
  ImportBuilder& builder_;
  Fields fields_;
  Entities entities_;
  Definitions definitions_;
  std::vector<Listed> levels_;
  std::map<Uid, RecordId> scenes_by_uid_;
  std::map<std::string_view, RecordId> scenes_by_iid_;
};

}  // namespace

bool is_project(const Json& content) {
  return member(content, "defs") != nullptr &&
         (member(content, "jsonVersion") != nullptr || text_at(value_at(content, "__header__"), "app") == "LDtk");
}

bool is_level(const Json& content) { return member(content, "layerInstances") != nullptr && !is_project(content); }

Result<> import_project(const Json& content, const fs::path& path, ImportBuilder& builder) {
  const Json& definitions = value_at(content, "defs");
  auto tiles = TileAssets::read(definitions, path, builder);
  if (!tiles) return fail_in(path, tiles.error().message);
  warn_of_losses(definitions, builder);
  return ProjectReader(content, path, *tiles, builder).run();
}

}  // namespace troupe::ldtk
