#include "core/runtime/behaviours/things.hpp"

#include "core/base/text.hpp"
#include "core/document/custom_property.hpp"
#include "core/runtime/world.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::runtime {
namespace {

using graphs::Sort;
using graphs::Value;

/// Shorter values are too small to be worth counting.
constexpr std::size_t heavy = 64;

bool is_bare(const Object& object) { return object.record->kind != nullptr && object.record->kind->bare; }

/// The type that writes a value as people would, where a property has none of its own.
graphs::Type plain_type(const Value& value) {
  return value.is(Sort::list) || value.is(Sort::structure) ? graphs::types::any : graphs::Type{value.sort()};
}

/// From the coordinates that `inner` stands in to those that `outer`, the instance around it, stands in.
Transform around(const Object& inner, const Object& outer) {
  Transform transform;
  for (const Object* one = &inner; one != &outer; one = one->parent)
    transform = Transform::of(one->parent->pose) * transform;
  return transform;
}

Pose pose_beside(const Object& inner, const Object& outer) {
  if (&inner == &outer) return inner.pose;
  const Pose like{.rotation = inner.pose.rotation + outer.pose.rotation, .scale = inner.pose.scale * outer.pose.scale};
  return (around(inner, outer) * Transform::of(inner.pose)).pose(like);
}

}  // namespace

Vec2 scene_position(const Object& object) {
  if (object.parent == nullptr || object.parent->parent == nullptr) return object.pose.position + object.anchor_offset;
  return object.world().origin;
}

double scene_rotation(const Object& object) {
  if (object.parent == nullptr || object.parent->parent == nullptr) return object.pose.rotation;
  return object.world().pose(object.pose).rotation;
}

Vec2 point_in(const Object& space, Vec2 point) {
  if (space.parent == nullptr) return point;
  return space.world().inverse().value_or(Transform{}).point(point);
}

Pose placed_at(const Object& object, Vec2 point) {
  Pose pose = object.pose;
  if (object.parent != nullptr)
    pose.position = point_in(*object.parent, point - object.anchor_offset + object.parent->anchor_offset);
  return pose;
}

Pose turned_to(const Object& object, double degrees) {
  Pose pose = object.pose;
  const Transform above =
      object.parent != nullptr && object.parent->parent != nullptr ? object.parent->world() : Transform{};
  const double turn = std::remainder(degrees - scene_rotation(object), 360);
  pose.rotation += cross(above.x, above.y) < 0 ? -turn : turn;
  return pose;
}

bool is_within(const Object* object, const Object& top) {
  while (object != nullptr && object != &top) object = object->parent;
  return object != nullptr;
}

Object& Things::subject(Object& object) const {
  Object* found = &object;
  while (found->prefab) {
    const auto inner = inner_.find(found->serial);
    if (inner == inner_.end()) break;
    found = inner->second;
  }
  return *found;
}

Object& Things::whole(Object& object) const {
  Object* found = &object;
  while (found->parent != nullptr && found->parent->prefab) {
    const auto inner = inner_.find(found->parent->serial);
    if (inner == inner_.end() || inner->second != found) break;
    found = found->parent;
  }
  return *found;
}

graphs::ObjectOf Things::object_of(const Object& from) const {
  return [this, &from](const RecordId& id) {
    Object* found = world_.resolve(from, id);
    return std::to_underlying(found != nullptr ? subject(*found).serial : Serial::none);
  };
}

graphs::IdOf Things::id_of() const {
  return [this](std::uint64_t serial) {
    Object* found = world_.find(Serial{serial});
    return found != nullptr ? whole(*found).id() : RecordId{};
  };
}

void Things::index(std::span<Object* const> objects) {
  const auto add = [&](std::string_view name, Object& object) {
    if (name.empty()) return;
    auto found = by_name_.find(name);
    if (found == by_name_.end()) found = by_name_.try_emplace(std::string(name)).first;
    std::vector<Object*>& bearers = found->second;
    const auto at = std::ranges::lower_bound(bearers, object.serial, {}, &Object::serial);
    if (at == bearers.end() || *at != &object) bearers.insert(at, &object);
  };
  const auto name_of = [&](const RecordId& id) {
    const Record* asset = id ? world_.model().find_live(id) : nullptr;
    return asset != nullptr ? asset->get(props::name) : Text{};
  };
  for (Object* object : objects) {
    if (object->parent == nullptr) continue;
    if (object->is("behaviour")) add(name_of(object->get(props::behaviour_graph)), subject(*object->parent));
    if (is_bare(*object)) continue;
    Object& bearer = subject(*object);
    add(object->get(props::name), bearer);
    add(object->get(props::class_name), bearer);
    add(name_of(object->prefab), bearer);
  }
}

std::span<Object* const> Things::called(std::string_view name) {
  if (!std::exchange(indexed_, true)) {
    by_name_.clear();
    index(world_.objects());
    work_ += world_.objects().size() * 4;
  }
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? std::span<Object* const>(found->second) : std::span<Object* const>{};
}

bool Things::is_called(Object& object, std::string_view name) {
  const auto bearers = called(name);
  const auto bears = [&](const Object& one) {
    return std::ranges::binary_search(bearers, one.serial, {}, &Object::serial);
  };
  Object* above = whole(object).parent;
  return bears(subject(object)) || (above != nullptr && above->prefab && bears(subject(*above)));
}

Things::Holder Things::holder(Object& object, std::string_view key) {
  Object& outer = whole(object);
  if (key == props::name.key && !outer.get(props::name).empty()) return {&outer, std::string(key)};
  const auto field_on = [&](const Object& one) {
    return one.record->kind != nullptr ? one.record->kind->field(key) : nullptr;
  };
  if (const Field* field = field_on(object)) return {&object, std::string(key), field};

  const bool custom = key.starts_with(custom_key_prefix);
  std::string own_key = custom ? std::string(key) : fmt::format("{}{}", custom_key_prefix, key);
  // An instance's own value comes before its prefab's.
  for (Object* one = &outer; one != &object; one = inner_.at(one->serial)) {
    if (!world_.get(*one, own_key).is_null()) return {one, std::move(own_key)};
  }
  if (custom || !world_.get(object, own_key).is_null()) return {&object, std::move(own_key)};

  std::vector<Object*> below = object.children;
  if (&outer != &object) below.insert(below.end(), outer.children.begin(), outer.children.end());
  for (std::size_t next = 0; next < below.size(); ++next, ++work_) {
    Object& one = *below[next];
    if (const Field* field = field_on(one)) return {&one, std::string(key), field};
    below.insert(below.end(), one.children.begin(), one.children.end());
  }
  return {};
}

graphs::Type Things::type_in(const Holder& holder) const {
  if (holder.field != nullptr) return graphs::type_of(*holder.field);
  const CustomType* declared = declared_type(world_.model(), *holder.object->record, holder.key);
  return declared != nullptr ? graphs::type_of(declared->field) : graphs::types::any;
}

Result<Value> Things::get(Object& object, std::string_view key) {
  if (key == props::position.key || key == props::rotation.key) {
    const Pose pose = pose_beside(object, whole(object));
    return key == props::position.key ? Value(pose.position) : Value(pose.rotation);
  }
  const Holder found = holder(object, key);
  if (found.object == nullptr)
    return fail("{} has no property {}.", in_quotes(whole(object).record->title()), in_quotes(key));
  return graphs::value_from(world_.model(), type_in(found), world_.get(*found.object, found.key),
                            object_of(*found.object));
}

Result<> Things::set(Object& object, std::string_view key, const Value& value) {
  if (key == props::position.key || key == props::rotation.key) {
    const Object& outer = whole(object);
    Pose pose = object.pose;
    if (key == props::position.key) {
      pose.position = around(object, outer).inverse().value_or(Transform{}).point(value.vector());
    } else {
      const Transform outside = around(object, outer);
      pose.rotation +=
          (value.number() - pose_beside(object, outer).rotation) * (cross(outside.x, outside.y) < 0 ? -1 : 1);
      if (&object == &outer) pose.rotation = value.number();
    }
    world_.place(object, pose);
    return {};
  }
  const Holder found = holder(object, key);
  if (found.object == nullptr)
    return fail("{} has no property {}.", in_quotes(whole(object).record->title()), in_quotes(key));
  const graphs::Type type = type_in(found);
  // Where a value cannot become the property's type, the World refuses it as it is and says why.
  const bool fitting = type.sort != Sort::any && (type.list || graphs::fits({value.sort()}, type));
  // A joint needs the body itself, not the instance around it.
  const graphs::IdOf own_id = [&](std::uint64_t serial) {
    const Object* named = world_.find(Serial{serial});
    return named != nullptr ? named->id() : RecordId{};
  };
  const Json stored = fitting
                          ? graphs::stored_json(graphs::converted(world_.model(), value, type, id_of()), type, own_id)
                          : graphs::stored_json(value, plain_type(value), own_id);
  TROUPE_TRY(world_.set(*found.object, found.key, stored));
  if (value.weight() > heavy) {
    std::size_t& weight = note(*found.object, found.key).weight;
    weight_ = weight_ - weight + value.weight();
    weight = value.weight();
    work_ += weight;
  }
  return {};
}

Things::Note& Things::note(const Object& object, std::string_view key) {
  auto& notes = notes_[object.serial];
  const auto found = notes.find(key);
  return found != notes.end() ? found->second : notes[std::string(key)];
}

void Things::add_weight(const Object& object, std::size_t weight) {
  note(object, {}).weight += weight;
  weight_ += weight;
}

void Things::added(std::span<Object* const> objects) {
  const auto shown = [](const Object* child) { return !is_bare(*child); };
  const auto body = [](const Object* child) { return child->is("body"); };
  const auto look_inside = [&](Object& instance) {
    if (std::ranges::count_if(instance.children, shown) == 1) {
      inner_[instance.serial] = *std::ranges::find_if(instance.children, shown);
    } else if (std::ranges::count_if(instance.children, body) == 1) {
      inner_[instance.serial] = &mover_of(instance);
    }
  };
  for (Object* object : objects) {
    if (object->prefab) look_inside(*object);
  }
  // Only an edit to a prefab adds to an instance that is already there.
  Object* above = objects.front()->parent;
  if (above != nullptr && above->prefab && objects.front()->id().text().starts_with(above->id().text() + '.') &&
      !inner_.contains(above->serial)) {
    look_inside(*above);
    indexed_ = false;
  }
  if (indexed_) index(objects);
}

void Things::removed(std::span<Object* const> objects) {
  std::unordered_set<const Object*> gone(objects.begin(), objects.end());
  for (const Object* object : objects) {
    inner_.erase(object->serial);
    if (object->parent != nullptr && !gone.contains(object->parent)) {
      const auto instance = inner_.find(object->parent->serial);
      const bool emptied = instance != inner_.end() && instance->second == object;
      if (emptied) inner_.erase(instance);
      if (emptied || object->is("behaviour")) indexed_ = false;
    }
    if (const auto notes = notes_.extract(object->serial)) {
      for (const auto& [key, one] : notes.mapped()) weight_ -= one.weight;
    }
  }
  if (!indexed_) return;
  for (auto name = by_name_.begin(); name != by_name_.end();) {
    std::erase_if(name->second, [&](const Object* object) { return gone.contains(object); });
    name = name->second.empty() ? by_name_.erase(name) : std::next(name);
  }
}

}  // namespace troupe::runtime
