#include "client/editor/view/aids.hpp"

#include "client/editor/kit/theme.hpp"
#include "client/editor/project/edits.hpp"

namespace troupe::editor {
namespace {

struct Stored {
  std::string_view key;
  bool initial;
};
/// In the order of `Choice`.
constexpr std::array<Stored, 15> stored_choices{{{"grid", false},
                                                 {"rulers", true},
                                                 {"marks", true},
                                                 {"cameraFrames", true},
                                                 {"clipAreas", true},
                                                 {"collisionOutlines", false},
                                                 {"solidTiles", false},
                                                 {"sortLines", false},
                                                 {"commentPins", true},
                                                 {"teammates", true},
                                                 {"parallax", false},
                                                 {"animations", false},
                                                 {"snapToGrid", false},
                                                 {"snapToObjects", true},
                                                 {"tilemapGrid", true}}};
constexpr std::string_view grid_size_key = "gridSize";

void start(Desk& desk) {
  Aids& aids = *desk.aids;
  const Clipboard::System system{[] {
                                   const char* text = ImGui::GetClipboardText();
                                   return std::string(text != nullptr ? text : "");
                                 },
                                 [](const std::string& text) { ImGui::SetClipboardText(text.c_str()); }};
  aids.clipboard.emplace(desk.workspace, desk.shell.tasks, system);
  desk.workspace.on_edit = [&desk](const Change& change, bool from_history) {
    desk.aids->pulses.note(desk.workspace.present(), change, from_history);
  };
  desk.comments.pins_hidden = !chosen(desk, Choice::comment_pins);
}

}  // namespace

std::shared_ptr<Aids> make_aids() { return std::make_shared<Aids>(); }

bool chosen(const Desk& desk, Choice choice) {
  const Stored& stored = stored_choices.at(static_cast<std::size_t>(choice));
  const Json* value = desk.shell.preferences.view.if_contains(stored.key);
  return value != nullptr && value->is_bool() ? value->get_bool() : stored.initial;
}

void choose(Desk& desk, Choice choice, bool on) {
  desk.shell.preferences.view[stored_choices.at(static_cast<std::size_t>(choice)).key] = on;
  if (choice == Choice::comment_pins) desk.comments.pins_hidden = !on;
}

double grid_size(const Desk& desk) {
  return std::clamp(as_number(desk.shell.preferences.view.if_contains(grid_size_key)).value_or(16), 1.0, largest_grid);
}

void set_grid_size(Desk& desk, double size) {
  if (std::isfinite(size)) desk.shell.preferences.view[grid_size_key] = std::clamp(size, 1.0, largest_grid);
}

void update_aids(Desk& desk) {
  Aids& aids = *desk.aids;
  Workspace& workspace = desk.workspace;
  if (!aids.clipboard) start(desk);
  if (aids.clipboard->update()) redraw_in(1);
  // Starting a comment brings the pins back.
  if (!desk.comments.pins_hidden && !chosen(desk, Choice::comment_pins)) choose(desk, Choice::comment_pins, true);
  const RecordId tab = workspace.front() != nullptr ? workspace.front()->id : RecordId();
  if (std::exchange(aids.tab, tab) != tab || !workspace.editable() || desk.comments.placing) end_sketch(desk);
  if (const Record* shape = aids.shaping ? shapeable(workspace) : nullptr;
      shape == nullptr || shape->id != aids.shaping) {
    aids.shaping = {};
    aids.points.clear();
  }
}

Result<Phantom> Phantom::of(Workspace& workspace, const Json& plan) {
  TROUPE_TRY(workspace.may_edit());
  const auto planned = try_plan(workspace.session.document(), plan);
  TROUPE_TRY(planned);
  return Phantom{std::make_shared<Ghost>(workspace.present(), planned->change, Ghost::Reach::touched)};
}

SnapGrid grid_of(Desk& desk) {
  const Stage& stage = desk.workspace.stage();
  const Selection& selection = desk.workspace.selection;
  const Item* near = selection.empty() ? nullptr : stage.find(selection.ids().back());
  const auto tiles = chosen(desk, Choice::tilemap_grid) ? SnapGrid::of_tilemap(stage, near) : std::nullopt;
  return tiles.value_or(SnapGrid::square(grid_size(desk)));
}

Snapper snapper_for(Desk& desk, std::span<const Item* const> moved) {
  Workspace& workspace = desk.workspace;
  Snapper snapper{.reach = snap_reach(workspace.camera)};
  if (chosen(desk, Choice::snap_to_objects)) {
    snapper.neighbours = neighbours_in(workspace.stage(), workspace.camera.seen(), moved);
  }
  if (chosen(desk, Choice::snap_to_grid)) snapper.grid = grid_of(desk);
  return snapper;
}

bool snapping_suspended() { return ImGui::GetIO().KeyCtrl; }

double snap_reach(const Camera& camera) { return px(5) / camera.zoom; }

void begin_sketch(Desk& desk, bool closed) {
  end_sketch(desk);
  desk.review.end_visit();
  desk.comments.placing = false;
  desk.aids->shaping = {};
  desk.aids->sketch = Path{.closed = closed};
  // Painting would keep the pointer.
  const auto& ids = desk.workspace.selection.ids();
  const Record* only = ids.size() == 1 ? desk.workspace.model().find_live(ids[0]) : nullptr;
  if (only == nullptr || !only->is("group")) desk.workspace.selection.set({});
  if (desk.add_at) desk.aids->sketch->points.push_back({std::round(desk.add_at->x), std::round(desk.add_at->y)});
}

void end_sketch(Desk& desk) {
  if (std::exchange(desk.aids->sketch, std::nullopt)) desk.workspace.preview({});
}

const Record* shapeable(Workspace& workspace) {
  const auto& ids = workspace.selection.ids();
  const Record* record = ids.size() == 1 && workspace.editable() ? workspace.model().find_live(ids[0]) : nullptr;
  const bool here = record != nullptr && record->home() != nullptr && record->home() == workspace.scene();
  return here && has_points(*record) && !is_locked(*record) ? record : nullptr;
}

void remove_points(Desk& desk) {
  Workspace& workspace = desk.workspace;
  const Record* shape = shapeable(workspace);
  if (shape == nullptr) return;
  if (desk.aids->points.empty()) return workspace.log.add(Level::info, "Click the points to remove first.");
  Path path = Path::of(*shape, {});
  if (!path.remove(desk.aids->points)) {
    return workspace.log.add(Level::warning,
                             path.closed ? "A polygon needs three points." : "A path needs two points.");
  }
  workspace.preview(Previews{{shape->id, JsonObject{{props::points.key, path.json()}}}});
  workspace.commit_previews(std::exchange(desk.aids->points, {}).size() > 1 ? "Remove points from"
                                                                            : "Remove a point from");
}

}  // namespace troupe::editor
