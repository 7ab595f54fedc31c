// The scene view's tool for colliders and joints. It has the pointer only for a press that is meant for it, so that
// selecting, nudging and the context menu stay with the select tool.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/physics/outlines.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/handles.hpp"
#include "client/editor/view/overlay.hpp"
#include "client/editor/view/tool.hpp"
#include "core/runtime/physics/problems.hpp"
#include "core/scene/polygon.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {
namespace {

using enum Grip::Kind;

void paint_grip(const Camera& camera, const Grip& grip, bool lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 pixel = camera.to_window(grip.at);
  const ImVec2 at = im({std::round(pixel.x), std::round(pixel.y)});
  const ImU32 rim = lit ? IM_COL32_WHITE : shade::primary;
  const ImU32 core = lit ? shade::primary : IM_COL32_WHITE;
  if (grip.kind == side || grip.kind == radius) {
    list.AddRectFilled(at - px(5, 5), at + px(5, 5), rim, px(2));
    list.AddRectFilled(at - px(3, 3), at + px(3, 3), core);
  } else if (grip.kind == edge) {
    list.AddCircleFilled(at, px(lit ? 8 : 3), shade::primary);
    if (lit) paint_centered(at, icon::plus, IM_COL32_WHITE);
  } else if (grip.kind != move) {
    const int sides = grip.kind == axis ? 4 : 16;
    list.AddNgonFilled(at, px(grip.kind == axis ? 8 : 5), rim, sides);
    list.AddNgonFilled(at, px(grip.kind == axis ? 5 : 3), core, sides);
  }
  if (kit().landmarks) name_area("grip:" + grip.name, at - px(5, 5), at + px(5, 5));
}

/// The first of the keys that a drag sets, for a tag beside the pointer.
std::string readout(const JsonObject& keys) {
  const Json* value = keys.empty() ? nullptr : &keys.begin()->value();
  if (const auto pair = as_vec2(value)) return fmt::format("{:.4g}, {:.4g}", pair->x, pair->y);
  const auto number = as_number(value);
  return number ? fmt::format("{:g}", *number) : "";
}

class PhysicsTool : public Tool {
 public:
  explicit PhysicsTool(Desk& desk) : desk_(desk), workspace_(desk.workspace) {}

  bool active() override {
    if (drag_) return true;
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !pointer_is_free()) return false;
    return grip_under_pointer() || (!is_on_select_handle() && (part_under_pointer() != nullptr || is_in_selected()));
  }
  bool has_strip() override { return selected() != nullptr || action_named("Edit the collider").enabled(desk_); }
  bool busy() const override { return drag_.has_value(); }
  void cancel() override {
    if (std::exchange(drag_, std::nullopt)) workspace_.preview({});
  }

  void draw_strip() override {
    if (!drag_) return draw_offer();
    label(drag_->grip.kind == side    ? "Alt keeps the middle  ·  Ctrl stops snapping"
          : drag_->grip.kind == point ? "Double-click a point to remove it"
                                      : "Shift keeps it straight  ·  Ctrl stops snapping",
          shade::muted);
  }

  void update(bool hovered) override {
    if (!drag_ && hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press();
    if (!drag_) return;
    if (const Item* item = selected(); item == nullptr || item->record->id != drag_->record.id) return cancel();
    if (ImGui::IsMousePosValid()) follow(*drag_);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) release();
  }

  void paint() override {
    const Camera& camera = workspace_.camera;
    std::size_t painted = 0;
    for (const Item* item : parts()) {
      if (paint_physics_part(workspace_, *item, workspace_.selection.contains(item->record->id))) ++painted;
      if (painted >= most_outlines) break;
    }
    const auto held = drag_ ? std::optional(drag_->grip) : pointer_is_free() ? grip_under_pointer() : std::nullopt;
    for (const Grip& grip : grips()) {
      if (!drag_ || grip.kind != edge) paint_grip(camera, grip, held && held->name == grip.name);
    }
    if (held) ImGui::SetMouseCursor(held->kind == move ? ImGuiMouseCursor_ResizeAll : ImGuiMouseCursor_Hand);
    if (const std::string text = drag_ ? readout(drag_->keys) : ""; !text.empty())
      paint_tag(ImGui::GetMousePos() + px(16, 18), text, shade::window, shade::text);
  }

 private:
  struct Drag {
    Grip grip;
    Vec2 grab;
    Snapper snapper;
    /// Copies of how it stood at the press, since the Stage follows the preview.
    Record record;
    Item item;
    Record parent_record;
    Item parent;
    JsonObject keys;
    bool moved = false;
    /// A click that moves nothing selects what is beneath.
    bool passes_click = false;
  };

  void draw_offer() {
    const Item* item = selected();
    const auto problems =
        item != nullptr ? physics_problems(workspace_.model(), *item->record) : std::vector<std::string>();
    if (!problems.empty()) {
      label(fmt::format("{} It {}.", icon::triangle_alert, problems.front()), shade::warning);
      return name_item("Physics warning");
    }
    const Action& action = action_named(item != nullptr ? "Fit to the picture" : "Edit the collider");
    if (!action.enabled(desk_)) return ImGui::Dummy({0, ImGui::GetFrameHeight()});
    if (button(action.title, {Tone::quiet, action.glyph})) action.run(desk_);
  }

  Vec2 pointer() const { return workspace_.camera.to_scene(vec(ImGui::GetMousePos())); }
  bool pointer_is_free() const {
    return workspace_.camera.area.contains(vec(ImGui::GetMousePos())) &&
           !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
  }

  const std::vector<const Item*>& parts() {
    workspace_.stage();
    const std::tuple inputs{workspace_.stage_version(), workspace_.selection.version(),
                            chosen(desk_, Choice::collision_outlines), chosen(desk_, Choice::marks)};
    if (std::exchange(parts_from_, inputs) != inputs) parts_ = shown_physics_parts(desk_);
    return parts_;
  }

  /// The one selected collider or joint, if it may be edited.
  const Item* selected() {
    const auto& ids = workspace_.selection.ids();
    const Item* item = ids.size() == 1 && workspace_.editable() ? workspace_.stage().find(ids[0]) : nullptr;
    const bool free = item != nullptr && item->parent != nullptr && !item->locked && item->instance == nullptr;
    return free && is_physics_part(*item) ? item : nullptr;
  }

  std::vector<Grip> grips() {
    const Item* item = selected();
    if (item == nullptr) return {};
    std::vector<Grip> all = grips_of(as_shown(workspace_, *item), arm_of(workspace_.camera));
    std::erase_if(all, [&](const Grip& grip) { return !workspace_.camera.seen().contains(grip.at); });
    return all;
  }

  /// Of two in one place, the later.
  std::optional<Grip> grip_under_pointer() {
    std::optional<Grip> nearest;
    double reach = px(7) / workspace_.camera.zoom;
    for (const Grip& grip : grips()) {
      if (length(grip.at - pointer()) > reach) continue;
      reach = length(grip.at - pointer());
      nearest = grip;
    }
    return nearest;
  }

  bool is_on_select_handle() {
    const auto frame = frame_around(workspace_.stage(), movable_items(workspace_.stage(), workspace_.selection));
    return frame && handle_at(handles_of(*frame, workspace_.camera), vec(ImGui::GetMousePos())) != nullptr;
  }

  bool is_in_selected() {
    const Item* item = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl ? nullptr : selected();
    if (item == nullptr) return false;
    return is_on_outline(workspace_, *item, pointer(), px(4) / workspace_.camera.zoom) ||
           (item->record->is("collider") && contains(collider_outline(workspace_, *item), pointer()));
  }

  /// Not one that is in the selection, which a drag is to move as a whole, nor one that its picture stands for.
  const Item* part_under_pointer() {
    const auto is_selected = [&](const Item* item) {
      while (item != nullptr && !workspace_.selection.contains(item->record->id)) item = item->parent;
      return item != nullptr;
    };
    for (const Item* item : parts() | std::views::reverse) {
      if (item->locked || item->instance != nullptr || is_selected(item)) continue;
      if (!is_on_outline(workspace_, *item, pointer(), px(4) / workspace_.camera.zoom)) continue;
      if (item->record->is("joint") || item->parent->parent == nullptr) return item;
      const auto beneath = pick_at(workspace_, vec(ImGui::GetMousePos()), desk_.aids->pickable);
      if (beneath.empty() || !beneath.front()->record->within(*item->parent->record)) return item;
    }
    return nullptr;
  }

  void press() {
    auto grip = grip_under_pointer();
    const Item* other = grip ? nullptr : part_under_pointer();
    if (other != nullptr) {
      const RecordId id = other->record->id;
      if (ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl) return workspace_.selection.toggle(id);
      workspace_.selection.set({id});
    }
    const Item* item = selected();
    if (item == nullptr) return;
    if (grip && grip->kind == point && !just_added_ && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      return remove_point(*item->record, grip->index);
    just_added_ = grip && grip->kind == edge;
    const auto alone = [](const Record& record) {
      return Record{.id = record.id, .values = record.values, .kind = record.kind};
    };
    drag_ = Drag{.grip = grip.value_or(Grip{move, "middle", item->world.origin}),
                 .grab = pointer(),
                 .snapper = snapper_for(desk_, std::array{item}),
                 .record = alone(*item->record),
                 .item = *item,
                 .parent_record = alone(*item->parent->record),
                 .parent = *item->parent,
                 .passes_click = !grip && other == nullptr};
    drag_->item.record = &drag_->record;
    drag_->item.parent = &drag_->parent;
    drag_->parent.record = &drag_->parent_record;
  }

  void remove_point(const Record& collider, std::size_t index) {
    Path path{collider.get(props::collider_points), true};
    if (!path.remove({index})) return workspace_.log.add(Level::warning, "A polygon needs three points.");
    workspace_.preview(Previews{{collider.id, JsonObject{{props::collider_points.key, path.json()}}}});
    workspace_.commit_previews("Remove a point from");
  }

  Vec2 target_of(const Drag& drag) {
    const Grip& grip = drag.grip;
    if (grip.kind == lower || grip.kind == upper) return pointer();
    if (grip.kind == axis)
      return ImGui::GetIO().KeyShift ? at_even_angle(drag.item.world.origin, pointer()) : pointer();
    const Vec2 shift = pointer() - drag.grab;
    const Vec2 to = grip.at + Vec2{std::round(shift.x), std::round(shift.y)};
    if (ImGui::GetIO().KeyShift) return at_even_angle(grip.at, to);
    if (snapping_suspended()) return to;
    // A side that is upright lines up only across itself.
    const Vec2 way = drag.item.world.vector(grip.place);
    Snap snap = drag.snapper.snap(to, way == Vec2{} ? Axes{} : Axes{std::abs(way.x) > 1e-6, std::abs(way.y) > 1e-6});
    desk_.aids->guides = std::move(snap.guides);
    return to + snap.shift;
  }

  void follow(Drag& drag) {
    drag.moved = drag.moved || length(pointer() - drag.grab) * workspace_.camera.zoom >= px(3);
    if (!drag.moved && drag.grip.kind != edge) return;
    drag.keys = dragged_keys({drag.item, {drag.record, {}}}, drag.grip, drag.moved ? target_of(drag) : drag.grip.at,
                             ImGui::GetIO().KeyAlt);
    workspace_.preview(Previews{{drag.record.id, drag.keys}});
  }

  void release() {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag) return;
    workspace_.commit_previews(verb_of(drag->grip));
    if (drag->moved || !drag->passes_click) return;
    const auto beneath = pick_at(workspace_, vec(ImGui::GetMousePos()), desk_.aids->pickable);
    if (beneath.empty() || is_tiles(*beneath.front())) return;
    // Its own picture is what it is being fitted to.
    const Record& picture = *beneath.front()->record;
    if (drag->parent_record.is("scene") ||
        (picture.id != drag->parent_record.id && picture.parent->id != drag->parent_record.id))
      workspace_.selection.set({picture.id});
  }

  Desk& desk_;
  Workspace& workspace_;
  std::vector<const Item*> parts_;
  std::optional<std::tuple<std::uint64_t, std::uint64_t, bool, bool>> parts_from_;
  std::optional<Drag> drag_;
  /// A double click on an edge must not remove the point that its first half added.
  bool just_added_ = false;
};

}  // namespace

std::unique_ptr<Tool> physics_tool(Desk& desk) { return std::make_unique<PhysicsTool>(desk); }

}  // namespace troupe::editor
