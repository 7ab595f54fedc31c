// Finding, reading, changing, making and destroying a World's objects.
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/prefab.hpp"
#include "core/runtime/world_state.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::runtime {
namespace {

/// A text that a game sets can be no longer than this, nor can an object gather more keys.
constexpr std::size_t longest_text = 65'536;
constexpr std::size_t most_keys = 1024;

bool finite(const Pose& pose) {
  return std::isfinite(pose.position.x + pose.position.y + pose.rotation + pose.scale.x + pose.scale.y);
}

bool has_pose(const Object& object) {
  return object.parent != nullptr && (object.record->kind == nullptr || !object.record->kind->bare);
}

Json clamped(const Field& field, const Json& value) {
  const auto within = [&](double number) { return std::clamp(number, field.range.min, field.range.max); };
  if (const auto number = as_number(&value); number && field.type == ValueType::number) return within(*number);
  const auto vector = field.type == ValueType::vector ? as_vec2(&value) : std::nullopt;
  return vector ? to_json({within(vector->x), within(vector->y)}) : value;
}

}  // namespace

const Model& World::model() const { return state_->population.model; }
const Model& World::project() const { return *state_->population.project; }
const std::vector<Object*>& World::objects() const { return state_->population.order; }
const std::vector<Object*>& World::dying() const { return state_->population.dying; }
Object* World::find(const RecordId& id) const { return state_->population.find(id); }

Object* World::find(Serial serial) const {
  auto& members = state_->population.members;
  const auto found = members.find(serial);
  return found != members.end() ? &found->second : nullptr;
}

Object* World::resolve(const Object& from, const RecordId& id) const {
  if (!id) return nullptr;
  std::string_view scope = from.id().text();
  for (std::size_t dot = scope.rfind('.'); dot != std::string_view::npos; dot = scope.rfind('.')) {
    scope = scope.substr(0, dot);
    if (Object* found = find(RecordId(fmt::format("{}.{}", scope, id)))) return found;
  }
  return find(id);
}

Json World::get(const Object& object, std::string_view key) const {
  if (has_pose(object)) {
    if (key == props::position.key) return to_json(object.pose.position);
    if (key == props::rotation.key) return object.pose.rotation;
    if (key == props::scale.key) return to_json(object.pose.scale);
  }
  if (object.prefab && key == props::prefab.key) return Json(object.prefab.text());
  for (const System* system : state_->population.systems) {
    if (auto value = system->value_of(object, key)) return *std::move(value);
  }
  return value_of(model(), *object.record, key);
}

Result<> World::set(Object& object, std::string_view key, const Json& value) {
  const Record& record = *object.record;
  const Field* field = record.kind != nullptr ? record.kind->field(key) : nullptr;
  if (field == nullptr && !is_free_key(record.kind, key))
    return fail("{} has no property {}.", in_quotes(record.title()), in_quotes(key));
  if (field != nullptr && (field->derived || key == props::prefab.key))
    return fail("{} cannot be changed while the game runs.", in_quotes(key));
  const Json stored = field != nullptr ? clamped(*field, value) : canonical(value);
  if (field != nullptr && !stored.is_null() && !field->accepts(stored))
    return fail("{} must be {}, not {}.", in_quotes(key), field->expectation(), printable(to_text(value), 60));
  if ((stored.is_string() && stored.get_string().size() > longest_text) ||
      (stored.is_structured() && field == nullptr && to_text(stored).size() > longest_text))
    return fail("{} would pass the limit of {} bytes.", in_quotes(key), longest_text);
  if (field == nullptr && record.values.size() >= most_keys && !record.values.contains(key))
    return fail("{} would pass the limit of {} properties.", in_quotes(record.title()), most_keys);

  Pose pose = object.pose;
  if (key == props::position.key) {
    pose.position = read(&stored, props::position);
  } else if (key == props::rotation.key) {
    pose.rotation = read(&stored, props::rotation);
  } else if (key == props::scale.key) {
    pose.scale = read(&stored, props::scale);
  }
  if (has_pose(object) && (key == props::position.key || key == props::rotation.key || key == props::scale.key)) {
    place(object, pose);
  } else {
    state_->population.write(object, key, stored);
  }
  return {};
}

void World::place(Object& object, const Pose& pose) {
  if (!finite(pose) || !has_pose(object)) return;
  settle(object, pose);
  state_->population.tell_moved(object);
}

void World::settle(Object& object, const Pose& pose) {
  if (!finite(pose)) return;
  object.pose = pose;
  if (!object.posed) state_->population.note_posed(object);
}

void World::show(const Object& object, std::string_view key, Json value) {
  Previews& shown = state_->population.shown;
  if (!value.is_null()) {
    shown[object.id()][key] = std::move(value);
  } else if (const auto found = shown.find(object.id()); found != shown.end()) {
    found->second.erase(key);
    if (found->second.empty()) shown.erase(found);
  }
}

void World::paint(Object& layer, const std::function<void(Grid&)>& change) {
  if (layer.record->grid == nullptr) return;
  static_cast<Member&>(layer).painted = true;
  state_->population.model.paint(layer.id(), change);
  for (System* system : state_->population.systems) system->changed(layer, cells_key);
}

Result<Object*> World::spawn(const RecordId& prefab, Object& parent, const Pose& pose) {
  const Record* original = model().find_live(prefab);
  if (original == nullptr || !original->is("prefab")) return fail("There is no prefab to spawn.");
  if (!finite(pose)) return fail("The place to spawn {} at is not a number.", in_quotes(original->title()));
  if (parent.dying)
    return fail("{} is destroyed, so nothing can be spawned under it.", in_quotes(parent.record->title()));
  if (static_cast<const Member&>(parent).depth + 1 >= limits::tree_depth)
    return fail("Spawning {} would make the tree deeper than the limit of {}.", in_quotes(original->title()),
                limits::tree_depth);
  if (state_->population.spawned >= options_.most_spawned)
    return fail("Spawning {} would pass the limit of {} spawned objects.", in_quotes(original->title()),
                options_.most_spawned);
  if (state_->population.full())
    return fail("Spawning {} would pass the limit on the memory of objects.", in_quotes(original->title()));
  return &state_->population.spawn(prefab, parent, pose);
}

void World::destroy(Object& object) {
  if (object.parent != nullptr) state_->population.mark_dying(object);
}

}  // namespace troupe::runtime
