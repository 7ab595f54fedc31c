// Brings edits of the project into a running game, at the cost of what they touched.
#include "core/document/grid.hpp"
#include "core/document/prefab.hpp"
#include "core/runtime/population.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::runtime {

void Population::follow(const Model& edited) {
  auto changed = &edited == project ? edited.changed_since(followed_revision_) : std::nullopt;
  project = &edited;
  followed_revision_ = edited.revision();
  if (!changed) {
    changed.emplace();
    edited.walk_live([&](const Record& record) { changed->push_back(record.id); });
    model.walk_live([&](const Record& record) {
      if (edited.find_live(record.id) == nullptr) changed->push_back(record.id);
    });
  }
  std::unordered_set<RecordId> seen;
  std::erase_if(*changed, [&](const RecordId& id) { return !seen.insert(id).second; });

  const std::vector<RecordId> assets = follow_assets(*changed);
  if (!assets.empty()) {
    for (System* system : systems) system->assets_changed(assets);
  }
  for (const RecordId& id : *changed) follow_object(id);
  const auto is_prefab = [&](const RecordId& id) { return model.find(id) == nullptr || model.find(id)->is("prefab"); };
  const bool prefabs_changed = std::ranges::any_of(assets, is_prefab);
  const bool settings_changed = std::ranges::contains(assets, settings_id());
  if (!prefabs_changed && !settings_changed) return;
  for (const Serial serial : std::ranges::to<std::vector>(order | std::views::transform(&Object::serial))) {
    const auto found = members.find(serial);
    if (found == members.end()) continue;
    Member& member = found->second;
    if (settings_changed && member.parent == nullptr) inherit(member);
    if (prefabs_changed && member.prefab && !member.id().text().contains('.')) follow_instance(member);
  }
}

/// Returns the assets that changed, or whose parts did.
std::vector<RecordId> Population::follow_assets(std::span<const RecordId> changed) {
  std::map<RecordId, std::optional<JsonObject>> updates;
  std::set<RecordId> assets;
  const auto note_asset = [&](const Record& record) {
    const Record* asset = &record;
    while (asset->parent != nullptr && !asset->parent->is(Family::folder)) asset = asset->parent;
    assets.insert(asset->id);
  };
  for (const RecordId& id : changed) {
    const Record* now = project->find_live(id);
    if (now != nullptr && !is_shared(*now)) now = nullptr;
    const Record* held = find(id) == nullptr ? model.find(id) : nullptr;
    if (held != nullptr) note_asset(*held);
    if (now == nullptr && held != nullptr) {
      walk(*held, [&](const Record& record, std::size_t) {
        note_asset(record);
        updates.try_emplace(record.id);
        return true;
      });
    }
    if (now == nullptr) continue;
    walk(*now, [&](const Record& record, std::size_t depth) {
      // A folder may hold scenes.
      if (record.is(Family::scene)) return false;
      // An object that an edit moved into a prefab leaves the scene first.
      if (Member* object = find(record.id)) drop(*object);
      if (depth > 0 && model.find(record.id) != nullptr) return false;
      note_asset(record);
      updates[record.id] = record.shown();
      return true;
    });
  }
  std::vector<Model::Write> writes;
  for (auto& [id, values] : updates) writes.push_back({id, std::move(values)});
  model.write(std::move(writes));
  return std::ranges::to<std::vector>(assets);
}

void Population::follow_object(const RecordId& id) {
  const Record* source = project->find_live(id);
  Member* member = find(id);
  if (member != nullptr && (member->spawned || (source == nullptr && id.text().contains('.')))) return;
  if (member != nullptr && member->parent == nullptr) {
    if (source != nullptr) follow_values(*member, *source);
    return;
  }
  const auto parent_in = [](const JsonObject& values) { return Place::read(values.if_contains("place")).parent; };
  if (member != nullptr && source != nullptr && parent_in(member->source) == parent_in(source->values)) {
    follow_values(*member, *source);
    if (source->is("instance")) follow_instance(*member);
    return;
  }
  if (member != nullptr) drop(*member);
  Member* parent = source != nullptr && source->parent != nullptr ? find(source->parent->id) : nullptr;
  if (parent != nullptr) add(std::span(&source, 1), *parent);
}

void Population::follow_instance(Member& instance) {
  const Record loose = loose_instance(instance.id(), instance.prefab);
  const Record* source = instance.spawned ? &loose : project->find_live(instance.id());
  if (source == nullptr) return;
  instance.prefab = source->get(props::prefab);
  const Expansion expansion = expand(*project, *source);
  std::unordered_map<RecordId, RecordId> parents;
  for (const InnerObject& inner : expansion.objects) parents[inner.record.id] = inner.record.parent->id;

  const std::string prefix = instance.id().text() + '.';
  std::vector<RecordId> stale;
  for_each_under(instance, [&](const Object& object) {
    const auto parent = parents.find(object.id());
    const bool stays = parent != parents.end() && parent->second == object.parent->id();
    if (!stays && object.id().text().starts_with(prefix)) stale.push_back(object.id());
  });
  for (const RecordId& id : stale) {
    if (Member* member = find(id)) drop(*member);
  }
  for (const InnerObject& inner : expansion.objects) {
    if (Member* member = find(inner.record.id)) follow_values(*member, inner.record);
  }
  Batch batch;
  for (const InnerObject& inner : expansion.objects) make(batch, inner.record, inner.record.parent->id, true);
  finish(batch);
}

void Population::follow_values(Member& member, const Record& source) {
  const JsonObject before = std::exchange(member.source, source.values);
  const auto take = [&](std::string_view key, const Json& value) {
    if (is_structural(key) || (source.is("instance") && key == props::prefab.key)) return;
    const bool of_pose = key == props::position.key || key == props::rotation.key || key == props::scale.key;
    write(member, key, value);
    if (!of_pose || member.parent == nullptr) return;
    const Pose pose = source.pose();
    if (key == props::position.key) member.pose.position = pose.position;
    if (key == props::rotation.key) member.pose.rotation = pose.rotation;
    if (key == props::scale.key) member.pose.scale = pose.scale;
    tell_moved(member);
  };
  for (const auto& [key, value] : source.values) {
    if (const Json* old = before.if_contains(key); old == nullptr || *old != value) take(key, value);
  }
  for (const auto& entry : before) {
    if (!source.values.contains(entry.key())) take(entry.key(), nullptr);
  }
  const bool reordered = Place::read(before.if_contains("place")).order != source.place.order;
  if (reordered && member.parent != nullptr && !member.parent->prefab) {
    write(member, "place", Place{member.parent->id(), source.place.order}.json());
  }
  const bool revised = std::exchange(member.source_revision, source.revision) != source.revision;
  if (source.grid == nullptr || !revised || (member.painted && before != source.values)) return;
  model.paint(member.id(), [&](Grid& grid) { grid = *source.grid; });
  for (System* system : systems) system->changed(member, cells_key);
}

/// Removes it at once, as if it had never been.
void Population::drop(Object& object) {
  mark_dying(object);
  for (const Object* gone : dying) departed_.erase(gone->id());
  reap();
}

}  // namespace troupe::runtime
