#include "client/editor/view/placing.hpp"

#include "client/editor/graphs/behaviours.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/tiles/tiles.hpp"
#include "client/editor/view/aids.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/scene/hit_test.hpp"

namespace troupe::editor {
namespace {

bool plays(const Record* asset) { return asset != nullptr && asset->is("timeline"); }

bool shades(const Record* asset) { return asset != nullptr && asset->is("shader"); }

bool paints(const Record* asset) { return asset != nullptr && (asset->is("tileset") || asset->is("terrain")); }

}  // namespace

void Placing::begin(const std::vector<RecordId>& assets) {
  Workspace& workspace = desk_.workspace;
  cancel();
  assets_ = assets;
  const Record* first = workspace.model().find_live(assets.front());
  if (first == nullptr || !placeable(*first)) {
    const bool behaves = first != nullptr && is_behaviour_asset(*first);
    remark_ = paints(first)   ? "Drop to paint with it"
              : plays(first)  ? "Drop on an object to play it there"
              : shades(first) ? "Drop on an object to give it this shader"
              : behaves       ? "Drop on an object to give it this behaviour"
                              : "This cannot be put in a scene";
    return;
  }
  const auto phantom = Phantom::of(workspace, placing_plan(workspace, assets, {}));
  if (!phantom) {
    remark_ =
        first->is("prefab") && workspace.editable() ? "A prefab cannot go inside itself" : phantom.error().message;
    return;
  }
  desk_.aids->phantom = *phantom;
  const Stage& stage = phantom->ghost->stage(workspace.scene()->id, workspace.images.fonts());
  for (const Difference& made : phantom->ghost->differences()) {
    if (const Item* item = stage.find(made.id)) box_.add(snap_box(stage, *item));
  }
  snapper_ = snapper_for(desk_, {});
}

void Placing::update() {
  Workspace& workspace = desk_.workspace;
  const bool over = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const std::vector<RecordId> assets = over ? dragged_assets() : std::vector<RecordId>();
  if (assets.empty()) return cancel();
  const bool dropped =
      !dropped_assets(ImGuiDragDropFlags_AcceptNoDrawDefaultRect | ImGuiDragDropFlags_AcceptNoPreviewTooltip).empty();
  if (assets != assets_) begin(assets);
  const Vec2 pointer = workspace.camera.to_scene(vec(ImGui::GetMousePos()));
  at_ = {std::round(pointer.x), std::round(pointer.y)};
  if (!box_.empty() && !snapping_suspended()) {
    Snap snap = snapper_.snap({box_.min + at_, box_.max + at_}, at_);
    at_ = at_ + snap.shift;
    desk_.aids->guides = std::move(snap.guides);
  }
  desk_.aids->phantom.offset = at_;
  if (!dropped) return;
  cancel();
  const Record* first = workspace.model().find_live(assets.front());
  if (paints(first)) drop_tileset(desk_, first->id, at_);
  if (plays(first) || shades(first) || (first != nullptr && is_behaviour_asset(*first))) {
    const auto under = items_at(workspace.stage(), pointer, 0, workspace.images.source());
    if (under.empty()) return workspace.log.add(Level::info, "Drop it on an object, here or in the Outliner.");
    // What a body draws stands under it, and it is the body that moves.
    const Record* object = under.front()->record;
    return give(desk_, *first,
                !shades(first) && object->parent != nullptr && object->parent->is("body") ? *object->parent : *object);
  }
  if (first != nullptr && placeable(*first)) workspace.run(placing_plan(workspace, assets, at_));
}

void Placing::cancel() {
  if (assets_.empty()) return;
  assets_.clear();
  box_ = {};
  remark_.clear();
  snapper_ = {};
  desk_.aids->phantom = {};
}

void Placing::paint() {
  if (assets_.empty()) return;
  const Camera& camera = desk_.workspace.camera;
  if (!box_.empty()) {
    paint_box(camera, {.origin = at_}, box_, shade::with_alpha(shade::accent, 170));
    name_area("placing", im(camera.to_window(box_.min + at_)), im(camera.to_window(box_.max + at_)));
  }
  const std::string text = remark_.empty() ? fmt::format("{:g}, {:g}", tidy(at_.x), tidy(at_.y)) : remark_;
  paint_tag(ImGui::GetMousePos() + px(16, 18), text, shade::window, shade::text);
}

}  // namespace troupe::editor
