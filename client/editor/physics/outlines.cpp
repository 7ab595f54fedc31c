#include "client/editor/physics/outlines.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/physics/looks.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/runtime/physics/figure.hpp"
#include "core/scene/polygon.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {
namespace {

const Item* body_above(const Item& item) {
  const Item* above = item.parent;
  while (above != nullptr && !above->record->is("body")) above = above->parent;
  return above;
}

bool has_picture(const Stage& stage, const Item& collider) {
  const Item* body = body_above(collider);
  if (body == nullptr) return collider.parent->draws;
  return std::ranges::any_of(stage.subtree(*body), [](const Item* item) { return item->draws && item->visible; });
}

/// Found among the items, since what an instance shows is in no Model.
const Item* sprite_for(const Stage& stage, const Item& collider) {
  const Item& parent = *collider.parent;
  if (parent.record->is("sprite")) return &parent;
  if (parent.record->is("scene")) return nullptr;
  const auto family = stage.subtree(parent);
  const auto beside = std::ranges::find_if(
      family, [&](const Item* item) { return item->parent == &parent && item->record->is("sprite"); });
  return beside != family.end() ? *beside : nullptr;
}

PhysicsRole role_of(const Gripped& collider) {
  if (collider.values.get(props::physics_off)) return PhysicsRole::asleep;
  if (collider.values.get(props::sensor)) return PhysicsRole::sensor;
  if (collider.values.get(props::one_way_collider)) return PhysicsRole::one_way;
  const Item* body = body_above(collider.item);
  const Text type = body != nullptr ? body->record->get(props::body_type) : "static";
  return type == "static" ? PhysicsRole::fixed : type == "kinematic" ? PhysicsRole::kinematic : PhysicsRole::awake;
}

std::vector<ImVec2> in_window(const Camera& camera, std::span<const Vec2> points) {
  std::vector<ImVec2> pixels;
  for (const Vec2 point : points) pixels.push_back(im(camera.to_window(point)));
  return pixels;
}

void stroke(const Camera& camera, std::span<const Vec2> points, ImU32 color, bool closed = false) {
  const std::vector<ImVec2> pixels = in_window(camera, points);
  for (const auto& [ink, width] : {std::pair{physics_edge, 3.5F}, std::pair{color, 1.5F}}) {
    ImGui::GetWindowDrawList()->AddPolyline(pixels.data(), static_cast<int>(pixels.size()), ink, width * kit().scale,
                                            closed ? ImDrawFlags_Closed : ImDrawFlags_None);
  }
}

void fill(const Camera& camera, std::vector<Vec2> polygon, ImU32 color) {
  if (signed_area(polygon) < 0) std::ranges::reverse(polygon);
  const std::vector<ImVec2> pixels = in_window(camera, polygon);
  ImGui::GetWindowDrawList()->AddConcavePolyFilled(pixels.data(), static_cast<int>(pixels.size()),
                                                   shade::with_alpha(color, 48));
}

bool paint_collider(Workspace& workspace, const Gripped& collider, bool lit) {
  const Camera& camera = workspace.camera;
  const std::vector<Vec2> outline = collider_outline(workspace, collider.item);
  Box bounds;
  for (const Vec2 point : outline) bounds.add(point);
  if (!bounds.overlaps(camera.seen())) return false;
  const bool polygon = collider.values.get(props::collider_shape) == "polygon";
  const bool broken = lit && polygon && !physics::parts_of({collider.values.get(props::collider_points)});
  const ImU32 color = broken ? shade::error : color_of(role_of(collider));
  if (lit && !broken) fill(camera, outline, color);
  stroke(camera, outline, color, true);
  if (kit().landmarks) {
    name_area(fmt::format("{}:{}", broken ? "broken" : "outline", collider.item.record->title()),
              im(camera.to_window(bounds.min)), im(camera.to_window(bounds.max)));
  }
  return true;
}

void paint_range(const Camera& camera, const Gripped& joint, ImU32 color) {
  const Text type = joint.values.get(props::joint_type);
  const double arm = arm_of(camera);
  const auto [lower, upper] = std::minmax({joint.values.get(props::lower_limit), joint.values.get(props::upper_limit)});
  const Vec2 way = joint.heading();
  if (type == "slider" || type == "wheel") {
    const Vec2 ends = joint.limited() ? Vec2{std::min(lower, 0.0), std::max(upper, 0.0) + arm} : Vec2{-arm, arm};
    stroke(camera, std::array{joint.origin() + way * ends.x, joint.origin() + way * ends.y}, color);
  }
  if (!joint.limited()) return;
  if (type == "hinge") {
    constexpr int steps = 32;
    std::vector<Vec2> fan{joint.origin()};
    for (int i = 0; i <= steps; ++i)
      fan.push_back(joint.limit_at(lower + std::min(upper - lower, 359.0) * i / steps, arm));
    fill(camera, fan, color);
    return stroke(camera, fan, color, true);
  }
  const Vec2 across = physics::perpendicular(way) * (arm / 5);
  const Vec2 first = joint.limit_at(lower, arm);
  const Vec2 last = joint.limit_at(upper, arm);
  fill(camera, {first - across, first + across, last + across, last - across}, color);
  for (const Vec2 stop : {first, last}) stroke(camera, std::array{stop - across, stop + across}, color);
}

bool paint_joint(Workspace& workspace, const Gripped& joint, bool lit) {
  const Camera& camera = workspace.camera;
  const Vec2 end = joint.values.get(props::joint_type) == "distance" ? joint.end() : joint.origin();
  Box bounds{end, end};
  bounds.add(joint.origin());
  if (!lit && !bounds.grown(arm_of(camera)).overlaps(camera.seen())) return false;
  const ImU32 color = color_of(joint.values.get(props::physics_off) ? PhysicsRole::asleep : PhysicsRole::joint);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (lit) {
    const RecordId named = joint.values.get(props::joint_body);
    const Item* body = named ? workspace.stage().find(named) : body_above(joint.item);
    const Item* other = workspace.stage().find(joint.values.get(props::joint_to));
    for (const auto& [held, at] : {std::pair{body, joint.origin()}, std::pair{other, end}}) {
      if (held != nullptr) stroke(camera, std::array{at, held->world.origin}, shade::with_alpha(color, 130));
    }
    paint_range(camera, joint, color);
  }
  if (end != joint.origin()) {
    stroke(camera, std::array{joint.origin(), end}, color);
    list.AddCircleFilled(im(camera.to_window(end)), px(3), color);
  }
  const ImVec2 at = im(camera.to_window(joint.origin()));
  list.AddCircleFilled(at, px(mark_radius + 1), shade::window);
  list.AddCircle(at, px(mark_radius + 1), color, 0, kit().scale);
  ImGui::PushFont(nullptr, 12);
  // The select tool marks the middle of what is selected.
  if (!lit) paint_centered(at, joint_glyph(joint.values.get(props::joint_type)), color);
  ImGui::PopFont();
  if (kit().landmarks) name_area(fmt::format("outline:{}", joint.item.record->title()), at - px(5, 5), at + px(5, 5));
  return true;
}

}  // namespace

Gripped as_shown(Workspace& workspace, const Item& item) {
  return {item, Values(*item.record, [&](const RecordId& id) -> const JsonObject* {
            if (const auto own = workspace.previews().find(id); own != workspace.previews().end()) return &own->second;
            for (const Teammate& teammate : workspace.teammates()) {
              const Previews& theirs = teammate.presence.previews;
              if (theirs.contains(id) && !workspace.looking_back()) return &theirs.at(id);
            }
            return nullptr;
          })};
}

double arm_of(const Camera& camera) { return px(48) / camera.zoom; }

namespace {

/// The colliders and joints that the selection brings to show. This runs in every frame of a drag, so a search that was
/// long is made again only once the selection or the tree has changed.
const std::vector<RecordId>& selected_parts(Desk& desk) {
  constexpr std::size_t short_search = 2000;
  const Stage& stage = desk.workspace.stage();
  const Selection& selection = desk.workspace.selection;
  Aids& aids = *desk.aids;
  const std::pair now{selection.version(), desk.workspace.tree_revision()};
  if (aids.physical_as_of == now) return aids.physical;
  aids.physical.clear();
  std::size_t searched = 0;
  std::set<const Item*> bodies;
  for (const RecordId& id : selection.ids()) {
    const Item* item = stage.find(id);
    if (item == nullptr || item->parent == nullptr) continue;
    const Item* body = item->record->is("body") ? item : body_above(*item);
    if (body != nullptr && !bodies.insert(body).second) continue;
    for (const Item* part : stage.subtree(body != nullptr ? *body : *item)) {
      ++searched;
      if (!part->draws && is_physics_part(*part)) aids.physical.push_back(part->record->id);
    }
  }
  aids.physical_as_of = searched > short_search ? std::optional(now) : std::nullopt;
  return aids.physical;
}

}  // namespace

std::vector<const Item*> shown_physics_parts(Desk& desk) {
  const Stage& stage = desk.workspace.stage();
  std::vector<const Item*> parts;
  if (chosen(desk, Choice::collision_outlines)) {
    std::ranges::copy_if(stage.items(), std::back_inserter(parts),
                         [](const Item* item) { return !item->draws && item->visible && is_physics_part(*item); });
    return parts;
  }
  for (const RecordId& id : selected_parts(desk)) {
    const Item* item = stage.find(id);
    if (item != nullptr && (item->visible || desk.workspace.selection.contains(id))) parts.push_back(item);
  }
  for (const Item* item : stage.blanks()) {
    if (!item->visible || !is_physics_part(*item) || !chosen(desk, Choice::marks)) continue;
    if (item->record->is("joint") || !has_picture(stage, *item)) parts.push_back(item);
  }
  std::ranges::sort(parts, {}, [](const Item* item) { return std::pair(item->record->is("joint"), item->index); });
  parts.erase(std::ranges::unique(parts).begin(), parts.end());
  return parts;
}

std::vector<Vec2> collider_outline(Workspace& workspace, const Item& collider) {
  const Gripped shown = as_shown(workspace, collider);
  physics::Figure figure = physics::figure_of(shown.values);
  Transform world = collider.world;
  if (shown.values.get(props::collider_shape) == "sprite") {
    const Item* sprite = sprite_for(workspace.stage(), collider);
    if (sprite == nullptr) return {};
    figure = physics::sprite_figure(workspace.model(), as_shown(workspace, *sprite).values);
    if (sprite != collider.parent) world = world * Transform::of(sprite->pose);
  }
  std::vector<Vec2> outline = figure.outline(48);
  outline.resize(std::min(outline.size(), physics::most_points + 1));
  for (Vec2& point : outline) point = world.point(point);
  return outline;
}

bool is_on_outline(Workspace& workspace, const Item& item, Vec2 point, double reach) {
  if (item.record->is("joint")) return length(point - item.world.origin) <= px(mark_radius) / workspace.camera.zoom;
  const std::vector<Vec2> outline = collider_outline(workspace, item);
  return !outline.empty() && distance_to_edge(outline, point) <= reach;
}

bool paint_physics_part(Workspace& workspace, const Item& item, bool lit) {
  const Gripped shown = as_shown(workspace, item);
  return item.record->is("joint") ? paint_joint(workspace, shown, lit) : paint_collider(workspace, shown, lit);
}

}  // namespace troupe::editor
