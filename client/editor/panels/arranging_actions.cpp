// The actions on the selection: the clipboard, groups, order, alignment and points.
#include "client/editor/art/vector_view.hpp"
#include "client/editor/panels/conditions.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/view/aids.hpp"
#include "core/commands/step.hpp"

namespace troupe::editor {
namespace {

using namespace when;
constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord ctrl_shift = ImGuiMod_Ctrl | ImGuiMod_Shift;
constexpr ImGuiKeyChord alt = ImGuiMod_Alt;

bool copyable(const Record& record) {
  return is_object(record) || record.is(Family::scene) || record.is(Family::asset) || record.is(Family::part);
}

bool can_copy(Desk& desk) {
  const Record* first =
      has_selection(desk) ? desk.workspace.model().find_live(desk.workspace.selection.ids()[0]) : nullptr;
  return first != nullptr && copyable(*first);
}

/// Objects go alone, and scenes and assets only when no object is selected.
Records chosen_for_copying(Workspace& workspace) {
  Records records = workspace.selection.top_objects(workspace.model());
  if (const Record* art = workspace.front(); records.empty() && art != nullptr && art->is("vectorart"))
    records = chosen_shapes(workspace, *art);
  if (!records.empty()) return records;
  for (const RecordId& id : workspace.selection.ids()) {
    const Record* record = workspace.model().find_live(id);
    if (record != nullptr && copyable(*record)) records.push_back(record);
  }
  return records;
}

bool put_on_clipboard(Desk& desk, const Records& records) {
  return !records.empty() && desk.aids->clipboard && desk.aids->clipboard->copy(records);
}

void copy(Desk& desk) {
  const Records records = chosen_for_copying(desk.workspace);
  if (put_on_clipboard(desk, records)) desk.workspace.log.add(Level::info, fmt::format("Copied {}.", subject(records)));
}

void delete_unlocked(Desk& desk) {
  if (std::vector<RecordId> ids = unlocked_selection(desk.workspace); !ids.empty()) delete_asking(desk, std::move(ids));
}

void cut(Desk& desk) {
  Records records = chosen_for_copying(desk.workspace);
  std::erase_if(records, [](const Record* record) { return is_locked(*record); });
  if (records.empty() || put_on_clipboard(desk, records)) delete_unlocked(desk);
}

/// With the pointer elsewhere, objects land where they were if that is in view, and else in the middle of it.
void paste(Desk& desk, bool in_place) {
  Workspace& workspace = desk.workspace;
  const std::optional<Vec2> pointer = desk.add_at ? desk.add_at : workspace.pointer;
  Snapper snapper;
  if (has_scene(desk) && chosen(desk, Choice::snap_to_grid)) snapper.grid = grid_of(desk);
  if (!desk.aids->clipboard) return;
  desk.aids->clipboard->paste([=, seen = workspace.camera.seen()](const Box& bounds) {
    if (in_place || (!pointer && bounds.overlaps(seen))) return Vec2{};
    const Vec2 way = pointer.value_or(seen.center()) - bounds.center();
    const Vec2 shift{std::round(way.x), std::round(way.y)};
    return shift + snapper.snap({bounds.min + shift, bounds.max + shift}, bounds.center() + shift).shift;
  });
}

void toggle(Desk& desk, const Property<bool>& flag) {
  const auto& ids = desk.workspace.selection.ids();
  set_values(desk.workspace, ids, {{flag.key, !desk.workspace.model().find(ids[0])->get(flag)}});
}

std::vector<Action> basic_actions() {
  return {
      {"Edit",
       "Cut",
       icon::scissors,
       {ctrl | ImGuiKey_X},
       [](Desk& desk) { return editable(desk) && can_copy(desk); },
       cut},
      {"Edit", "Copy", icon::copy, {ctrl | ImGuiKey_C}, can_copy, copy},
      {"Edit", "Paste", icon::clipboard_paste, {ctrl | ImGuiKey_V}, editable, [](Desk& desk) { paste(desk, false); }},
      {"Edit",
       "Paste in place",
       icon::clipboard_check,
       {ctrl_shift | ImGuiKey_V},
       can_add,
       [](Desk& desk) { paste(desk, true); }},
      {"Edit",
       "Duplicate",
       icon::copy_plus,
       {ctrl | ImGuiKey_D},
       can_change,
       [](Desk& desk) { duplicate_selection(desk.workspace); }},
      {"Edit", "Delete", icon::trash, {ImGuiKey_Delete, ImGuiKey_Backspace}, can_change, delete_unlocked},
      {"Edit",
       "Select all",
       icon::square_dashed,
       {ctrl | ImGuiKey_A},
       has_scene,
       [](Desk& desk) { select_all(desk.workspace); }},
  };
}

std::vector<Action> object_actions() {
  constexpr std::string_view menu = "Edit/Selection";
  return {
      {menu,
       "Rename",
       icon::pencil,
       {ImGuiKey_F2},
       can_change,
       [](Desk& desk) { desk.rename = desk.workspace.selection.ids().back(); }},
      {menu,
       "Group",
       icon::group,
       {ctrl | ImGuiKey_G},
       objects_chosen,
       [](Desk& desk) { group_selection(desk.workspace); }},
      {menu,
       "Ungroup",
       icon::ungroup,
       {ctrl_shift | ImGuiKey_G},
       groups_chosen,
       [](Desk& desk) { ungroup_selection(desk.workspace); }},
      {menu,
       "Hide or show",
       icon::eye_off,
       {ctrl | ImGuiKey_H},
       objects_chosen,
       [](Desk& desk) { toggle(desk, props::visible); }},
      {menu,
       "Lock or unlock",
       icon::lock,
       {ctrl | ImGuiKey_L},
       objects_chosen,
       [](Desk& desk) { toggle(desk, props::locked); }},
      {menu,
       "Edit the points",
       icon::spline,
       {ImGuiKey_Enter},
       [](Desk& desk) { return shapeable(desk.workspace) != nullptr; },
       [](Desk& desk) {
         desk.aids->shaping = desk.aids->shaping ? RecordId() : desk.workspace.selection.ids().front();
       }},
      {menu,
       "Remove the points",
       icon::circle_minus,
       {ImGuiKey_Delete, ImGuiKey_Backspace},
       [](Desk& desk) { return static_cast<bool>(desk.aids->shaping); },
       remove_points},
      {menu,
       "Comment on the selection",
       icon::message_circle,
       {},
       can_change,
       [](Desk& desk) { desk.comments.begin_on(desk.workspace.selection.ids().back()); }},
  };
}

Action restacking(std::string title, std::string_view glyph, ImGuiKeyChord key, Restack where) {
  return {"Edit/Order", std::move(title), glyph,
          {key},        objects_chosen,   [where](Desk& desk) { restack_selection(desk.workspace, where); }};
}

auto at_least(std::size_t count) {
  return [count](Desk& desk) { return objects_chosen(desk) && desk.workspace.selection.ids().size() >= count; };
}

Action aligning(std::string title, std::string_view glyph, ImGuiKey key, Edge edge) {
  return {"Edit/Align", std::move(title), glyph,
          {alt | key},  at_least(2),      [edge](Desk& desk) { align_selection(desk.workspace, edge); }};
}

Action distributing(std::string title, std::string_view glyph, ImGuiKey key, Axis axis) {
  return {"Edit/Align", std::move(title),
          glyph,        {alt | ImGuiMod_Shift | key},
          at_least(3),  [axis](Desk& desk) { distribute_selection(desk.workspace, axis); }};
}

}  // namespace

std::vector<Action> arranging_actions() {
  std::vector<Action> actions = basic_actions();
  actions.append_range(object_actions());
  actions.append_range(std::array{
      restacking("Bring to front", icon::bring_to_front, ctrl_shift | ImGuiKey_RightBracket, Restack::to_front),
      restacking("Bring forward", icon::arrow_up, ctrl | ImGuiKey_RightBracket, Restack::forward),
      restacking("Send backward", icon::arrow_down, ctrl | ImGuiKey_LeftBracket, Restack::backward),
      restacking("Send to back", icon::send_to_back, ctrl_shift | ImGuiKey_LeftBracket, Restack::to_back),
      aligning("Align left", icon::align_start_vertical, ImGuiKey_A, Edge::left),
      aligning("Align centres", icon::align_center_vertical, ImGuiKey_H, Edge::center),
      aligning("Align right", icon::align_end_vertical, ImGuiKey_D, Edge::right),
      aligning("Align tops", icon::align_start_horizontal, ImGuiKey_W, Edge::top),
      aligning("Align middles", icon::align_center_horizontal, ImGuiKey_V, Edge::middle),
      aligning("Align bottoms", icon::align_end_horizontal, ImGuiKey_S, Edge::bottom),
      distributing("Distribute across", icon::align_horizontal_distribute_center, ImGuiKey_H, Axis::x),
      distributing("Distribute down", icon::align_vertical_distribute_center, ImGuiKey_V, Axis::y)});
  return actions;
}

}  // namespace troupe::editor
