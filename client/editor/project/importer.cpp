#include "client/editor/project/importer.hpp"

#include "client/link/importing.hpp"
#include "client/starters/starters.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/document/order.hpp"

namespace troupe::editor {

void Importer::add(const std::vector<std::filesystem::path>& paths, std::optional<Vec2> at) {
  if (const Result<> allowed = workspace_.session.editable(); !allowed) {
    return workspace_.log.add(Level::error, allowed.error().message);
  }
  for (const std::filesystem::path& path : paths) {
    queue_.push_back(
        {path.filename().string(), [path](const ImportTarget& into) { return read_import(path, into); }, at});
    if (at) *at = *at + Vec2{16, 16};
  }
  start_next();
}

void Importer::add_starter(const std::string& id) {
  const Starter* starter = find_starter(id);
  if (starter == nullptr) return;
  queue_.push_back({std::string(starter->title), starter->make, std::nullopt, false});
  start_next();
}

void Importer::cancel() {
  errands_.cancel();
  queue_.clear();
}

void Importer::start_next() {
  if (queue_.empty() || errands_.busy()) return;
  errands_.run([read = queue_.front().read,
                into = ImportTarget::of(workspace_.model())](const std::stop_token&) { return read(into); },
               [this](Result<Import> import) {
                 const Job job = std::move(queue_.front());
                 queue_.pop_front();
                 if (import) {
                   finish(job, *import);
                 } else {
                   workspace_.log.add(Level::error, import.error().message);
                 }
                 start_next();
               });
}

RecordId Importer::place_sprite(Import& import, Vec2 at) {
  const Record* scene = workspace_.scene();
  if (scene == nullptr || !import.scenes.empty() || import.textures.size() != 1) return {};
  const RecordId& texture = import.textures.front();
  const Record* known = workspace_.model().find(texture);
  const Json* fresh = import.records.if_contains(texture.text());
  if (fresh == nullptr && known == nullptr) return {};
  const std::string name = FreeNames(scene->children).take(fresh != nullptr ? text_at(*fresh, "name") : known->title());
  const std::string last = scene->children.empty() ? "" : (*scene->children.rbegin())->place.order;
  RecordId id = RecordId::random();
  import.records[id.text()] = JsonObject{{"kind", "sprite"},
                                         {"name", name},
                                         {"place", Place{scene->id, order_between(last, ""), scene->id}.json()},
                                         {props::position.key, to_json({std::round(at.x), std::round(at.y)})},
                                         {props::texture.key, texture.text()}};
  return id;
}

void Importer::finish(const Job& job, Import& import) {
  const RecordId sprite = job.at ? place_sprite(import, *job.at) : RecordId();
  auto change = client::import_into(workspace_.session, import);
  if (!change) return workspace_.log.add(Level::error, change.error().message);
  const bool changed = !change->empty();
  workspace_.record(job.undoable ? std::move(*change) : Change{});
  if (!import.scenes.empty()) {
    workspace_.open_scene(import.scenes.front().id);
  } else {
    workspace_.selection.set(sprite ? std::vector{sprite} : import.textures);
  }
  if (!job.undoable) return;
  for (const std::string& warning : import.warnings) workspace_.log.add(Level::warning, warning);
  std::string summary = changed ? "Imported " + job.name : "The project already has " + job.name;
  if (import.objects > 0) summary += ": " + counted(import.objects, "object");
  if (!import.warnings.empty())
    summary += fmt::format(", with {} in the console", counted(import.warnings.size(), "warning"));
  workspace_.log.add(Level::info, summary + ".");
}

}  // namespace troupe::editor
