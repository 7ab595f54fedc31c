// The commands that only read a project, from a server or from a project folder.
#include <fmt/ranges.h>

#include "client/cli/exporting.hpp"
#include "client/cli/keeping.hpp"
#include "client/cli/visit.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/validate.hpp"
#include "core/document/start_scene.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/project_folder.hpp"
#include "core/render/picture.hpp"
#include "core/tiles/rows.hpp"

namespace troupe::cli {
namespace {

using client::Api;

struct Source {
  Model model;
  FileSource files;
  std::vector<std::string> warnings;
};

Outcome<Source> folder_source(const std::string& path) {
  auto folder = read_folder(path);
  TROUPE_TRY(folder);
  Source source{.model = Model::from_json(std::exchange(folder->records, {})), .warnings = folder->warnings};
  source.files = [found = *std::move(folder)](std::string_view hash) -> Result<std::optional<Bytes>> {
    if (!found.files.contains(hash)) return std::nullopt;
    return found.read(hash);
  };
  return source;
}

/// With `version`, those records stand in place of the project's.
Outcome<Source> server_source(const Arguments& arguments, const JsonObject* version = nullptr) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const Api api(*login);
  const ProjectId project(arguments.project);
  const auto records = version != nullptr ? JsonObject() : api.records(project);
  TROUPE_TRY(records);
  return Source{Model::from_json(version != nullptr ? *version : *records), files_of(api, project)};
}

Report report_of(const std::vector<Problem>& problems) {
  Report report{.passed = problems.empty()};
  JsonArray list;
  for (const auto& problem : problems) {
    list.emplace_back(JsonObject{{"record", problem.record.text()}, {"message", problem.message}});
    report.lines.push_back(fmt::format("{}  {}", problem.record, problem.message));
  }
  report.lines.push_back(problems.empty() ? "No problems." : counted(problems.size(), "problem") + ".");
  report.json = JsonObject{{"problems", std::move(list)}};
  return report;
}

Outcome<> validate_folder(const std::string& path) {
  auto source = folder_source(path);
  TROUPE_TRY(source);
  std::map<std::string, bool, std::less<>> sound;
  const auto has_file = [&](std::string_view hash) {
    const auto [verdict, fresh] = sound.emplace(hash, false);
    if (fresh) {
      const auto bytes = source->files(hash);
      if (!bytes) source->warnings.push_back(bytes.error().message);
      verdict->second = bytes && *bytes;
    }
    return verdict->second;
  };
  Report report = report_of(validate(source->model, has_file));
  report.warnings = std::move(source->warnings);
  return report;
}

/// By id, else by name; with neither, the start scene or else the first.
Result<const Record*> find_scene(const Model& model, std::string_view wanted) {
  const auto scenes = model.listed(Family::scene);
  if (scenes.empty()) return fail("The project has no scenes.");
  if (wanted.empty()) return start_scene(model);
  if (const auto found = std::ranges::find(scenes, RecordId(wanted), &Record::id); found != scenes.end()) return *found;

  std::vector<std::string_view> names;
  std::vector<RecordId> named;
  for (const Record* scene : scenes) {
    names.push_back(scene->title());
    if (scene->title() == wanted) named.push_back(scene->id);
  }
  if (named.size() == 1) return model.find(named.front());
  if (named.empty()) {
    return fail("No scene has the id or name {}. The nearest name is {}.", in_quotes(wanted),
                in_quotes(nearest(wanted, names)));
  }
  return fail("Several scenes are named {}. Give one of their ids: {}.", in_quotes(wanted), fmt::join(named, ", "));
}

/// By id, else by name.
Result<const Record*> find_tile_layer(const Model& model, const Arguments& arguments) {
  if (const Record* layer = model.find_live(RecordId(arguments.name)); layer != nullptr && layer->grid != nullptr)
    return layer;
  const auto scene = arguments.scene.empty() ? nullptr : find_scene(model, arguments.scene);
  TROUPE_TRY(scene);
  std::vector<RecordId> named;
  model.walk_live([&](const Record& record) {
    if (record.grid != nullptr && record.title() == arguments.name && (*scene == nullptr || record.home() == *scene))
      named.push_back(record.id);
  });
  if (named.size() == 1) return model.find(named.front());
  if (named.empty()) return fail("No tile layer has the id or name {}.", in_quotes(arguments.name));
  return fail("Several tile layers are named {}. Give --scene, or one of their ids: {}.", in_quotes(arguments.name),
              fmt::join(named, ", "));
}

/// A missing or undecodable image is drawn as a placeholder, with a warning. Failing to fetch one is an error.
Result<Image> picture_of(Source& source, PictureRequest request) {
  std::map<std::string, std::shared_ptr<const Image>, std::less<>> images;
  Result<> fetching;
  const auto load = [&](std::string_view hash) -> std::shared_ptr<const Image> {
    const auto bytes = source.files(hash);
    if (!bytes) {
      fetching = std::unexpected(bytes.error());
      return nullptr;
    }
    auto image = *bytes ? decode_image(**bytes) : fail("The project does not hold it.");
    if (image) return std::make_shared<const Image>(*std::move(image));
    source.warnings.push_back(fmt::format("The file {} is drawn as a placeholder: {}", hash, image.error().message));
    return nullptr;
  };
  request.fonts = [&](std::string_view hash) -> std::shared_ptr<const Bytes> {
    auto bytes = source.files(hash);
    if (!bytes) fetching = std::unexpected(bytes.error());
    return bytes && *bytes ? std::make_shared<const Bytes>(std::move(**bytes)) : nullptr;
  };
  auto picture = render_picture(
      source.model, request,
      [&](std::string_view hash) {
        const auto [image, fresh] = images.emplace(hash, nullptr);
        if (fresh && fetching) image->second = load(hash);
        return image->second;
      },
      &source.warnings);
  TROUPE_TRY(fetching);
  return picture;
}

}  // namespace

Outcome<> validate_project(const Arguments& arguments) {
  if (!arguments.path.empty()) return validate_folder(arguments.path);
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  // The records route would hide the very repairs that are to be named.
  const ProjectId project(arguments.project);
  const auto session = visit(*login, project);
  TROUPE_TRY(session);
  const auto files = Api(*login).files(project);
  TROUPE_TRY(files);
  const std::set<std::string, std::less<>> held(files->begin(), files->end());
  const Model& model = (*session)->document().model();
  return report_of(validate(model, [&](std::string_view hash) { return held.contains(hash); }));
}

Outcome<> render_scene(const Arguments& arguments) {
  auto source = arguments.path.empty() ? server_source(arguments) : folder_source(arguments.path);
  TROUPE_TRY(source);
  const auto scene = find_scene(source->model, arguments.scene);
  TROUPE_TRY(scene);
  const auto picture = picture_of(*source, {(*scene)->id, arguments.area, arguments.hidden, arguments.transparent});
  TROUPE_TRY(picture);
  const auto png = encode_png(*picture);
  TROUPE_TRY(png);
  TROUPE_TRY(write_file(arguments.output, *png));
  return Report{JsonObject{{"file", printable(arguments.output, arguments.output.size())},
                           {"scene", (*scene)->id.text()},
                           {"width", picture->width},
                           {"height", picture->height}},
                {fmt::format("Wrote {}, {} by {} pixels.", arguments.output, picture->width, picture->height)},
                std::move(source->warnings)};
}

Outcome<> export_project(const Arguments& arguments) {
  return arguments.watch ? watch_project(arguments) : export_version(arguments, nullptr);
}

Outcome<> export_version(const Arguments& arguments, const JsonObject* version) {
  const auto source = server_source(arguments, version);
  TROUPE_TRY(source);
  return export_model(arguments, source->model, source->files);
}

Outcome<> print_tiles(const Arguments& arguments) {
  const auto source = server_source(arguments);
  TROUPE_TRY(source);
  const auto layer = find_tile_layer(source->model, arguments);
  TROUPE_TRY(layer);
  const auto cell = [](Vec2 point) {
    const auto within = [](double at) {
      return static_cast<int>(std::clamp<double>(std::floor(at), -Grid::reach, Grid::reach - 1));
    };
    return Cell{within(point.x), within(point.y)};
  };
  const Grid& grid = *(*layer)->grid;
  const auto rows =
      read_rows(grid, arguments.area ? CellBox{cell(arguments.area->min), cell(arguments.area->max - Vec2{1, 1})}
                                     : grid.bounds());
  TROUPE_TRY(rows);
  Report report{rows->json(), rows->rows};
  report.lines.push_back(rows->rows.empty() ? "The layer is empty."
                                            : fmt::format("The first cell is {},{}.", rows->at.x, rows->at.y));
  for (const auto& [character, tiles] : rows->legend) report.lines.push_back(fmt::format("{}  {}", character, tiles));
  return report;
}

}  // namespace troupe::cli
