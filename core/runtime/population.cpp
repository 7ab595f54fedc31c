#include "core/runtime/population.hpp"

#include "core/base/limits.hpp"
#include "core/document/order.hpp"
#include "core/document/prefab.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::runtime {
namespace {

std::string order_after_children(const Record& parent) {
  return order_between(parent.children.empty() ? "" : (*parent.children.rbegin())->place.order, "");
}

Member& member_of(Object& object) { return static_cast<Member&>(object); }

}  // namespace

bool is_shared(const Record& record) {
  const Record* top = &record;
  for (; top->parent != nullptr && !top->is(Family::scene); top = top->parent) {
  }
  return !top->is(Family::scene) && !top->is(Family::comment) && !top->lost();
}

Record loose_instance(const RecordId& id, const RecordId& prefab) {
  return {
      .id = id, .values = {{"kind", "instance"}, {props::prefab.key, prefab.text()}}, .kind = find_kind("instance")};
}

Population::Population(const Model& given, std::size_t most_weight)
    : project(&given), followed_revision_(given.revision()), most_weight_(most_weight) {
  std::vector<Model::Write> writes;
  for (const Record* top : given.top_level()) {
    walk(*top, [&](const Record& record, std::size_t) {
      if (!is_shared(record)) return false;
      writes.push_back({record.id, record.shown()});
      return true;
    });
  }
  model.write(std::move(writes));
}

Member* Population::find(const RecordId& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second : nullptr;
}

Object& Population::add_root(const Record& scene, RunningScene& running) {
  Member& root = members[static_cast<Serial>(++serials_)];
  root.serial = static_cast<Serial>(serials_);
  root.scene = &running;
  root.source = scene.values;
  running.root = &root;
  by_id_[scene.id] = &root;
  // An earlier run of this scene may have destroyed objects that this one is to have.
  std::erase_if(departed_, [&](const RecordId& id) {
    const Record* stored = project->find(RecordId(id.text().substr(0, id.text().find('.'))));
    return stored == nullptr || stored->home() == &scene;
  });
  JsonObject values = scene.values;
  values["place"] = Place{}.json();
  Batch batch{{{scene.id, std::move(values)}}, {&root}, {scene.id}};
  finish(batch);
  return root;
}

Member* Population::make(Batch& batch, const Record& source, const RecordId& parent_id, bool inner) {
  Member* parent = find(parent_id);
  if (full() || parent == nullptr || parent->dying || parent->depth >= limits::tree_depth) return nullptr;
  if (by_id_.contains(source.id) || departed_.contains(source.id) || model.find(source.id) != nullptr) return nullptr;
  Member& member = members[static_cast<Serial>(++serials_)];
  member.serial = static_cast<Serial>(serials_);
  member.pose = source.kind != nullptr && source.kind->bare ? Pose{} : source.pose();
  member.parent = parent;
  member.scene = parent->scene;
  member.source = source.values;
  member.source_revision = source.revision;
  member.depth = parent->depth + 1;
  member.spawned = inner && parent->spawned;
  parent->children.push_back(&member);
  by_id_[source.id] = &member;

  JsonObject values = source.stored();
  weight_ += member.weight = weight_of(values);
  if (source.is("instance")) {
    member.prefab = source.get(props::prefab);
    values.erase(props::prefab.key);
  }
  // What an instance shows is drawn before any children of its own.
  const bool own_child = parent->prefab && (!inner || !source.id.text().starts_with(parent_id.text() + '.'));
  values["place"] = Place{parent_id, own_child ? "z" + source.place.order : source.place.order}.json();
  batch.writes.push_back({source.id, std::move(values)});
  batch.objects.push_back(&member);
  batch.ids.push_back(source.id);
  return &member;
}

void Population::make_inner(Batch& batch, const Record& instance) {
  if (full()) return;
  for (const InnerObject& inner : expand(*project, instance).objects) {
    make(batch, inner.record, inner.record.parent->id, true);
  }
}

void Population::finish(Batch& batch) {
  if (batch.objects.empty()) return;
  model.write(std::move(batch.writes));
  for (std::size_t i = 0; i < batch.objects.size(); ++i) batch.objects[i]->record = model.find(batch.ids[i]);
  const Serial first = batch.objects.front()->serial;
  for (Object* object : batch.objects) {
    if (object->parent == nullptr || object->parent->serial < first) inherit(*object);
    spawned += member_of(*object).spawned ? 1 : 0;
  }
  order.append_range(batch.objects);
  for (System* system : systems) system->added(batch.objects);
}

void Population::add(std::span<const Record* const> tops, Object& parent) {
  Batch batch;
  for (const Record* top : tops) {
    walk(*top, [&](const Record& record, std::size_t depth) {
      if (make(batch, record, depth == 0 ? parent.id() : record.parent->id, false) == nullptr) return false;
      make_inner(batch, record);
      return true;
    });
  }
  finish(batch);
}

Object& Population::spawn(const RecordId& prefab, Object& parent, const Pose& pose) {
  RecordId id;
  while (!id || model.find(id) != nullptr || departed_.contains(id)) id = RecordId(fmt::format("spawn-{}", ++spawns_));
  Record instance = loose_instance(id, prefab);
  instance.values[props::name.key] = model.find(prefab)->title();
  instance.values[props::position.key] = to_json(pose.position);
  instance.values[props::rotation.key] = pose.rotation;
  instance.values[props::scale.key] = to_json(pose.scale);
  Batch batch;
  Member& made = *make(batch, instance, parent.id(), false);
  made.spawned = true;
  (*batch.writes.front().values)["place"] = Place{parent.id(), order_after_children(*parent.record)}.json();
  make_inner(batch, instance);
  finish(batch);
  return made;
}

void Population::inherit(Object& top) {
  const Vec2 screen = screen_of(model);
  for_each_under(top, [&](Object& object) {
    if (object.parent == nullptr) return;
    const Object& above = *object.parent;
    const auto anchor =
        static_cast<std::size_t>(std::ranges::find(props::anchors, object.get(props::anchor)) - props::anchors.begin());
    object.scene = above.scene;
    object.ignores_pause = above.ignores_pause || object.get(props::ignores_pause);
    object.anchored = above.anchored || anchor != 0;
    object.anchor_offset = anchor != 0 ? props::anchor_point(anchor, screen) : above.anchor_offset;
    member_of(object).depth = member_of(*object.parent).depth + 1;
  });
}

void Population::mark_dying(Object& top) {
  if (top.dying) return;
  for_each_under(top, [&](Object& object) {
    if (std::exchange(object.dying, true)) return;
    dying.push_back(&object);
    if (!member_of(object).spawned && object.parent != nullptr) departed_.insert(object.id());
  });
}

void Population::reap() {
  if (dying.empty()) return;
  std::vector<Object*> gone = std::exchange(dying, {});
  std::ranges::stable_sort(gone, std::greater{}, [](Object* object) { return member_of(*object).depth; });
  for (System* system : systems) system->removed(gone);

  std::unordered_set<Object*> bereaved;
  std::vector<Model::Write> writes;
  for (Object* object : gone) {
    if (object->parent != nullptr && !object->parent->dying) bereaved.insert(object->parent);
    // The root of a restarted scene has handed its id on.
    if (find(object->id()) != object) continue;
    by_id_.erase(object->id());
    shown.erase(object->id());
    writes.push_back({object->id(), std::nullopt});
  }
  const auto is_dying = [](const Object* object) { return object->dying; };
  for (Object* parent : bereaved) std::erase_if(parent->children, is_dying);
  std::erase_if(order, is_dying);
  std::erase_if(posed, is_dying);
  for (Object* object : gone) {
    spawned -= member_of(*object).spawned ? 1 : 0;
    weight_ -= member_of(*object).weight;
    members.erase(Serial{object->serial});
  }
  model.write(std::move(writes));
}

void Population::rehome(Object& top, Object& root) {
  top.parent = &root;
  root.children.push_back(&top);
  JsonObject values = top.record->values;
  // In front of the scene's own objects, as a player or a score should be.
  values["place"] = Place{root.id(), fmt::format("~{:020}", std::to_underlying(top.serial))}.json();
  model.write({{top.id(), std::move(values)}});
  inherit(top);
  note_posed(top);
  std::vector<Object*> moved;
  for_each_under(top, [&](Object& object) { moved.push_back(&object); });
  for (System* system : systems) system->rehomed(moved);
}

void Population::write(Object& object, std::string_view key, const Json& value) {
  const Json* old = object.record->values.if_contains(key);
  if (old != nullptr ? *old != value : !value.is_null()) {
    std::vector<Model::Write> writes{{object.id(), object.record->values}};
    JsonObject& values = *writes.front().values;
    if (value.is_null()) {
      values.erase(key);
    } else {
      values[key] = value;
    }
    model.write(std::move(writes));
  } else if (std::ranges::none_of(systems, [&](System* system) { return system->value_of(object, key).has_value(); })) {
    return;
  }
  if (key == props::anchor.key || key == props::ignores_pause.key) inherit(object);
  for (System* system : systems) system->changed(object, key);
}

void Population::note_posed(Object& object) {
  if (!std::exchange(object.posed, true)) posed.push_back(&object);
}

void Population::tell_moved(Object& object) {
  if (object.watched) {
    for (System* system : systems) system->moved(object);
  }
  for (Object* child : object.children) tell_moved(*child);
}

}  // namespace troupe::runtime
