#include "core/scene/instances.hpp"

#include "core/scene/stage.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe {
namespace {

/// The keys of an instance that decide what it shows, so that moving it expands nothing.
JsonObject recipe_of(const Record& instance, const KeysOver& over) {
  JsonObject recipe;
  for (const JsonObject* keys : {&instance.values, over ? over(instance.id) : nullptr}) {
    if (keys == nullptr) continue;
    for (const auto& [key, value] : *keys) {
      if (key == props::prefab.key || OverrideKey::parse(key)) recipe[key] = value;
    }
  }
  return recipe;
}

/// Whether an expansion would come out the same if it were allowed `most` objects.
bool suits(const Inside& inside, std::size_t most) {
  return most == inside.allowed || (!inside.expansion.cut_short && inside.expansion.weight <= most);
}

/// Gives an instance the values of another that has just been expanded from the same recipe, which is several times
/// quicker than expanding it too. Returns false, and does nothing, unless only values differ.
bool take_values(Inside& inside, const Expansion& fresh, std::vector<Node*>& changed) {
  Expansion& own = inside.expansion;
  if (!same_shape(own, fresh) || own.cut_short || fresh.cut_short) return false;
  for (std::size_t i = 0; i < own.objects.size(); ++i) {
    Record& record = own.objects[i].record;
    const Record& wanted = fresh.objects[i].record;
    own.objects[i].original = fresh.objects[i].original;
    record.revision = std::max(record.revision, wanted.revision);
    record.grid = wanted.grid;
    if (record.values == wanted.values) continue;
    record.values = wanted.values;
    record.kind = wanted.kind;
    changed.push_back(&inside.nodes[i]);
  }
  if (own.prefabs != fresh.prefabs) own.prefabs = fresh.prefabs;
  return true;
}

}  // namespace

void Instances::clear() {
  prefabs_.clear();
  held_by_.clear();
}

std::vector<Node*> Instances::follow(ItemTree& tree, std::span<const RecordId> changed, bool tree_changed,
                                     const Reading& reading) {
  bool any_stale = false;
  bool reshaped = false;
  for (const RecordId& id : changed) {
    Node* node = tree.find_stored(id);
    if (node == nullptr) continue;
    if (!node->record->is("instance")) {
      reshaped |= tree.close(*node);
      continue;
    }
    Inside& inside = tree.open(*node);
    JsonObject recipe = recipe_of(*node->record, reading.over);
    if (recipe != inside.recipe || inside.record != node->record) any_stale = inside.stale = true;
    inside.recipe = std::move(recipe);
  }
  for (const RecordId& id : changed_prefabs(changed, tree_changed, reading.model)) {
    const auto prefab = prefabs_.extract(id);
    if (prefab.empty()) continue;
    for (const RecordId& instance : prefab.mapped().instances) {
      Node* node = tree.find_stored(instance);
      if (node != nullptr && node->inside != nullptr) any_stale = node->inside->stale = true;
    }
  }

  std::vector<Node*> inner;
  if (any_stale || tree_changed) reshaped |= expand_stale(tree, reading, inner);
  if (reshaped) tree.flatten();
  return inner;
}

bool Instances::expand_stale(ItemTree& tree, const Reading& reading, std::vector<Node*>& changed) {
  bool reshaped = false;
  std::unordered_map<std::string, const Inside*> by_recipe;
  std::size_t room = most_inner_items;
  // In the tree's order, so that which instances are cut short does not depend on the order of the edits.
  for (Node* node : tree.sorted_with(Trait::instance)) {
    Inside& inside = *node->inside;
    const std::size_t most = std::min(room, most_inner_objects);
    const Record* home = node->record->home();
    const bool stands = inside.record == node->record && inside.home == home && suits(inside, most);
    if (inside.stale || !stands) {
      const Inside*& twin = by_recipe[to_text(inside.recipe)];
      if (!stands || twin == nullptr || twin->home != home || !take_values(inside, twin->expansion, changed)) {
        reshaped |= tree.fill(*node, expand(reading.model, *node->record, reading.over, most));
        for (Node& inner : inside.nodes) changed.push_back(&inner);
        twin = &inside;
      }
      inside.stale = false;
      inside.record = node->record;
      inside.home = home;
      inside.allowed = most;
      watch(*node, reading.model);
    }
    room -= std::min(room, inside.expansion.weight);
  }
  return reshaped;
}

std::unordered_set<RecordId> Instances::changed_prefabs(std::span<const RecordId> changed, bool tree_changed,
                                                        const Model& model) const {
  std::unordered_set<RecordId> found;
  if (prefabs_.empty()) return found;
  for (const RecordId& id : changed) {
    if (const auto held = held_by_.find(id); held != held_by_.end()) found.insert_range(held->second);
    // A record that has come into a prefab stands under one that was there, or under another that has come.
    const Record* record = tree_changed ? model.find(id) : nullptr;
    const auto above =
        record != nullptr && record->parent != nullptr ? held_by_.find(record->parent->id) : held_by_.end();
    if (above != held_by_.end()) found.insert_range(above->second);
  }
  if (!tree_changed) return found;
  for (const auto& [id, prefab] : prefabs_) {
    if (prefab.live != (model.find_live(id) != nullptr)) found.insert(id);
  }
  return found;
}

void Instances::watch(const Node& instance, const Model& model) {
  for (const RecordId& id : instance.inside->expansion.prefabs) {
    const auto [entry, added] = prefabs_.try_emplace(id);
    entry->second.instances.insert(instance.id);
    if (!added) continue;
    const Record* prefab = model.find_live(id);
    entry->second.live = prefab != nullptr;
    if (prefab == nullptr) continue;
    walk(*prefab, [&](const Record& record, std::size_t) {
      held_by_[record.id].insert(id);
      return prefab->is("prefab");
    });
  }
}

}  // namespace troupe
