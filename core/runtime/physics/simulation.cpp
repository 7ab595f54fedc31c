#include "core/runtime/physics/simulation.hpp"

#include "core/base/text.hpp"
#include "core/runtime/physics/colliders.hpp"
#include "core/runtime/physics/joints.hpp"
#include "core/schema/physics_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::physics {
namespace {

using Staleness = Collider::Staleness;

/// Whether `key` is one of those that the object's kind has for itself, rather than one that every object has.
bool is_own_key(const Object& object, std::string_view key) {
  const Field* field = object.record->kind->field(key);
  return field != nullptr && field->section == object.record->kind->label;
}

Object* sprite_for(Object& collider) {
  Object* parent = collider.parent;
  if (parent->is("sprite")) return parent;
  if (parent->parent == nullptr) return nullptr;
  const auto beside = std::ranges::find_if(parent->children, [](const Object* child) { return child->is("sprite"); });
  return beside != parent->children.end() ? *beside : nullptr;
}

Transform placement_of(const Collider& collider) {
  Transform placement;
  if (collider.sprite != nullptr && collider.sprite != collider.object->parent) {
    placement = Transform::of(collider.sprite->pose);
  }
  for (const Object* at = collider.object; at != collider.body->object; at = at->parent) {
    placement = Transform::of(at->pose) * placement;
  }
  return collider.body->form * placement;
}

}  // namespace

Space* Simulation::space(const runtime::RunningScene& scene) const {
  const auto found = spaces_.find(scene.root->serial);
  return found != spaces_.end() ? found->second.get() : nullptr;
}

Body* Simulation::body_above(const Object& object) const {
  const Object* above = object.parent != nullptr ? object.parent->nearest("body") : nullptr;
  return above != nullptr ? body(above->serial) : nullptr;
}

void Simulation::add(std::span<Object* const> objects) {
  for (Object* object : objects) {
    if (object->is("body")) {
      add_body(*object);
    } else if (object->is("collider") || object->is("tilelayer")) {
      add_collider(*object);
    } else if (object->is("joint")) {
      object->watched = true;
      Joint& joint = joints_[object->serial];
      joint.object = object;
      mark(joint);
    }
  }
  objects_came_ = true;
  flush();
  build_joints();
}

Body& Simulation::add_body(Object& object) {
  std::unique_ptr<Space>& space = spaces_[object.scene->root->serial];
  if (!space) {
    space = std::make_unique<Space>(*object.scene);
    space->solver.SetContactListener(&touches);
    space->solver.SetContactFilter(&touches);
  }
  Body& body = *(bodies_[object.serial] = std::make_unique<Body>());
  const b2BodyDef definition;
  object.watched = true;
  body.object = &object;
  body.space = space.get();
  body.solver = space->solver.CreateBody(&definition);
  body.stands_in = !object.is("body");
  body.carrier = body_above(object);
  if (body.carrier != nullptr) body.carrier->riders.push_back(&body);
  space->bodies.push_back(&body);
  read_pose(body, true);
  if (body.stands_in) return body;
  body.velocity = object.get(props::velocity);
  body.spin = object.get(props::spin);
  configure(body);
  return body;
}

void Simulation::add_collider(Object& object) {
  Body* above = object.is("collider") ? body_above(object) : nullptr;
  Body& body = above != nullptr ? *above : add_body(object);
  Collider& collider = *(colliders_[object.serial] = std::make_unique<Collider>());
  const bool alone = object.is("tilelayer") || object.parent->parent == nullptr;
  const Object& owner = above != nullptr ? *above->object : alone ? object : *object.parent;
  object.watched = true;
  collider.object = &object;
  collider.body = &body;
  collider.party = {owner.serial, object.serial};
  body.colliders.push_back(&collider);
  if (object.is("tilelayer")) {
    collider.tiles = std::make_unique<TileCells>();
    body.space->tile_layers.push_back(&collider);
  }
  mark(collider, Staleness::all);
}

void Simulation::remove(std::span<Object* const> objects) {
  for (const Object* object : objects) {
    const Serial serial = object->serial;
    if (const auto joint = joints_.find(serial); joint != joints_.end()) {
      detach(joint->second);
      joints_.erase(joint);
    }
    for (auto user = outlined_.lower_bound({serial, {}}); user != outlined_.end() && user->first == serial;) {
      Collider& orphan = *collider(user->second);
      user = outlined_.erase(user);
      orphan.sprite = nullptr;
      mark(orphan, Staleness::all);
    }
    remove_collider(serial);
    remove_body(serial);
    if (object->parent == nullptr) spaces_.erase(serial);
  }
}

void Simulation::remove_collider(Serial serial) {
  Collider* gone = collider(serial);
  if (gone == nullptr) return;
  Body& body = *gone->body;
  clear(*gone);
  touches.forget(*gone);
  outlined_.erase({gone->sprite != nullptr ? gone->sprite->serial : Serial::none, serial});
  std::erase(body.colliders, gone);
  if (gone->tiles) std::erase(body.space->tile_layers, gone);
  mark_mass(body);
  colliders_.erase(serial);
}

void Simulation::remove_body(Serial serial) {
  auto entry = bodies_.extract(serial);
  if (!entry) return;
  Body& body = *entry.mapped();
  while (!body.joints.empty()) detach(*body.joints.back());
  // What is kept for the next scene outlives the body that it was under.
  while (!body.colliders.empty()) remove_collider(body.colliders.back()->object->serial);
  for (Body* rider : body.riders) rider->carrier = nullptr;
  if (body.carrier != nullptr) std::erase(body.carrier->riders, &body);
  body.space->solver.DestroyBody(body.solver);
  body.object = nullptr;
  removed_.push_back(std::move(entry.mapped()));
}

void Simulation::rehome(std::span<Object* const> objects) {
  struct Kept {
    Serial serial;
    Vec2 velocity;
    double spin;
    bool character;
  };
  std::vector<Kept> kept;
  for (const Object* object : objects | std::views::reverse) {
    if (const Body* old = body(object->serial)) {
      kept.push_back({object->serial, velocity_of(*old), spin_of(*old), old->character != nullptr});
    }
    remove_collider(object->serial);
    remove_body(object->serial);
  }
  add(objects);
  for (const Kept& one : kept) {
    Body& fresh = *body(one.serial);
    set_velocity(fresh, one.velocity);
    set_spin(fresh, one.spin);
    if (one.character) fresh.character = std::make_unique<Character>();
  }
}

void Simulation::configure(Body& body) {
  const Object& object = *body.object;
  const auto type = static_cast<BodyType>(Values(*object.record, {}).choice(props::body_type));
  const bool disabled = object.get(props::physics_off);
  if (type != body.type || disabled != body.disabled) {
    const Vec2 velocity = velocity_of(body);
    const double spin = spin_of(body);
    body.type = type;
    body.disabled = disabled;
    body.frozen = false;
    if (type != BodyType::kinematic) body.character.reset();
    body.solver->SetType(std::array{b2_staticBody, b2_kinematicBody, b2_dynamicBody}[std::to_underlying(type)]);
    body.solver->SetEnabled(body.active());
    jump(body);
    set_velocity(body, velocity);
    set_spin(body, spin);
    mark_parts(body, Staleness::all);
  }
  body.solver->SetGravityScale(static_cast<float>(object.get(props::gravity_scale)));
  body.solver->SetLinearDamping(static_cast<float>(object.get(props::drag)));
  body.solver->SetAngularDamping(static_cast<float>(object.get(props::spin_drag)));
  body.solver->SetSleepingAllowed(object.get(props::sleeps));
  body.solver->SetFixedRotation(type == BodyType::dynamic && object.get(props::fixed_rotation));
  mark_mass(body);
}

void Simulation::changed(Object& object, std::string_view key) {
  if (object.is("sprite")) {
    auto user = outlined_.lower_bound({object.serial, {}});
    for (; user != outlined_.end() && user->first == object.serial && is_own_key(object, key); ++user) {
      mark(*collider(user->second), Staleness::all);
    }
  } else if (Body* own = object.is("body") ? body(object.serial) : nullptr) {
    if (key == props::velocity.key) return set_velocity(*own, object.get(props::velocity));
    if (key == props::spin.key) return set_spin(*own, object.get(props::spin));
    if (is_own_key(object, key)) configure(*own);
  } else if (object.is("collider") || object.is("tilelayer")) {
    Collider* shape = collider(object.serial);
    if (shape != nullptr && key == cells_key) mark(*shape, Staleness::cells);
    if (shape != nullptr && is_own_key(object, key)) mark(*shape, Staleness::all);
  } else if (object.is("tilemap") && is_own_key(object, key)) {
    runtime::for_each_under(object, [&](const Object& under) {
      if (Collider* layer = collider(under.serial); layer != nullptr && layer->tiles) mark(*layer, Staleness::all);
    });
  } else if (object.is("joint") && is_own_key(object, key) && joints_.contains(object.serial)) {
    Joint& joint = joints_[object.serial];
    if (key.starts_with(props::motor.key)) return tune_motor(joint);
    if (places_joint(key)) joint.rest.reset();
    mark(joint);
  }
}

void Simulation::moved(const Object& object) {
  if (Body* own = body(object.serial); own != nullptr && !std::exchange(own->pose_stale, true)) {
    stale_poses_.push_back(object.serial);
  }
  if (Collider* own = collider(object.serial)) mark(*own, Staleness::placement);
  for (auto user = outlined_.lower_bound({object.serial, {}}); user != outlined_.end() && user->first == object.serial;
       ++user) {
    mark(*collider(user->second), Staleness::placement);
  }
  if (const auto found = joints_.find(object.serial); found != joints_.end()) {
    Joint& joint = found->second;
    if (joint.rest && Transform::of(joint.rest->pose) == Transform::of(object.pose)) return;
    joint.rest.reset();
    mark(joint);
  }
}

void Simulation::assets_changed(std::span<const RecordId> assets) {
  const Model& model = world.model();
  const bool tiles = tilesets_.refresh(model);
  const auto any_is = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::any_of(assets, [&](const RecordId& id) {
      const Record* asset = model.find_live(id);
      return asset == nullptr || std::ranges::contains(kinds, asset->kind_name());
    });
  };
  const bool materials = any_is({"physicsmaterial"});
  const bool pictures = tiles || any_is({"texture", "pixelart", "vectorart", "frame", "animation", "tileset"});
  if (!materials && !pictures) return;
  for (const auto& space : spaces_ | std::views::values) {
    for (const Body* body : space->bodies) {
      for (Collider* one : body->colliders) {
        const bool has_material = one->tiles || one->object->get(props::material);
        if ((materials && has_material) || (tiles && one->tiles) || (pictures && one->sprite != nullptr)) {
          mark(*one, Staleness::all);
        }
      }
    }
  }
}

void Simulation::mark(Collider& collider, Staleness staleness) {
  if (collider.stale == Staleness::none) stale_colliders_.push_back(collider.party.collider);
  collider.stale = std::max(collider.stale, staleness);
}

void Simulation::mark(Joint& joint) {
  if (!std::exchange(joint.stale, true)) stale_joints_.push_back(joint.object->serial);
}

void Simulation::mark_mass(Body& body) {
  if (!std::exchange(body.mass_stale, true)) stale_masses_.push_back(body.object->serial);
}

void Simulation::mark_parts(Body& body, Staleness staleness) {
  for (Collider* one : body.colliders) mark(*one, staleness);
  for (Joint* joint : body.joints) mark(*joint);
}

void Simulation::flush() {
  if (stale_poses_.empty() && stale_colliders_.empty() && stale_masses_.empty()) return;
  for (const Serial serial : std::exchange(stale_poses_, {})) {
    if (Body* stale = body(serial)) read_pose(*stale);
  }
  for (const Serial serial : std::exchange(stale_colliders_, {})) {
    if (Collider* stale = collider(serial)) refresh(*stale);
  }
  for (const Serial serial : std::exchange(stale_masses_, {})) {
    Body* stale = body(serial);
    if (stale == nullptr) continue;
    weigh(*stale);
    // A spring's stiffness follows from the masses.
    for (Joint* joint : stale->joints) mark(*joint);
  }
}

void Simulation::take_sprite(Collider& collider, Object* sprite) {
  outlined_.erase({collider.sprite != nullptr ? collider.sprite->serial : Serial::none, collider.party.collider});
  collider.sprite = sprite;
  if (sprite != nullptr) sprite->watched = true;
}

void Simulation::refresh(Collider& collider) {
  Object& object = *collider.object;
  Staleness staleness = std::exchange(collider.stale, Staleness::none);
  const bool fresh = collider.materials.empty();
  const bool outlined = !collider.tiles && object.get(props::collider_shape) == "sprite";
  if (staleness == Staleness::all) {
    take_sprite(collider, outlined ? sprite_for(object) : nullptr);
    if (outlined) outlined_.emplace(collider.sprite != nullptr ? collider.sprite->serial : Serial::none, object.serial);
  }
  const Transform placement = placement_of(collider);
  if (!is_same(placement, collider.placement)) staleness = Staleness::all;
  if (staleness <= Staleness::placement) return;

  const Model& model = world.model();
  if (staleness == Staleness::all) {
    clear(collider);
    collider.placement = placement;
    read_keys(collider, model);
    mark_mass(*collider.body);
  }
  if (!collider.body->active()) return;
  if (collider.tiles) {
    if (object.get(props::collides)) build_tiles(collider, model, tilesets_);
    return;
  }
  if (object.get(props::physics_off)) return;
  const auto built =
      build_shape(collider, collider.sprite != nullptr ? sprite_figure(model, {*collider.sprite->record, {}})
                                                       : figure_of({*object.record, {}}));
  // Later it may well shrink to nothing on purpose.
  if (!built && fresh) {
    world.log(
        {.level = runtime::LogLine::Level::warning,
         .text = fmt::format("{} {}, so it touches nothing.", in_quotes(object.record->title()), built.error().message),
         .object = object.id()});
  }
}

void Simulation::build_joints() {
  for (const Serial serial : std::exchange(stale_joints_, {})) {
    const auto found = joints_.find(serial);
    if (found == joints_.end()) continue;
    Joint& joint = found->second;
    const Object& object = *joint.object;
    const auto named = [&](const RecordId& id) {
      const Object* target = world.resolve(object, id);
      return target != nullptr && target->is("body") && target->scene == object.scene ? body(target->serial) : nullptr;
    };
    const RecordId own = object.get(props::joint_body);
    const RecordId other = object.get(props::joint_to);
    Body* held = own ? named(own) : body_above(object);
    Body* to = other ? named(other) : nullptr;
    joint.stale = false;
    detach(joint);
    if (held != nullptr && held != to && (to != nullptr || !other)) attach(joint, *held, to);
  }
}

void Simulation::catch_up() {
  if (!removed_.empty()) {
    for (const auto& space : spaces_ | std::views::values) space->tidy();
    removed_.clear();
  }
  if (!std::exchange(objects_came_, false)) return;
  for (Joint& joint : joints_ | std::views::values) {
    if (joint.body == nullptr) mark(joint);
  }
  for (auto user = outlined_.begin(); user != outlined_.end() && user->first == Serial::none; ++user) {
    mark(*collider(user->second), Staleness::all);
  }
}

}  // namespace troupe::physics
