// Grouping and ungrouping, which leave every object looking as it did.
#include "core/base/text.hpp"
#include "core/commands/arranging/commands.hpp"
#include "core/commands/moving.hpp"
#include "core/commands/placement.hpp"
#include "core/document/order.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe {
namespace {

/// From the top level down to `record`.
Records path_to(const Record& record) {
  Records path;
  for (const Record* above = &record; above != nullptr; above = above->parent) path.push_back(above);
  std::ranges::reverse(path);
  return path;
}

/// Fills `orders` with keys between two others by halving, so that they stay short however many there are.
void spread_orders(std::span<std::string> orders, const std::string& low, const std::string& high) {
  if (orders.empty()) return;
  const std::size_t middle = orders.size() / 2;
  orders[middle] = order_between(low, high);
  spread_orders(orders.first(middle), low, orders[middle]);
  spread_orders(orders.subspan(middle + 1), orders[middle], high);
}

Color product(Color a, Color b) {
  const auto part = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {part(a.r, b.r), part(a.g, b.g), part(a.b, b.b), part(a.a, b.a)};
}

double within(const Range& range, double value) { return std::clamp(tidy(value), range.min, range.max); }

/// The values by which `record` keeps what it takes from the objects above it, short of `kept`.
JsonObject folded_values(const Record& record, const Record& kept) {
  bool visible = true;
  bool locked = false;
  double opacity = 1;
  double z = 0;
  Color tint;
  Vec2 parallax{1, 1};
  Text layer;
  for (const Record* from = &record; from != &kept; from = from->parent) {
    visible = visible && from->get(props::visible);
    locked = locked || from->get(props::locked);
    opacity *= from->get(props::opacity);
    z += from->get(props::z);
    tint = product(tint, from->get(props::tint));
    parallax = parallax * from->get(props::parallax);
    if (layer.empty()) layer = from->get(props::render_layer);
  }
  const Range& speeds = props::parallax.range;
  return {{props::visible.key, visible},
          {props::locked.key, locked},
          {props::opacity.key, tidy(opacity)},
          {props::z.key, within(props::z.range, z)},
          {props::tint.key, tint.text()},
          {props::parallax.key, to_json({within(speeds, parallax.x), within(speeds, parallax.y)})},
          {props::render_layer.key, layer}};
}

/// Whether `record` can stand directly under `kept`, which is above it, and look the same.
Result<> check_lifting(const Record& record, const Record& kept) {
  Transform local;
  for (const Record* from = &record; from != &kept; from = from->parent) {
    local = Transform::of(from->pose()) * local;
    if (from != &record && from->is("tilemap") && needs_outer_tilemap(record)) {
      return fail("{} cannot leave the tilemap {}, which gives its tiles their grid.", in_quotes(record.title()),
                  in_quotes(from->title()));
    }
  }
  if (std::abs(dot(local.x, local.y)) <= 1e-4 * length(local.x) * length(local.y)) return {};
  return fail(
      "{} is turned inside something that is stretched, so it would change its shape. Even out that scale first.",
      in_quotes(record.title()));
}

/// Puts `records`, which all stand somewhere below `kept`, under `parent` just behind `before`.
Result<> regroup(Step& step, const Records& records, const Record& kept, const Record& parent, const Record* before) {
  if (records.empty()) return {};
  const Place first = place_before(step.draft(), &parent, before);
  std::vector<std::string> orders(records.size(), first.order);
  spread_orders(std::span(orders).subspan(1), first.order, before != nullptr ? before->place.order : "");
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = *records[i];
    TROUPE_TRY(check_move(record, &parent));
    TROUPE_TRY(check_lifting(record, kept));
    const Transform world = record.world();
    const JsonObject folded = record.parent != &kept ? folded_values(record, kept) : JsonObject();
    step.draft().set(record, "place", Place{first.parent, orders[i], first.home}.json());
    if (!record.is(Family::object)) continue;
    TROUPE_TRY(hold_still(step, record, world));
    if (!folded.empty()) TROUPE_TRY(step.assign(record, folded));
  }
  return {};
}

Result<std::string> group(Step& step) {
  const auto members = objects_together(step, 1);
  TROUPE_TRY(members);
  // In the order of the tree, what holds the first and the last holds them all.
  const Record* front = members->back();
  while (!members->front()->within(*front->parent)) front = front->parent;
  const Record& parent = *front->parent;
  const auto inward = parent.world().inverse();
  if (!inward) return fail("{} is scaled to nothing, so nothing in it can be grouped.", in_quotes(parent.title()));
  Box origins;
  for (const Record* member : *members) origins.add(inward->point(member->world().origin));

  const Json* name = step.argument("name");
  step.draft().count_reads(parent.children.size());
  const JsonObject values{
      {props::name.key, name != nullptr ? *name : Json(FreeNames(parent.children).take("Group"))},
      {props::position.key, to_json({std::round(origins.center().x), std::round(origins.center().y)})},
      {props::sort_y.key, parent.get(props::sort_y)}};
  const Place place = place_before(step.draft(), &parent, next_sibling(step.model(), *front));
  const Record& made = step.draft().create(step.new_id(), {{"kind", "group"}, {"place", place.json()}});
  TROUPE_TRY(step.assign(made, values));
  TROUPE_TRY(regroup(step, *members, parent, made, nullptr));
  TROUPE_TRY(step.made(made));
  return "Group " + subject(*members);
}

Result<std::string> ungroup(Step& step) {
  const auto groups = objects_together(step, 1);
  TROUPE_TRY(groups);
  for (const Record* holder : *groups) {
    if (!holder->is("group")) {
      return fail("Only a group can be ungrouped, but {} is a {}.", in_quotes(holder->title()), holder->kind->name);
    }
    const Records members(holder->children.begin(), holder->children.end());
    TROUPE_TRY(regroup(step, members, *holder->parent, *holder->parent, holder));
    step.draft().set(*holder, "deleted", Json(true));
    for (const Record* member : members) TROUPE_TRY(step.made(*member));
  }
  return "Ungroup " + subject(*groups);
}

}  // namespace

bool needs_outer_tilemap(const Record& record) {
  bool found = false;
  walk(record, [&](const Record& inner, std::size_t) {
    found = found || inner.is("tilelayer");
    return !found && !inner.is("tilemap");
  });
  return found;
}

Result<Records> objects_together(const Step& step, std::size_t fewest) {
  auto records = step.top_records("ids");
  TROUPE_TRY(records);
  std::vector<Records> paths;
  for (const Record* record : *records) {
    if (!record->is(Family::object) || record->home() == nullptr) {
      return fail(R"("ids" must name objects in a scene or a prefab, and {} is not one.)", in_quotes(record->title()));
    }
    if (record->home() != records->front()->home()) {
      return fail("{} and {} are not in the same scene.", in_quotes(records->front()->title()),
                  in_quotes(record->title()));
    }
    paths.push_back(path_to(*record));
  }
  if (paths.size() < fewest) return fail(R"("ids" must name at least {}.)", counted(fewest, "object"));
  std::ranges::sort(paths, [](const Records& a, const Records& b) {
    return std::ranges::lexicographical_compare(a, b, SiblingOrder{});
  });
  std::ranges::transform(paths, records->begin(), [](const Records& path) { return path.back(); });
  return records;
}

Command group_command() {
  return {"group",
          "Puts objects of one scene into a new group, where the frontmost was. They stay where they are.",
          {{"ids", Takes::ids, true, "The objects."},
           {"name", Takes::text, false, "The group's name."},
           {"as", Takes::alias, false, "A name for the group."}},
          R"([{"command": "group", "ids": ["$crate", "$pasted"], "name": "Stack", "as": "$stack"}])",
          group};
}

Command ungroup_command() {
  return {"ungroup",
          "Deletes groups, leaving their children where they are and as they look.",
          {{"ids", Takes::ids, true, "The groups."}},
          R"([{"command": "ungroup", "ids": ["$stack"]}])",
          ungroup};
}

}  // namespace troupe
