// The tree of the open scene.
#include <imgui_internal.h>

#include "client/editor/art/art_kit.hpp"
#include "client/editor/graphs/behaviours.hpp"
#include "client/editor/graphs/outline.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/outline.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/grid.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {
namespace {

constexpr const char* selection_payload = "selection";
using Row = Outline::Row;

float row_height() { return ImGui::GetFrameHeight() - px(2); }
float indent_of(const Row& row) {
  return std::min(px(16) * static_cast<float>(row.depth), ImGui::GetWindowWidth() / 2) - px(row.depth > 0 ? 12 : 16);
}

class Outliner : public Panel {
 public:
  using Panel::Panel;

  void draw() override {
    if (draw_graph_outline(desk)) return;
    if (const Record* art = workspace.front(); art != nullptr && is_drawn_art(*art)) {
      ImGui::BeginChild("art");
      art->is("pixelart") ? draw_pixel_lists(desk, *art) : draw_shape_list(desk, *art);
      return ImGui::EndChild();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(4));
    text_field("Search the scene", query_, "Search", ImGuiInputTextFlags_EscapeClearsAll);
    ImGui::SameLine(0, px(4));
    if (begin_menu_below("add", icon_button(icon::plus, "Add an object", {.enabled = workspace.editable()}))) {
      action_items(desk, "Add");
      ImGui::EndPopup();
    }
    ImGui::BeginChild("rows");
    draw_rows();
    ImGui::EndChild();
  }

 private:
  void draw_rows() {
    const Record* wanted = wanted_in_sight();
    // An edit made by one row leaves these rows as they are until the next frame.
    const std::vector<Row>& rows = outline_.rows(workspace, query_);
    if (wanted != nullptr) scroll_to(rows, *wanted);
    find_lit_rows();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), row_height());
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(rows, static_cast<std::size_t>(i));
    }
    if (rows.empty() && !query_.empty()) empty_state(icon::search, "Nothing matches", "Search by name or by kind.");
    if (rows.size() == 1 && query_.empty() && workspace.scene() != nullptr) {
      empty_state(icon::plus, fmt::format("This {} is empty", workspace.scene()->kind_name()),
                  "Add an object with the + above, or drag an asset into the view.");
    }
    if (ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered()) {
      open_menu_ = open_menu_ || (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && workspace.scene() != nullptr);
      if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))
        workspace.selection.set({});
    }
    if (std::exchange(open_menu_, false)) ImGui::OpenPopup("context");
    seen_selection_ = workspace.selection.version();
    // The field needs a few frames to scroll into sight and take the keys. After that, without them it is over.
    if (ImGui::GetFrameCount() > renaming_since_ + 3 && !ImGui::IsAnyItemActive()) renaming_ = {};
    if (begin_menu("context")) {
      workspace.selection.empty() ? ground_items(desk) : selection_items(desk);
      ImGui::EndPopup();
    }
    continue_drag();
  }

  /// What was just selected elsewhere, or is to be renamed.
  const Record* wanted_in_sight() {
    const Record* record = workspace.model().find_live(desk.rename);
    if (record != nullptr && (is_object(*record) || record == workspace.scene())) {
      desk.rename = {};
      start_renaming(*record);
    } else if (seen_selection_ != workspace.selection.version() && !workspace.selection.empty()) {
      record = workspace.model().find_live(workspace.selection.ids().back());
    }
    if (record != nullptr) outline_.reveal(*record);
    return record;
  }

  static void scroll_to(const std::vector<Row>& rows, const Record& record) {
    const auto found = std::ranges::find(rows, &record, &Row::record);
    const float top = static_cast<float>(found - rows.begin()) * row_height();
    const float height = ImGui::GetWindowHeight();
    if (found != rows.end() && (top < ImGui::GetScrollY() || top + row_height() > ImGui::GetScrollY() + height)) {
      ImGui::SetScrollY(top - height / 2);
      redraw_in(0);
    }
  }

  void start_renaming(const Record& record) {
    renaming_ = record.id;
    new_name_ = record.title();
    focus_name_ = true;
    renaming_since_ = ImGui::GetFrameCount();
  }

  void draw_row(const std::vector<Row>& rows, std::size_t index) {
    const Row& row = rows[index];
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, row_height()};
    if (row.record == nullptr) {
      ImGui::InvisibleButton("lost", size);
      name_item("Lost and found");
      tooltip("These have lost their scene. Drag one into the scene above, or delete it.");
      paint_text(at + px(4, 4), icon::package_open, shade::warning);
      paint_text(at + px(26, 4), "Lost and found", shade::warning);
    } else {
      const WithId id(row.record->id.text());
      ImGui::SetNextItemAllowOverlap();
      const bool clicked = ImGui::InvisibleButton("row", size);
      name_item(row.record->title(), "row:");
      take_input(rows, index, clicked);
      paint_row(row, at, size);
    }
    ImGui::SetCursorScreenPos({at.x, at.y + size.y - ImGui::GetStyle().ItemSpacing.y});
    ImGui::Dummy({0, 0});
  }

  void take_input(const std::vector<Row>& rows, std::size_t index, bool clicked) {
    const Record& record = *rows[index].record;
    const bool selected = workspace.selection.contains(record.id);
    if (clicked) select(rows, index);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      &record == workspace.front() ? workspace.frame_scene() : workspace.frame(std::span(&record.id, 1));
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
      if (!selected) workspace.selection.set({record.id});
      open_menu_ = true;
    }
    if (is_object(record) && workspace.editable() &&
        ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
      if (!selected) workspace.selection.set({record.id});
      ImGui::SetDragDropPayload(selection_payload, nullptr, 0);
      ImGui::EndDragDropSource();
    }
    if (const std::vector<RecordId> assets = dragged_assets(); !assets.empty()) {
      const Record* asset = workspace.model().find_live(assets.front());
      if (asset != nullptr && can_give(*asset, record) && !dropped_assets().empty()) give(desk, *asset, record);
    } else if (can_move_selection(workspace, record) && ImGui::BeginDragDropTarget()) {
      take_drop(rows[index]);
      ImGui::EndDragDropTarget();
    }
  }

  void select(const std::vector<Row>& rows, std::size_t index) {
    const RecordId& id = rows[index].record->id;
    // A range starts from the selection also when that was made in the scene.
    if (!workspace.selection.empty() && !workspace.selection.contains(anchor_))
      anchor_ = workspace.selection.ids().back();
    const auto anchor = std::ranges::find(rows, workspace.model().find(anchor_), &Row::record);
    if (ImGui::GetIO().KeyShift && anchor != rows.end() && anchor->record != nullptr) {
      const auto from = static_cast<std::size_t>(anchor - rows.begin());
      std::vector<RecordId> ids;
      for (std::size_t i = std::min(from, index); i <= std::max(from, index); ++i) {
        if (rows[i].record != nullptr && is_object(*rows[i].record)) ids.push_back(rows[i].record->id);
      }
      return workspace.selection.set(std::move(ids));
    }
    anchor_ = id;
    ImGui::GetIO().KeyCtrl ? workspace.selection.toggle(id) : workspace.selection.set({id});
  }

  /// The edges of a row put the selection beside its record, and the middle inside it.
  void take_drop(const Row& row) {
    const auto* payload = ImGui::AcceptDragDropPayload(selection_payload, ImGuiDragDropFlags_AcceptPeekOnly);
    if (payload == nullptr) return;
    const Record& record = *row.record;
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const float share = (ImGui::GetMousePos().y - box.Min.y) / box.GetHeight();
    const bool beside = is_object(record) && record.parent != nullptr && (share < 0.28F || share > 0.72F);
    const bool first_child = beside && share > 0.5F && outline_.is_open(record) && !record.children.empty();
    const Record* parent = beside && !first_child ? record.parent : &record;
    const Record* before = nullptr;
    if (beside) before = share < 0.5F ? &record : next_sibling(workspace.model(), record);
    if (first_child) before = *record.children.begin();

    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const float y = share < 0.5F ? box.Min.y : box.Max.y;
    const float x = box.Min.x + indent_of(row) + px(first_child ? 34 : 18);
    beside ? list.AddRectFilled({x, y - px(1)}, {box.Max.x, y + px(1)}, shade::accent)
           : list.AddRect(box.Min, box.Max, shade::accent, px(5), px(2));
    if (!payload->IsDelivery()) return;
    move_selection(workspace, *parent, before);
    outline_.set_open(*parent, true);
  }

  /// Names what is being dragged, and scrolls at the edges of the panel.
  void continue_drag() {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !payload->IsDataType(selection_payload)) return;
    ImGui::SetTooltip("%s", subject(workspace.selection.top_objects(workspace.model())).c_str());
    const float y = ImGui::GetMousePos().y - ImGui::GetWindowPos().y;
    const float push = y < px(16) ? -1.F : y > ImGui::GetWindowHeight() - px(16) ? 1.F : 0.F;
    if (push == 0) return;
    ImGui::SetScrollY(ImGui::GetScrollY() + push * px(10));
    redraw_in(0.016);
  }

  void paint_row(const Row& row, ImVec2 at, ImVec2 size) {
    const Record& record = *row.record;
    const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         ImRect(at, at + size).Contains(ImGui::GetMousePos());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (const bool selected = workspace.selection.contains(record.id); selected || hovered) {
      list.AddRectFilled(at, at + size, selected ? shade::selected : shade::field, px(5));
    }
    for (const Teammate& teammate : workspace.teammates()) {
      if (!std::ranges::contains(teammate.presence.selection, record.id)) continue;
      list.AddRectFilled(at + px(0, 3), at + ImVec2(px(3), size.y - px(3)), shade::of(teammate.color), px(2));
    }
    paint_highlight(record, at, size);
    const ImVec2 start = at + ImVec2(indent_of(row), 0);
    if (!record.children.empty() && &record != workspace.front() && query_.empty()) {
      const bool open = outline_.is_open(record);
      if (small_button("open:", record, open ? icon::chevron_down : icon::chevron_right, start)) {
        outline_.set_open(record, !open);
      }
    }
    const Item* item = workspace.stage().find(record.id);
    const bool dim = item != nullptr && !item->visible;
    const bool instance = record.is("instance");
    paint_text(start + px(21, 4), kind_icon(record), dim ? shade::faint : instance ? shade::accent : shade::muted);
    const float right = record.is(Family::object) ? draw_flags(record, at + ImVec2(size.x, 0), hovered) : at.x + size.x;
    if (renaming_ == record.id) return draw_name_field(record, start + px(38, 0));
    const float room = right - start.x - px(44);
    paint_text(start + px(42, 4), record.title(), dim ? shade::faint : instance ? shade::accent : shade::text, room);
    const std::string note = note_on(record);
    const float taken = note.empty() ? room : text_width(record.title()) + px(8);
    if (room - taken > px(32)) paint_text(start + ImVec2(px(42) + taken, px(4)), note, shade::faint, room - taken);
  }

  /// What follows a name: an instance's prefab, or how much a tile layer holds.
  std::string note_on(const Record& record) {
    if (record.grid != nullptr) return record.grid->filled() == 0 ? "empty" : counted(record.grid->filled(), "tile");
    if (!record.is("instance")) return {};
    const Record* prefab = workspace.model().find_live(record.get(props::prefab));
    if (prefab == nullptr) return "no prefab";
    return record.title().starts_with(prefab->title()) ? "" : std::string(prefab->title());
  }

  /// A closed row lights up for what is inside it.
  void find_lit_rows() {
    lit_rows_.clear();
    for (const Highlights::Highlight& highlight : workspace.highlights.lit()) {
      for (const RecordId& id : highlight.records) {
        const Record* shown = workspace.model().find_live(id);
        for (const Record* above = shown; above != nullptr && query_.empty(); above = above->parent) {
          if (above->parent != nullptr && !outline_.is_open(*above)) shown = above;
        }
        if (shown != nullptr) lit_rows_[shown] = &highlight;
      }
    }
  }

  void paint_highlight(const Record& record, ImVec2 at, ImVec2 size) {
    const auto lit = lit_rows_.find(&record);
    if (lit == lit_rows_.end()) return;
    const ImU32 color = shade::of(lit->second->color);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, lit->second->strength(Highlights::Clock::now()));
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, ImGui::GetColorU32(color, 0.3F), px(5));
    const std::string tag = fmt::format("{} {}", icon::bot, lit->second->agent);
    const float width = std::min(text_width(tag), size.x / 3);
    paint_text(at + ImVec2(size.x - width - px(6), px(4)), tag, color, width);
    ImGui::PopStyleVar();
    name_area(fmt::format("lit-row:{}", record.title()), at, at + size);
  }

  static bool small_button(std::string_view role, const Record& record, std::string_view glyph, ImVec2 at) {
    ImGui::SetCursorScreenPos(at);
    const WithId id(role);
    const bool pressed = ImGui::InvisibleButton("", {px(20), row_height()});
    name_item(record.title(), role);
    paint_centered(at + ImVec2(px(10), row_height() / 2), glyph, ImGui::IsItemHovered() ? shade::text : shade::muted);
    return pressed;
  }

  /// Returns where the name has to end.
  float draw_flags(const Record& record, ImVec2 top_right, bool hovered) {
    const bool visible = record.get(props::visible);
    const bool locked = record.get(props::locked);
    hovered = hovered && workspace.editable();
    if (renaming_ == record.id || (!hovered && visible && !locked)) return top_right.x;
    if (hovered || !visible) {
      if (small_button("visible:", record, visible ? icon::eye : icon::eye_off, top_right - px(24, 0))) {
        set_values(workspace, std::span(&record.id, 1), {{props::visible.key, !visible}});
      }
      tooltip(visible ? "Hide" : "Show");
    }
    if (hovered || locked) {
      if (small_button("locked:", record, locked ? icon::lock : icon::lock_open, top_right - px(46, 0))) {
        set_values(workspace, std::span(&record.id, 1), {{props::locked.key, !locked}});
      }
      tooltip(locked ? "Unlock" : "Lock");
    }
    return top_right.x - px(46);
  }

  void draw_name_field(const Record& record, ImVec2 at) {
    ImGui::SetCursorScreenPos(at);
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(4, 4));
    text_field("New name", new_name_, "", ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (!ImGui::IsItemDeactivated()) return;
    renaming_ = {};
    if (new_name_ != record.title()) set_values(workspace, std::span(&record.id, 1), {{props::name.key, new_name_}});
  }

  Outline outline_;
  std::string query_;
  std::unordered_map<const Record*, const Highlights::Highlight*> lit_rows_;
  std::uint64_t seen_selection_ = 0;
  /// Where a range selected with Shift starts.
  RecordId anchor_;
  RecordId renaming_;
  std::string new_name_;
  bool focus_name_ = false;
  int renaming_since_ = 0;
  bool open_menu_ = false;
};

}  // namespace

std::unique_ptr<Panel> outliner_panel(Desk& desk) { return std::make_unique<Outliner>(desk); }

}  // namespace troupe::editor
