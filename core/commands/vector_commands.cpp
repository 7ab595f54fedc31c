// The commands for the shapes of vector art.
#include "core/art/vectors/drawing.hpp"
#include "core/base/text.hpp"
#include "core/commands/cells.hpp"
#include "core/commands/command.hpp"
#include "core/commands/placement.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe {
namespace {

Result<> add_points(Step& step, const Record& path, const art::Outline& outline) {
  const std::size_t count = art::point_count(outline);
  if (count > art::most_points) return fail("The path has {} points, over the limit of {}.", count, art::most_points);
  TROUPE_TRY(step.make_room_for_copies(count, count * 120));
  for (const JsonObject& values : art::point_values(outline))
    TROUPE_TRY(step.assign(*add_part(step, path, "pathpoint"), values));
  return {};
}

Result<> check_holder(const Record& holder) {
  if (holder.home() != nullptr && (holder.is("vectorart") || (holder.is("vectorshape") && art::holds_shapes(holder))))
    return {};
  return fail(R"("parent" must be vector art, a group or a combination, but {} is none.)", in_quotes(holder.title()));
}

Result<std::string> add_path(Step& step) {
  const auto parent = step.record("parent");
  TROUPE_TRY(parent);
  TROUPE_TRY(check_holder(**parent));
  TROUPE_TRY(check_parent(find_kind("vectorshape"), *parent));
  const auto outline = art::read_outline(step.argument("d")->get_string());
  if (!outline) return fail("In \"d\": {}", outline.error().message);
  if (art::point_count(*outline) < 2) return fail(R"("d" needs two points or more, as in "M0 0 L10 10".)");
  const Vec2 middle = art::rounded(art::bounds_of(*outline).center());
  const Json* name = step.argument("name");
  const Record& path = *add_part(step, **parent, "vectorshape");
  TROUPE_TRY(step.assign(path, JsonObject{{props::name.key, name != nullptr ? *name : "Path"},
                                          {props::form_position.key, to_json(middle)}}));
  if (const Json* values = step.argument("values")) TROUPE_TRY(step.assign(path, *values));
  TROUPE_TRY(add_points(step, path, art::transformed(*outline, Transform::of({Vec2{} - middle}))));
  TROUPE_TRY(step.made(path));
  return "Add " + in_quotes(path.title());
}

/// The keys that paint an outline in the coordinates of the shape's parent as the shape is painted.
JsonObject paint_of(const Record& shape) {
  JsonObject values;
  for (const Field& field : shape.kind->fields) {
    if (const Json* value = shape.values.if_contains(field.key); value != nullptr && !field.section.empty())
      values[field.key] = *value;
  }
  for (const auto& handles : {props::fill_coat.handles, props::stroke_coat.handles}) {
    JsonArray moved;
    for (const Vec2 handle : shape.get(handles))
      moved.push_back(to_json(art::rounded(Transform::of(shape.pose()).point(handle))));
    if (!moved.empty()) values[handles.key] = std::move(moved);
  }
  return values;
}

Result<std::string> combine_shapes(Step& step) {
  auto shapes = step.top_records("ids");
  TROUPE_TRY(shapes);
  const auto stray = [&](const Record* shape) {
    return !shape->is("vectorshape") || shape->parent != shapes->front()->parent;
  };
  if (shapes->empty() || std::ranges::any_of(*shapes, stray) || shapes->front()->parent == nullptr)
    return fail(R"("ids" must be vector shapes that have one parent.)");
  std::ranges::sort(*shapes, SiblingOrder{});
  const Text form = step.argument("form")->get_string();
  std::string name(form);
  name.front() = static_cast<char>(std::toupper(name.front()));
  JsonObject values = form == "group" ? JsonObject() : paint_of(*shapes->front());
  values[props::form.key] = form;
  values[props::name.key] = name;
  const Record& holder = *add_part(step, *shapes->front()->parent, "vectorshape", std::move(values), shapes->back());
  for (const Record* shape : *shapes) {
    TROUPE_TRY(check_move(*shape, &holder));
    step.draft().set(*shape, "place", place_before(step.draft(), &holder, nullptr).json());
  }
  step.draft().count_reads(20'000);
  if (form != "group") TROUPE_TRY(art::outline_of(holder));
  TROUPE_TRY(step.made(holder));
  return fmt::format("{} of {}", name, counted(shapes->size(), "shape"));
}

Result<std::string> separate_shapes(Step& step) {
  const auto found = record_of_kind(step, "id", "vectorshape");
  TROUPE_TRY(found);
  const Record& holder = **found;
  if (!art::holds_shapes(holder)) return fail("{} is neither a group nor a combination.", in_quotes(holder.title()));
  for (const Record* shape : Records(holder.children.begin(), holder.children.end())) {
    if (!shape->is("vectorshape")) continue;
    const Pose pose = (Transform::of(holder.pose()) * Transform::of(shape->pose())).pose(shape->pose());
    if (!holder.get(props::art_visible)) step.draft().set(*shape, props::art_visible.key, Json(false));
    if (holder.get(props::art_locked)) step.draft().set(*shape, props::art_locked.key, Json(true));
    step.draft().set(*shape, "place", place_before(step.draft(), holder.parent, &holder).json());
    TROUPE_TRY(step.assign(*shape, JsonObject{{props::form_position.key, to_json(art::rounded(pose.position))},
                                              {props::rotation.key, art::rounded(pose.rotation)},
                                              {props::scale.key, to_json(tidy(pose.scale))},
                                              {props::art_opacity.key, tidy(shape->get(props::art_opacity) *
                                                                            holder.get(props::art_opacity))}}));
  }
  step.draft().set(holder, "deleted", Json(true));
  return "Separate " + in_quotes(holder.title());
}

Result<std::string> make_path(Step& step) {
  const auto found = record_of_kind(step, "id", "vectorshape");
  TROUPE_TRY(found);
  const Record& shape = **found;
  const Text form = shape.get(props::form);
  if (form == "path" || form == "group" || shape.home() == nullptr)
    return fail("{} is a {}, which cannot be made a path.", in_quotes(shape.title()), form);
  step.draft().count_reads(20'000);
  const auto outline = art::outline_of(shape);
  TROUPE_TRY(outline);
  for (const Record* inner : Records(shape.children.begin(), shape.children.end()))
    step.draft().set(*inner, "deleted", Json(true));
  for (const Text key : {props::form.key, props::even_odd.key, props::form_size.key, props::form_radius.key,
                         props::polygon_sides.key, props::star.key})
    step.draft().set(shape, key, std::nullopt);
  TROUPE_TRY(add_points(step, shape, *outline));
  return fmt::format("Make {} a path", in_quotes(shape.title()));
}

}  // namespace

std::vector<Command> vector_commands() {
  return {
      {"add_path",
       "Adds a path to vector art. Rectangles, ellipses and polygons are a `vectorshape` that `create` makes.",
       {{"parent", Takes::id, true, "The vector art, or a group in it."},
        {"d", Takes::text, true, "Its outline, as SVG writes one."},
        {"name", Takes::text, false, "Its name."},
        {"values", Takes::object, false, "Its other properties, such as `fill`."},
        {"as", Takes::alias, false, "An alias for it."}},
       R"([{"command": "create", "as": "$badge", "kind": "vectorart", "name": "Badge"},
           {"command": "add_path", "as": "$shield", "parent": "$badge", "d": "M24 16H104V72Q104 104 64 120Q24 104 24 72Z",
            "values": {"fill": "#4f8fe0"}}])",
       add_path},
      {"combine_shapes",
       "Puts shapes in a group, or makes one outline of them that is painted as the hindmost is. They stay editable.",
       {{"ids", Takes::ids, true, "Shapes that have one parent."},
        {"form", Takes::choice, true, "`subtract` takes the others from the hindmost.",
         std::span(props::forms).first(5)},
        {"as", Takes::alias, false, "An alias for what holds them."}},
       R"([{"command": "create", "as": "$hole", "kind": "vectorshape", "parent": "$badge",
            "values": {"form": "polygon", "sides": 5, "star": 0.5, "position": [64, 60]}},
           {"command": "combine_shapes", "as": "$pierced", "ids": ["$shield", "$hole"], "form": "subtract"}])",
       combine_shapes},
      {"make_path",
       "Turns a rectangle, an ellipse, a polygon or a combination into a path with points.",
       {{"id", Takes::id, true, "The shape."}},
       R"([{"command": "make_path", "id": "$hole"}])",
       make_path},
      {"separate_shapes",
       "Takes the shapes out of a group or a combination, and deletes that.",
       {{"id", Takes::id, true, "The group or combination."}},
       R"([{"command": "separate_shapes", "id": "$pierced"}])",
       separate_shapes}};
}

}  // namespace troupe
