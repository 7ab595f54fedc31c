#include "client/cli/source.hpp"

#include <fmt/ranges.h>

#include "client/cli/exporting.hpp"
#include "client/link/game_folder.hpp"
#include "core/base/text.hpp"
#include "core/document/start_scene.hpp"
#include "core/formats/image_file.hpp"

namespace troupe::cli {

using client::Api;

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

Outcome<Source> server_source(const Arguments& arguments, const JsonObject* version) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const Api api(*login);
  const ProjectId project(arguments.project);
  const auto records = version != nullptr ? JsonObject() : api.records(project);
  TROUPE_TRY(records);
  return Source{Model::from_json(version != nullptr ? *version : *records), client::stored_files(api, project)};
}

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

std::shared_ptr<const Image> Supplies::load(std::string_view hash) {
  const auto bytes = source_.files(hash);
  if (!bytes) {
    fetched_ = std::unexpected(bytes.error());
    return nullptr;
  }
  auto image = *bytes ? decode_image(**bytes) : fail("The project does not hold it.");
  if (image) return std::make_shared<const Image>(*std::move(image));
  source_.warnings.push_back(fmt::format("The file {} is drawn as a placeholder: {}", hash, image.error().message));
  return nullptr;
}

ImageSource Supplies::images() {
  return [this](std::string_view hash) {
    const auto [image, fresh] = images_.emplace(hash, nullptr);
    if (fresh && fetched_) image->second = load(hash);
    return image->second;
  };
}

FontSource Supplies::fonts() {
  return [this](std::string_view hash) -> std::shared_ptr<const Bytes> {
    auto bytes = source_.files(hash);
    if (!bytes) fetched_ = std::unexpected(bytes.error());
    return bytes && *bytes ? std::make_shared<const Bytes>(std::move(**bytes)) : nullptr;
  };
}

}  // namespace troupe::cli
