#include "client/editor/project/importer.hpp"

#include "client/link/importing.hpp"
#include "client/starters/starters.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/document/order.hpp"

namespace troupe::editor {

void Importer::add(const std::vector<std::filesystem::path>& paths, std::optional<Vec2> at) {
  if (const Result<> allowed = workspace_.may_edit(); !allowed) {
    return workspace_.log.add(Level::error, allowed.error().message);
  }
  snapshot_due_ = workspace_.model().top_level().size() > 1;  // The settings are always there.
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
  taker_.cancel();
  read_.reset();
  queue_.clear();
}

void Importer::start_next() {
  if (queue_.empty() || errands_.busy() || read_) return;
  errands_.run([read = queue_.front().read,
                into = ImportTarget::of(workspace_.present())](const std::stop_token&) { return read(into); },
               [this](Result<Import> import) { take(std::move(import)); });
}

void Importer::take(Result<Import> import) {
  if (!import) {
    workspace_.log.add(Level::error, import.error().message);
    queue_.pop_front();
    return start_next();
  }
  read_ = std::move(*import);
  if (std::exchange(snapshot_due_, false)) taker_.take_before("importing " + queue_.front().name);
  update();
}

void Importer::update() {
  taker_.update();
  if (!read_ || taker_.busy() || workspace_.looking_back()) return;
  finish(queue_.front(), *read_);
  read_.reset();
  queue_.pop_front();
  start_next();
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
  if (changed) ++finished_;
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
