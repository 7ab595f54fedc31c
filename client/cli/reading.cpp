// The commands that only read a project, from a server or from a project folder.
#include <fmt/ranges.h>

#include "client/cli/exporting.hpp"
#include "client/cli/keeping.hpp"
#include "client/cli/source.hpp"
#include "client/cli/visit.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/validate.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/formats/art/art_export.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/project_folder.hpp"
#include "core/render/picture.hpp"
#include "core/tiles/rows.hpp"

namespace troupe::cli {
namespace {

using client::Api;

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

/// By id, else by name.
Result<const Record*> find_tile_layer(const Model& model, const Arguments& arguments) {
  if (const Record* layer = model.find_live(RecordId(arguments.name)); layer != nullptr && layer->is("tilelayer"))
    return layer;
  const auto scene = arguments.scene.empty() ? nullptr : find_scene(model, arguments.scene);
  TROUPE_TRY(scene);
  std::vector<RecordId> named;
  model.walk_live([&](const Record& record) {
    if (record.is("tilelayer") && record.title() == arguments.name && (*scene == nullptr || record.home() == *scene))
      named.push_back(record.id);
  });
  if (named.size() == 1) return model.find(named.front());
  if (named.empty()) return fail("No tile layer has the id or name {}.", in_quotes(arguments.name));
  return fail("Several tile layers are named {}. Give --scene, or one of their ids: {}.", in_quotes(arguments.name),
              fmt::join(named, ", "));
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
  Supplies supplies(*source);
  PictureRequest request{(*scene)->id, arguments.area, arguments.hidden, arguments.transparent};
  request.fonts = supplies.fonts();
  const auto picture = render_picture(source->model, request, supplies.images(), &source->warnings);
  TROUPE_TRY(supplies.fetched());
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

Outcome<> export_one_art(const Arguments& arguments) {
  auto source = server_source(arguments);
  TROUPE_TRY(source);
  std::vector<RecordId> named;
  for (const Record* asset : source->model.listed(Family::asset)) {
    if (asset->id.text() == arguments.name || (is_drawn_art(*asset) && asset->title() == arguments.name))
      named.push_back(asset->id);
  }
  if (named.empty()) return fail("No pixel art or vector art has the id or name {}.", in_quotes(arguments.name));
  if (named.size() > 1)
    return fail("Several are named {}. Give one of their ids: {}.", in_quotes(arguments.name), fmt::join(named, ", "));
  Supplies supplies(*source);
  const auto written =
      export_art(source->model, *source->model.find(named.front()), arguments.output, supplies.images());
  TROUPE_TRY(supplies.fetched());
  TROUPE_TRY(written);
  Report report{.warnings = std::move(source->warnings)};
  JsonArray& files = report.json.as_object()["files"].emplace_array();
  for (const std::filesystem::path& path : *written) {
    files.emplace_back(printable(path.string(), path.string().size()));
    report.lines.push_back(fmt::format("Wrote {}.", path.string()));
  }
  return report;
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
