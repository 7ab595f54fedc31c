// The commands that give objects bodies, colliders that fit their pictures, and joints.
#include "core/base/text.hpp"
#include "core/commands/arranging/commands.hpp"
#include "core/commands/placement.hpp"
#include "core/runtime/physics/figure.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe {
namespace {

using physics::Figure;

/// What a sprite or a shape covers, and the way from there to the collider's parent.
struct Cover {
  Figure figure;
  Transform placement;
  bool boxed = false;
};

std::optional<Cover> own_cover(const Model& model, const Record& record, const Transform& placement) {
  if (record.is("sprite")) {
    const Figure figure = physics::sprite_figure(model, {record, {}});
    Box box;
    for (const Vec2 point : figure.points) box.add(point);
    return Cover{figure, placement, figure.points == Figure::box(box).points};
  }
  if (!record.is("shape")) return std::nullopt;
  const Text form = record.get(props::shape);
  if (form == "polygon" || form == "line") return Cover{{record.get(props::points)}, placement, form == "line"};
  const Vec2 size = record.get(props::shape_size);
  const Vec2 corner = -size * record.get(props::shape_pivot);
  if (form == "rectangle") return Cover{Figure::box({corner, corner + size}), placement, true};
  return Cover{Figure{{Vec2{}}, 0.5}.transformed({{size.x, 0}, {0, size.y}, corner + size / 2}), placement};
}

/// That of `holder` if it is a picture, else those under it that belong to no other body. `nesting` counts prefabs.
void gather_covers(Step& step, const Record& holder, const Transform& placement, std::vector<Cover>& covers,
                   int nesting = 0) {
  constexpr std::size_t most_covers = 1000;
  if (auto cover = own_cover(step.model(), holder, placement)) return covers.push_back(std::move(*cover));
  const Record* prefab = holder.is("instance") ? step.model().find_live(holder.get(props::prefab)) : nullptr;
  if (prefab != nullptr && nesting == 0) gather_covers(step, *prefab, placement, covers, nesting + 1);
  step.draft().count_reads(holder.children.size());
  for (const Record* child : holder.children) {
    if (covers.size() >= most_covers) return;
    if (child->is("body") || !child->get(props::visible)) continue;
    gather_covers(step, *child, placement * Transform::of(child->pose()), covers, nesting);
  }
}

/// Several pictures count as the box around them.
std::optional<Cover> cover_of(Step& step, const Record& holder) {
  std::vector<Cover> covers;
  gather_covers(step, holder, {}, covers);
  std::erase_if(covers, [](const Cover& cover) { return cover.figure.points.empty(); });
  if (covers.size() <= 1) return covers.empty() ? std::nullopt : std::optional(covers.front());
  Box box;
  for (const Cover& cover : covers) {
    for (const Vec2 point : cover.figure.outline()) box.add(cover.placement.point(point));
  }
  return Cover{Figure::box(box), {}, true};
}

/// The keys of a collider that fits `cover`. With no `shape`, the one that fits best.
JsonObject fitted_values(const Cover& cover, Text shape) {
  const Pose pose = cover.placement.pose({.scale = {cover.placement.x.x < 0 ? -1.0 : 1.0, 1}});
  const Figure figure = cover.figure.transformed(Transform::of({.scale = pose.scale}));
  if (shape.empty()) shape = cover.boxed ? "box" : figure.radius > 0 ? "circle" : "polygon";
  Box box;
  for (const Vec2 point : figure.points) box.add(Box{point, point}.grown(figure.radius));
  const Vec2 center = Transform::of({pose.position, pose.rotation}).point(box.center());
  const Vec2 size{std::max(box.size().x, 1.0), std::max(box.size().y, 1.0)};
  JsonObject values{{props::collider_shape.key, shape},
                    {props::position.key, to_json(tidy(center))},
                    {props::rotation.key, tidy(pose.rotation)},
                    {props::scale.key, nullptr}};
  if (shape == "circle") {
    values[props::collider_radius.key] = tidy(std::max(size.x, size.y) / 2);
  } else if (shape == "polygon") {
    JsonArray points;
    for (const Vec2 point : figure.outline(16)) points.push_back(to_json(tidy(point - box.center())));
    values[props::collider_points.key] = std::move(points);
  } else {
    values[props::collider_size.key] = to_json(tidy(size));
  }
  return values;
}

Result<const Record*> make(Step& step, std::string_view kind, const Record& parent, const JsonObject& values,
                           const Record* before = nullptr) {
  TROUPE_TRY(check_parent(find_kind(kind), &parent));
  const Place place = place_before(step.draft(), &parent, before);
  const Record& made = step.draft().create(step.new_id(), {{"kind", kind}, {"place", place.json()}});
  TROUPE_TRY(step.assign(made, values));
  return &made;
}

/// With no picture to fit, it is a box of the default size.
Result<const Record*> make_collider(Step& step, const Record& holder) {
  const auto cover = cover_of(step, holder);
  JsonObject values = cover ? fitted_values(*cover, {}) : JsonObject();
  values[props::name.key] = FreeNames(holder.children).take("Collider");
  return make(step, "collider", holder, values);
}

bool holds(const Record& holder, std::string_view kind) {
  bool found = false;
  walk(holder, [&](const Record& record, std::size_t) { return !(found = found || record.is(kind)); });
  return found;
}

/// It is the body that collides and moves, so it takes over the class and the behaviours.
Result<> hand_over(Step& step, const Record& object, const Record& body) {
  if (const Text name = object.get(props::class_name); !name.empty()) {
    TROUPE_TRY(step.assign(body, JsonObject{{props::class_name.key, name}}));
    TROUPE_TRY(step.assign(object, JsonObject{{props::class_name.key, nullptr}}));
  }
  step.draft().count_reads(object.children.size());
  for (const Record* child : std::vector(object.children.begin(), object.children.end())) {
    if (child->is("behaviour")) step.draft().set(*child, "place", place_before(step.draft(), &body, nullptr).json());
  }
  return {};
}

Result<std::string> add_body(Step& step) {
  const auto objects = objects_together(step, 1);
  TROUPE_TRY(objects);
  for (const Record* object : *objects) {
    if (object->kind->bare || object->is("body") || object->is("joint") || object->is("tilelayer"))
      return fail("{} is a {}, which cannot be given a body.", in_quotes(object->title()), object->kind->name);
    JsonObject values{{props::name.key, object->title()},
                      {props::position.key, to_json(object->get(props::position))},
                      {props::rotation.key, object->get(props::rotation)}};
    if (const Json* type = step.argument("type")) values[props::body_type.key] = *type;
    const auto body = make(step, "body", *object->parent, values, object);
    TROUPE_TRY(body);
    TROUPE_TRY(check_move(*object, *body));
    step.draft().set(*object, "place", place_before(step.draft(), *body, nullptr).json());
    TROUPE_TRY(step.assign(*object, JsonObject{{props::position.key, nullptr}, {props::rotation.key, nullptr}}));
    if (!holds(*object, "collider") && !holds(*object, "tilelayer")) TROUPE_TRY(make_collider(step, **body));
    TROUPE_TRY(hand_over(step, *object, **body));
    TROUPE_TRY(step.made(**body));
  }
  return fmt::format("Give {} a body", subject(*objects));
}

Result<> refit(Step& step, const Record& collider) {
  const auto cover = collider.parent->is("scene") ? std::nullopt : cover_of(step, *collider.parent);
  if (!cover) return fail("{} has no sprite or shape above or beside it to fit.", in_quotes(collider.title()));
  const Text shape = collider.get(props::collider_shape);
  return step.assign(collider, fitted_values(*cover, shape == "sprite" ? Text() : shape));
}

Result<std::string> fit_collider(Step& step) {
  const auto objects = objects_together(step, 1);
  TROUPE_TRY(objects);
  for (const Record* object : *objects) {
    if (object->is("collider")) {
      TROUPE_TRY(refit(step, *object));
      continue;
    }
    if (object->kind->bare || object->is("joint") || object->is("tilelayer"))
      return fail("{} is a {}, which cannot be given a collider.", in_quotes(object->title()), object->kind->name);
    const auto collider = make_collider(step, *object);
    TROUPE_TRY(collider);
    TROUPE_TRY(step.made(**collider));
  }
  const bool refitted = std::ranges::all_of(*objects, [](const Record* object) { return object->is("collider"); });
  return refitted ? "Fit " + subject(*objects) : fmt::format("Give {} a collider", subject(*objects));
}

Result<const Record*> body_in(const Step& step, std::string_view name) {
  const auto body = step.record(name);
  if (!body || *body == nullptr || (*body)->is("body")) return body;
  return fail("\"{}\" must be a body, but {} is a {}. \"add_body\" gives it one.", name, in_quotes((*body)->title()),
              printable((*body)->kind_name(), 40));
}

Result<std::string> join(Step& step) {
  const auto body = body_in(step, "id");
  TROUPE_TRY(body);
  const auto other = body_in(step, "to");
  TROUPE_TRY(other);
  if (*body == *other) return fail("{} cannot be joined to itself.", in_quotes((*body)->title()));
  if (*other != nullptr && (*other)->home() != (*body)->home())
    return fail("{} and {} are not in the same scene.", in_quotes((*body)->title()), in_quotes((*other)->title()));
  const auto inward = (*body)->world().inverse();
  if (!inward) return fail("{} is scaled to nothing, so it cannot be joined.", in_quotes((*body)->title()));

  const Json* given = step.argument("type");
  const Text type = given != nullptr ? Text(given->get_string()) : props::joint_type.initial;
  if (!std::ranges::contains(props::joint_types, type))
    return unknown_word(type, "a type of joint", props::joint_types);
  const auto at = as_vec2(step.argument("at"));
  const Vec2 position = at ? inward->point(*at) : Vec2{};
  JsonObject values{{props::name.key, FreeNames((*body)->children).take("Joint")},
                    {props::joint_type.key, type},
                    {props::position.key, to_json(tidy(position))}};
  if (*other != nullptr) values[props::joint_to.key] = (*other)->id.text();
  if (*other != nullptr && type == "distance")
    values[props::joint_end.key] = to_json(tidy(inward->point((*other)->world().origin) - position));
  const auto joint = make(step, "joint", **body, values);
  TROUPE_TRY(joint);
  if (const Json* more = step.argument("values")) TROUPE_TRY(step.assign(**joint, *more));
  TROUPE_TRY(step.made(**joint));
  return fmt::format("Join {} to {}", in_quotes((*body)->title()),
                     *other != nullptr ? in_quotes((*other)->title()) : "the scene");
}

}  // namespace

std::vector<Command> physics_commands() {
  return {{"add_body",
           "Puts each object into a new body, which takes over its class and behaviours, with a collider that fits.",
           {{"ids", Takes::ids, true, "The objects, such as sprites and shapes."},
            {"type", Takes::text, false, "`static`, `kinematic` or `dynamic`, which is the default."},
            {"as", Takes::alias, false, "An alias for the first body."}},
           R"([{"command": "create", "as": "$plank", "kind": "shape", "parent": "$level", "values": {"size": [96, 8]}},
               {"command": "add_body", "ids": ["$plank"], "as": "$seesaw"}])",
           add_body},
          {"fit_collider",
           "Fits each collider to the picture above or beside it. Any other object gets a new collider that fits it.",
           {{"ids", Takes::ids, true, "The colliders or objects."},
            {"as", Takes::alias, false, "An alias for the first new collider."}},
           R"([{"command": "fit_collider", "ids": ["$seesaw"]}])",
           fit_collider},
          {"join",
           "Makes a joint under a body, which holds it to another body or to the scene.",
           {{"id", Takes::id, true, "The body."},
            {"to", Takes::id, false, "The other body; left out, the scene."},
            {"type", Takes::text, false, "`hinge`, which is the default, `slider`, `wheel`, `distance` or `weld`."},
            {"at", Takes::vector, false, "Where, in the scene; left out, at the body's position."},
            {"values", Takes::object, false, "The joint's other properties."},
            {"as", Takes::alias, false, "An alias for the joint."}},
           R"([{"command": "join", "id": "$seesaw", "values": {"limited": true, "lower": -20, "upper": 20}},
               {"command": "delete", "ids": ["$seesaw"]}])",
           join}};
}

}  // namespace troupe
