#include "client/editor/media/timeline_preview.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/scene/hit_test.hpp"

namespace troupe::editor {

void TimelinePreview::leave() {
  drag_.reset();
  stale_ = true;
}

void TimelinePreview::update_stage(Keying& keying) {
  Workspace& workspace = desk_.workspace;
  const std::uint64_t base = workspace.revision() - workspace.model().revision();
  if (std::exchange(model_base_, base) != base) stage_ = {};
  stale_ |= stage_.update(workspace.model(), keying.subject->home()->id, keying.posed(), workspace.images.fonts());
}

void TimelinePreview::draw(Keying& keying, ImVec2 size, std::optional<HeldValue>& held) {
  update_stage(keying);
  const RecordId before = std::exchange(subject_, keying.subject->id);
  if (before && before != subject_) canvas_.fit();
  if (keying.target(picked) == nullptr) picked.clear();
  const Item* subject = stage_.find(subject_);
  const Box extent = subject != nullptr ? extent_of(stage_, *subject) : Box{{}, {}};
  canvas_.begin("Timeline preview", size,
                extent.grown(std::max(72.0, 0.6 * std::max(extent.size().x, extent.size().y))));
  paint_scene(keying.cue.time);
  if (const Item* item = stage_.find(keying.target(picked)->id); item != nullptr && item->parent != nullptr) {
    const bool own = !item->local.empty();
    paint_edged_box(canvas_.camera(), own ? item->world : Transform(), own ? item->local : extent_of(stage_, *item),
                    shade::accent);
    paint_path(keying, *item);
  }
  take_pointer(keying, held);
  canvas_.end();
}

void TimelinePreview::take_pointer(Keying& keying, std::optional<HeldValue>& held) {
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsKeyPressed(ImGuiKey_Escape)) drag_.reset();
  if (drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    Vec2 shift = canvas_.pointer() - drag_->from;
    if (ImGui::GetIO().KeyShift) (std::abs(shift.x) < std::abs(shift.y) ? shift.x : shift.y) = 0;
    shift = drag_->into_parent.vector(shift);
    held = {picked, std::string(props::position.key),
            to_json(tidy(drag_->value + Vec2{std::round(shift.x), std::round(shift.y)}))};
    redraw_in(0);
  }
  if (!canvas_.hovered() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  const Item* subject = stage_.find(subject_);
  const Item* chosen = stage_.find(keying.target(picked)->id);
  const auto under = [](const Item* item, const Item* top) {
    return top != nullptr && item->index >= top->index && item->index < top->end;
  };
  const auto hits = items_at(stage_, canvas_.pointer(), px(3) / canvas_.camera().zoom, {}, {.inner = true});
  const auto hit = std::ranges::find_if(hits, [&](const Item* item) { return under(item, subject); });
  if (hit == hits.end()) return picked.clear();
  // As with a group in the scene: a click keeps to what is picked, and a double click goes inside it.
  if (!under(*hit, chosen) || chosen->parent == nullptr || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    chosen = *hit;
  picked = path_between(*keying.subject, *chosen->record).value_or("");
  // Of two with one name, a track reaches only the first.
  const Record* reached = keying.target(picked);
  if (reached == nullptr || reached->id != chosen->record->id) {
    picked.clear();
    return desk_.workspace.log.add(
        Level::warning, "Another object there has the same name. Rename one, so that a track can tell them apart.");
  }
  const Json now = keying.value_at(picked, props::position.key, keying.cue.time);
  const auto into_parent = chosen->parent != nullptr ? chosen->parent->world.inverse() : std::nullopt;
  if (into_parent && desk_.workspace.editable())
    drag_ = {canvas_.pointer(), as_vec2(&now).value_or(Vec2{}), *into_parent};
}

void TimelinePreview::paint_scene(double seconds) {
  Workspace& workspace = desk_.workspace;
  const Camera& camera = canvas_.camera();
  const std::tuple inputs{camera.seen(), workspace.images.version(), seconds};
  if (std::exchange(painted_, inputs) != inputs || stale_) {
    // The renderer's one picture is about to be this, and the scene view learns that from its Stage having changed.
    workspace.stage();
    const double density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Vec2 size = camera.area.size() * density;
    const Viewport viewport{camera.seen().min, camera.zoom * density, static_cast<int>(size.x),
                            static_cast<int>(size.y)};
    const DrawList& list =
        painter_.paint(stage_, viewport, workspace.images.source(), {.time = seconds * 1000, .interactive = true});
    stale_ = list.changes_at <= seconds * 1000;
    if (stale_) redraw_in(1.0 / 120);
    desk_.shell.meter.in_driver([&] { picture_ = desk_.shell.renderer.draw(list); });
  }
  ImGui::GetWindowDrawList()->AddImage(picture_, im(camera.area.min), im(camera.area.max));
}

/// The way that it travels, with a dot at each key.
void TimelinePreview::paint_path(Keying& keying, const Item& item) const {
  const Track* track = keying.track(picked, props::position.key);
  if (track == nullptr || track->keys.size() < 2) return;
  const Json& stored = keyed_value(desk_.workspace.model(), *keying.target(picked), props::position.key);
  const auto at = [&](const Json& value) {
    const Json own = track->relative ? shifted(stored, value) : value;
    return im(canvas_.camera().to_window(item.parent->world.point(as_vec2(&own).value_or(Vec2{}))));
  };
  constexpr int steps = 120;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int i = 0; i <= steps; ++i)
    list.AddCircleFilled(at(track->at(std::lerp(track->keys.front().time, track->keys.back().time, 1.0 * i / steps))),
                         px(1), shade::with_alpha(shade::text, 150), 6);
  for (const Keyframe& key : track->keys | std::views::take(most_outlines)) {
    list.AddCircleFilled(at(key.value), px(4), shade::window);
    list.AddCircleFilled(at(key.value), px(3), shade::warning);
  }
}

}  // namespace troupe::editor
