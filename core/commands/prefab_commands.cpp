#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/commands/moving.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/references.hpp"
#include "core/document/grid.hpp"
#include "core/document/prefab.hpp"
#include "core/document/storable.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe {
namespace {

/// The records from the top of the tree down to `record`.
Records path_to(const Record* record) {
  Records path;
  for (; record != nullptr; record = record->parent) path.push_back(record);
  std::ranges::reverse(path);
  return path;
}

Result<Records> objects_in_order(const Step& step) {
  auto objects = step.top_records("ids");
  TROUPE_TRY(objects);
  if (objects->empty()) return fail(R"("ids" is empty.)");
  for (const Record* object : *objects) {
    if (!object->is(Family::object)) return fail("{} is not an object.", in_quotes(object->title()));
    if (object->home() == nullptr || object->home() != objects->front()->home())
      return fail("The objects must stand in one scene or prefab.");
    if (object->is("tilelayer"))
      return fail("{} needs its tilemap: make the prefab of that.", in_quotes(object->title()));
  }
  std::ranges::sort(*objects, [](const Record* a, const Record* b) {
    return std::ranges::lexicographical_compare(path_to(a), path_to(b), SiblingOrder{});
  });
  return objects;
}

// The objects are moved and not copied, so that what others are doing to them at this moment is kept.
Result<std::string> make_prefab(Step& step) {
  const auto objects = objects_in_order(step);
  TROUPE_TRY(objects);
  const auto folder = step.record("folder");
  TROUPE_TRY(folder);
  TROUPE_TRY(check_parent(find_kind("prefab"), *folder));
  const Record& front = *objects->back();
  const Json* wanted = step.argument("name");
  const bool after_object = wanted == nullptr && objects->size() == 1;
  const std::string own_name(after_object        ? front.title()
                             : wanted != nullptr ? std::string_view(wanted->get_string())
                                                 : "Prefab");
  FreeNames free(children_of(step.model(), *folder));
  std::string name = free.take(own_name);
  // A sprite is often named after its texture, and "Fox 2" would not say which of the two is the prefab.
  if (after_object && name != own_name) name = free.take(own_name + " prefab");
  const Transform into_parent = front.parent->world().inverse().value_or(Transform{});
  Box around;
  for (const Record* object : *objects) around.add(into_parent.point(object->world().origin));
  const Vec2 origin =
      objects->size() == 1 ? around.center() : Vec2{std::round(around.center().x), std::round(around.center().y)};

  Draft& draft = step.draft();
  const Record& prefab =
      draft.create(step.new_id(), {{"kind", "prefab"}, {"place", place_before(draft, *folder, nullptr).json()}});
  const Record& instance =
      draft.create(step.new_id(), {{"kind", "instance"}, {"place", place_before(draft, front.parent, &front).json()}});
  TROUPE_TRY(step.assign(prefab, JsonObject{{props::name.key, name}}));
  TROUPE_TRY(step.assign(instance, JsonObject{{props::name.key, after_object ? own_name : name},
                                              {props::prefab.key, prefab.id.text()},
                                              {props::position.key, to_json(tidy(origin))}}));
  const auto into_instance = instance.world().inverse();
  for (const Record* object : *objects) {
    const Transform world = object->world();
    draft.set(*object, "place", place_before(draft, &prefab, nullptr).json());
    rehome_children(draft, *object);
    if (into_instance) TROUPE_TRY(hold_still(step, *object, *into_instance * world));
  }
  TROUPE_TRY(step.made(instance));
  TROUPE_TRY(step.name("prefabAs", prefab));
  return "Make " + subject({&prefab});
}

Result<const Record*> prefab_of(const Step& step, const Record& instance) {
  if (!instance.is("instance")) return fail("{} is not an instance of a prefab.", in_quotes(instance.title()));
  const Record* prefab = step.model().find_live(instance.get(props::prefab));
  if (prefab == nullptr || !prefab->is("prefab"))
    return fail("The prefab of {} is deleted or missing.", in_quotes(instance.title()));
  return prefab;
}

Result<std::string> apply_overrides(Step& step) {
  const auto found = step.record("id");
  TROUPE_TRY(found);
  const Record& instance = **found;
  const auto prefab = prefab_of(step, instance);
  TROUPE_TRY(prefab);
  std::vector<std::string> keys;
  if (const Json* named = step.argument("keys")) {
    for (const Json& key : named->get_array()) keys.emplace_back(key.get_string());
  } else {
    for (const auto& entry : instance.values) {
      const auto inner = OverrideKey::parse(entry.key());
      if (inner && overridden_record(step.model(), instance, inner->path) != nullptr) keys.emplace_back(entry.key());
    }
  }
  std::map<RecordId, JsonObject> applied;
  std::vector<Draft::Key> removed;
  for (const std::string& key : keys) {
    const auto inner = OverrideKey::parse(key);
    if (!inner || !instance.values.contains(key) || overridden_record(step.model(), instance, inner->path) == nullptr) {
      return fail("{} has no override {}.", in_quotes(instance.title()), in_quotes(key));
    }
    // What belongs to a nested prefab becomes an override on its instance, so that only this prefab changes.
    const std::size_t dot = inner->path.find('.');
    const std::string own = dot == std::string_view::npos ? std::string(inner->key)
                                                          : OverrideKey{inner->path.substr(dot + 1), inner->key}.text();
    applied[RecordId(inner->path.substr(0, dot))][own] = instance.values.at(key);
    removed.emplace_back(key, std::nullopt);
  }
  for (const auto& [id, values] : applied) TROUPE_TRY(step.assign(*step.model().find(id), values));
  step.draft().set(instance, std::move(removed));
  return fmt::format("Apply {} to {}", counted(keys.size(), "override"), subject({*prefab}));
}

const Record& group_in_place_of(Step& step, const Record& instance) {
  JsonObject values;
  for (const auto& [key, value] : instance.values) {
    if (std::string_view(key) != props::prefab.key && !OverrideKey::parse(key)) values[key] = value;
  }
  forget_source(values);
  values["kind"] = "group";
  values["place"] = place_before(step.draft(), instance.parent, &instance).json();
  return step.draft().create(step.new_id(), values);
}

Result<> unpack_one(Step& step, const Record& instance) {
  const auto prefab = prefab_of(step, instance);
  TROUPE_TRY(prefab);
  const Expansion expansion = expand(step.model(), instance);
  if (expansion.cut_short) return fail("{} is too large or too deep to unpack.", in_quotes(instance.title()));
  NewIds ids;
  std::vector<const InnerObject*> own;
  std::size_t bytes = 0;
  for (const InnerObject& inner : expansion.objects) {
    if (inner.path != inner.original->id.text()) continue;
    own.push_back(&inner);
    ids.emplace(inner.original->id, step.new_id());
    bytes += stored_size(inner.record.stored());
  }
  TROUPE_TRY(step.make_room_for_copies(own.size(), bytes));
  Draft& draft = step.draft();
  const Record& group = group_in_place_of(step, instance);
  for (const InnerObject* inner : own) {
    const Record* parent = inner->depth == 1 ? &group : step.model().find(ids.at(inner->original->parent->id));
    TROUPE_TRY(check_parent(inner->record.kind, parent));
    JsonObject values = with_new_ids(inner->record.stored(), ids);
    forget_source(values);
    values["place"] = place_before(draft, parent, nullptr).json();
    draft.create(ids.at(inner->original->id), values);
  }
  for (const Record* child : Records(std::from_range, instance.children))
    draft.set(*child, "place", place_before(draft, &group, nullptr).json());
  draft.set(instance, "deleted", Json(true));
  return step.made(group);
}

Result<std::string> unpack(Step& step) {
  const auto instances = step.top_records("ids");
  TROUPE_TRY(instances);
  for (const Record* instance : *instances) TROUPE_TRY(unpack_one(step, *instance));
  return "Unpack " + subject(*instances);
}

}  // namespace

std::vector<Command> prefab_commands() {
  return {{"make_prefab",
           "Moves objects into a new prefab, and puts an instance of it where they were.",
           {{"ids", Takes::ids, true, "The objects."},
            {"name", Takes::text, false, "The prefab's name."},
            {"folder", Takes::id, false, "The folder that it goes in."},
            {"as", Takes::alias, false, "A name for the instance."},
            {"prefabAs", Takes::alias, false, "A name for the prefab."}},
           R"([{"command": "create", "as": "$bulb", "kind": "shape", "parent": "$level", "name": "Lamp"},
               {"command": "make_prefab", "ids": ["$bulb"], "as": "$lamp", "prefabAs": "$lampPrefab"},
               {"command": "set", "id": "$lamp", "values": {"override/$bulb/fill": "#ffd54a"}}])",
           make_prefab},
          {"apply_overrides",
           "Writes an instance's overrides into its prefab. To make one, `set` the key `override/ID/KEY` on the "
           "instance, where ID "
           "is an object of the prefab; `null` resets it.",
           {{"id", Takes::id, true, "The instance."}, {"keys", Takes::texts, false, "Only these of its overrides."}},
           R"([{"command": "apply_overrides", "id": "$lamp"}])",
           apply_overrides},
          {"unpack",
           "Replaces instances by groups that hold copies of what they showed. Nested instances stay instances.",
           {{"ids", Takes::ids, true, "The instances."}, {"as", Takes::alias, false, "A name for the first group."}},
           R"([{"command": "unpack", "ids": ["$lamp"]}])",
           unpack}};
}

}  // namespace troupe
