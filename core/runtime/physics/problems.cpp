#include "core/runtime/physics/problems.hpp"

#include "core/runtime/physics/figure.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe {
namespace {

using Problems = std::vector<std::string>;

const Record* body_above(const Record& record) {
  const Record* above = record.parent;
  while (above != nullptr && !above->is("body")) above = above->parent;
  return above;
}

/// The objects of a prefab may be shown under a body, which the prefab cannot know.
bool is_in_prefab(const Record& record) { return record.home() != nullptr && !record.home()->is("scene"); }

void check_place(const Record& record, Problems& problems) {
  const Transform world = record.world();
  if (!(std::abs(world.origin.x) <= physics::reach && std::abs(world.origin.y) <= physics::reach)) {
    problems.push_back(
        fmt::format("is further than {} pixels from the origin, so physics leaves it out", physics::reach));
  } else if (!world.inverse()) {
    problems.emplace_back("is scaled to nothing or past all measure, so physics leaves it out");
  }
}

void check_body(const Record& body, Problems& problems) {
  check_place(body, problems);
  bool shaped = false;
  walk(body, [&](const Record& record, std::size_t) {
    shaped = shaped || record.is("collider") || record.is("instance") || record.is("tilelayer");
    return !shaped && (&record == &body || !record.is("body"));
  });
  // A static one may be there only for a joint to hold on to.
  if (!shaped && body.get(props::body_type) != "static")
    problems.emplace_back("has no collider, so it touches nothing");
}

void check_collider(const Model& model, const Record& collider, Problems& problems) {
  const Record* body = body_above(collider);
  if (body == nullptr) check_place(collider, problems);
  if (!problems.empty()) return;
  Transform placement = collider.world();
  placement.origin = placement.origin - (body != nullptr ? body->world().origin : placement.origin);
  physics::Figure figure = physics::figure_of({collider, {}});
  if (collider.get(props::collider_shape) == "sprite") {
    const Record* sprite = physics::sprite_of(collider);
    if (sprite == nullptr) return problems.push_back("takes a sprite's outline, but no sprite is above or beside it");
    figure = physics::sprite_figure(model, {*sprite, {}});
    if (sprite != collider.parent) placement = placement * Transform::of(sprite->pose());
  }
  if (const auto parts = physics::parts_of(figure.transformed(placement)); !parts) {
    problems.push_back(parts.error().message + ", so it touches nothing");
  }
}

void check_joint(const Model& model, const Record& joint, Problems& problems) {
  check_place(joint, problems);
  const RecordId named = joint.get(props::joint_body);
  const Record* body = named ? model.find_live(named) : body_above(joint);
  const Record* other = model.find_live(joint.get(props::joint_to));
  const auto is_dynamic = [](const Record* one) { return one != nullptr && one->get(props::body_type) == "dynamic"; };
  if (body == nullptr) {
    if (!named && !is_in_prefab(joint)) problems.emplace_back("holds no body: put it under one, or set its \"body\"");
  } else if (body == other) {
    problems.emplace_back("joins a body to itself");
  } else if (body->home() != joint.home() || (other != nullptr && other->home() != joint.home())) {
    if (!is_in_prefab(joint)) problems.emplace_back("joins a body that is not in its scene");
  } else if (!is_dynamic(body) && !is_dynamic(other)) {
    problems.emplace_back("joins no dynamic body, so it does nothing");
  }

  const Text type = joint.get(props::joint_type);
  if ((type == "slider" || type == "wheel") && physics::unit(joint.get(props::joint_axis)) == Vec2{}) {
    problems.emplace_back("has an axis with no direction, so it holds nothing");
  }
  if (type == "distance" && !(length(joint.world().vector(joint.get(props::joint_end))) <= physics::reach)) {
    problems.push_back(fmt::format("is longer than {} pixels, so it holds nothing", physics::reach));
  }
  if (type != "weld" && joint.get(props::limited) && joint.get(props::lower_limit) > joint.get(props::upper_limit)) {
    problems.emplace_back("has a lower limit above its upper one, so they are swapped");
  }
}

}  // namespace

std::vector<std::string> physics_problems(const Model& model, const Record& record) {
  Problems problems;
  if (record.is("body")) check_body(record, problems);
  if (record.is("collider")) check_collider(model, record, problems);
  if (record.is("joint")) check_joint(model, record, problems);
  return problems;
}

}  // namespace troupe
