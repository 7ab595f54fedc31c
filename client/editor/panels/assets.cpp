// The project's folders, scenes and assets, to open, to file, and to drag into the scene.
#include <imgui_internal.h>

#include "client/editor/assets/library.hpp"
#include "client/editor/assets/listing.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/project/background.hpp"
#include "client/editor/project/edits.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/start_scene.hpp"
#include "core/scene/pictures.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::editor {
namespace {

ImVec2 tile_size() { return px(92, 102); }

std::size_t count_parts(const Record& record) {
  if (!record.is(Family::asset) || record.holds_objects() || record.is("vectorart")) return 0;
  const auto count = std::ranges::count_if(record.children, [](const Record* part) { return is_listed_part(*part); });
  // Its only frame is the picture itself.
  return record.is("pixelart") && count == 1 ? 0 : static_cast<std::size_t>(count);
}

std::string description(const Model& model, const Record& record) {
  std::string text = fmt::format("{} {}", record.kind->label, in_quotes(record.title()));
  if (is_image_asset(record) || record.is("frame")) {
    const Vec2 size = picture_of(model, record.id).size;
    text += fmt::format(", {} × {}", size.x, size.y);
  }
  if (const std::string place = whereabouts(record); !place.empty()) text += ", in " + place;
  const bool opens = record.is(Family::folder) || has_tab(record) || record.is(Family::part);
  const bool placed = !record.is(Family::folder) && !record.is(Family::scene);
  return text + (opens ? "\nDouble-click to open it." : "") + (placed ? "\nDrag it into the scene." : "");
}

void paint_corner_mark(ImVec2 center, std::string_view glyph, ImU32 plate, ImU32 ink) {
  ImGui::GetWindowDrawList()->AddCircleFilled(center, px(10), plate);
  ImGui::PushFont(nullptr, 13);
  paint_centered(center, glyph, ink);
  ImGui::PopFont();
}

class Assets : public Panel {
 public:
  using Panel::Panel;

  void update() override {
    const Record* folder = workspace.model().find(desk.folder);
    while (folder != nullptr && !(folder->live() && folder->is(Family::folder))) folder = folder->parent;
    desk.folder = folder != nullptr ? folder->id : RecordId();
    const Record* record = workspace.model().find_live(desk.rename);
    if (record == nullptr || !(is_filed(*record) || record->is(Family::part))) return;
    // The outliner and the inspector have these too.
    const bool elsewhere = record->is(Family::part) || (record->is(Family::scene) && record == workspace.scene());
    if (elsewhere && workspace.selection.version() != own_selection_) return;
    show_in_assets(desk, std::exchange(desk.rename, {}));
    renaming_ = record->id;
    name_ = record->title();
    focus_name_ = true;
  }

  void draw() override {
    follow_selection();
    draw_header();
    gather();
    ImGui::BeginChild("tiles");
    if (!listed_.empty()) {
      draw_tiles();
    } else if (!request_.query.empty()) {
      empty_state(icon::search, "Nothing matches", "Search by name, or by a kind such as prefab.");
    } else {
      empty_state(icon::images, desk.folder ? "This folder is empty" : "No assets yet",
                  "Drop images, fonts or maps on this window, or import them with Ctrl+I.");
    }
    if (ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
      ImGui::OpenPopup("new");
    }
    if (begin_menu("new")) {
      new_items();
      ImGui::EndPopup();
    }
    if (std::exchange(open_menu_, false)) ImGui::OpenPopup("context");
    if (begin_menu("context")) {
      context_items();
      ImGui::EndPopup();
    }
    ImGui::EndChild();
  }

 private:
  void gather() {
    const Model& model = workspace.model();
    const auto changed = watch_.take(workspace);
    const bool stale = !changed || std::ranges::any_of(*changed, [&](const RecordId& id) {
      const Record* record = model.find(id);
      return record == nullptr || !record->is(Family::object);
    });
    request_.folder = desk.folder;
    if (!stale && request_ == listed_for_) return;
    listed_for_ = request_;
    listed_ = list_assets(model, request_);
    const Record* start = start_scene(model);
    start_ = start != nullptr ? start->id : RecordId();
  }

  /// Goes to what was just imported, made or found.
  void follow_selection() {
    const std::uint64_t version = workspace.selection.version();
    const bool asked = std::exchange(desk.library->reveal, false);
    if ((std::exchange(seen_selection_, version) == version || version == own_selection_) && !asked) return;
    const auto chosen = chosen_assets(workspace);
    if (chosen.empty()) return;
    const Record& record = *chosen.back();
    // A part is mostly chosen in its asset's tab, and the open scene in the outliner.
    if (!asked && (record.is(Family::part) || &record == workspace.scene())) return;
    scroll_to_ = record.id;
    gather();
    if (std::ranges::contains(listed_, record.id)) return;
    const Record* filed = record.is(Family::part) ? record.home() : &record;
    if (filed == nullptr) return;
    if (filed != &record) request_.unfolded.insert(filed->id);
    enter(filed->parent);
  }

  void enter(const Record* folder) {
    desk.folder = folder != nullptr ? folder->id : RecordId();
    request_.query.clear();
  }

  void choose(std::vector<RecordId> ids) {
    workspace.selection.set(std::move(ids));
    own_selection_ = workspace.selection.version();
  }

  void draw_header() {
    const float buttons = 2 * (ImGui::GetFrameHeight() + px(2));
    const float search = std::clamp(ImGui::GetContentRegionAvail().x * 0.3F, px(70), px(200));
    const float room = ImGui::GetContentRegionAvail().x - buttons - search - px(8);
    std::vector<const Record*> path;
    for (const Record* folder = workspace.model().find_live(desk.folder); folder != nullptr; folder = folder->parent) {
      path.insert(path.begin(), folder);
    }
    path.insert(path.begin(), nullptr);
    // Where the path is long its middle is left out.
    const auto fitting = static_cast<std::size_t>(std::max(3.F, room / px(90)));
    if (path.size() > fitting) path.erase(path.begin() + 1, path.end() - static_cast<std::ptrdiff_t>(fitting - 1));
    for (const Record* folder : path) {
      draw_crumb(folder, std::max(px(16), room / static_cast<float>(path.size())), folder == path.back());
      ImGui::SameLine(0, 0);
    }
    ImGui::Dummy({0, 0});
    align_right(search + buttons);
    ImGui::SetNextItemWidth(search);
    text_field("Search the assets", request_.query, "Search", ImGuiInputTextFlags_EscapeClearsAll);
    ImGui::SameLine(0, px(2));
    if (begin_menu_below("new", icon_button(icon::plus, "New", {.enabled = workspace.editable()}))) {
      new_items();
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(2));
    action_button(desk, "Import…", "Import");
    name_item("Import");
  }

  void draw_crumb(const Record* folder, float widest, bool last) {
    const std::string title = folder != nullptr ? printable(folder->title(), 60) : "All assets";
    const WithId id(folder != nullptr ? std::string_view(folder->id.text()) : "top");
    const float arrow = folder != nullptr ? px(14) : 0;
    const float width = std::min(widest, text_width(title) + px(12) + arrow);
    if (ImGui::InvisibleButton("crumb", {width, ImGui::GetFrameHeight()})) enter(folder);
    name_item(title, "folder:");
    const ImVec2 at = ImGui::GetItemRectMin() + ImVec2(0, ImGui::GetStyle().FramePadding.y);
    if (folder != nullptr) paint_text(at, icon::chevron_right, shade::faint);
    paint_text(at + ImVec2(arrow + px(6), 0), title, last || ImGui::IsItemHovered() ? shade::text : shade::muted,
               width - arrow - px(10));
    take_drop(folder);
  }

  /// Files what is dropped on the last widget in `folder`, which is null for the top level.
  void take_drop(const Record* folder) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_RectOnly)) return;
    Records moving;
    for (const RecordId& id : dragged_assets()) {
      const Record* record = workspace.model().find_live(id);
      const bool own_place =
          record != nullptr && (record->parent == folder || (folder != nullptr && folder->within(*record)));
      if (record != nullptr && is_filed(*record) && !own_place) moving.push_back(record);
    }
    if (moving.empty() || dropped_assets().empty()) return;
    JsonArray steps;
    for (const Record* record : moving) {
      steps.push_back(JsonObject{{"command", "move"},
                                 {"id", record->id.text()},
                                 {"parent", folder != nullptr ? Json(folder->id.text()) : Json()}});
    }
    const std::string label = fmt::format(
        "Move {} {}", subject(moving), folder != nullptr ? "into " + in_quotes(folder->title()) : "to the top level");
    workspace.run(JsonObject{{"label", label}, {"steps", std::move(steps)}});
  }

  void draw_tiles() {
    const auto columns = static_cast<std::size_t>(std::max(1.F, ImGui::GetContentRegionAvail().x / tile_size().x));
    const auto row_of = [&](const RecordId& id) {
      const auto found = std::ranges::find(listed_, id);
      return found == listed_.end() ? -1
                                    : static_cast<int>(static_cast<std::size_t>(found - listed_.begin()) / columns);
    };
    if (std::exchange(scrolled_folder_, request_.folder) != request_.folder) {
      ImGui::SetScrollY(0);
      redraw_in(0);
    }
    if (const int row = scroll_to_ ? row_of(std::exchange(scroll_to_, {})) : -1; row >= 0) {
      ImGui::SetScrollY(static_cast<float>(row) * tile_size().y);
      redraw_in(0);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>((listed_.size() + columns - 1) / columns), tile_size().y);
    if (const int row = renaming_ ? row_of(renaming_) : -1; row >= 0) {
      clipper.IncludeItemByIndex(row);
    } else {
      renaming_ = {};
    }
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        const ImVec2 start = ImGui::GetCursorScreenPos();
        const std::size_t first = static_cast<std::size_t>(row) * columns;
        for (std::size_t i = first; i < std::min(listed_.size(), first + columns); ++i) {
          ImGui::SetCursorScreenPos(start + ImVec2(static_cast<float>(i - first) * tile_size().x, 0));
          if (const Record* record = workspace.model().find_live(listed_[i])) draw_tile(*record, i);
        }
        ImGui::SetCursorScreenPos(start);
        ImGui::Dummy({0, tile_size().y});
      }
    }
    ImGui::PopStyleVar();
  }

  void draw_tile(const Record& record, std::size_t index) {
    const WithId id(record.id.text());
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemAllowOverlap();
    const bool clicked = ImGui::InvisibleButton("tile", tile_size());
    name_item(record.title(), "asset:");
    const bool hovered = ImGui::IsItemHovered();
    const bool selected = workspace.selection.contains(record.id);
    if (hovered) tooltip(description(workspace.model(), record));
    if (ImGui::IsItemActive()) drag(record, selected);
    if (record.is(Family::folder)) take_drop(&record);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (record.is(Family::part)) list.AddRectFilled(at + px(0, 2), at + tile_size() - px(0, 2), shade::field);
    if (selected || hovered) list.AddRectFilled(at, at + tile_size(), selected ? shade::selected : shade::field, px(6));
    paint_thumbnail(desk, record, at + px(10, 6), px(72));
    if (!record.is(Family::folder) && !record.is("texture") && !record.is("frame")) {
      paint_corner_mark(at + px(16, 70), kind_icon(record), shade::raised, shade::text);
    }
    if (record.id == start_) {
      paint_corner_mark(at + px(76, 13), icon::flag, shade::good, shade::window);
      name_area(fmt::format("start:{}", record.title()), at + px(66, 3), at + px(86, 23));
    }
    const float room = tile_size().x - px(8);
    paint_text(at + px(4, 81) + ImVec2(std::max(0.F, room - text_width(record.title())) / 2, 0), record.title(),
               selected ? shade::text : shade::muted, room);
    if (count_parts(record) > 0) draw_unfolder(record, at);
    if (record.id == renaming_) draw_name_field(record, at);

    if (clicked) ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2 ? open(record) : click(record, index);
    if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
      choose(selected ? workspace.selection.ids() : std::vector{record.id});
      open_menu_ = true;
    }
  }

  void drag(const Record& record, bool selected) {
    std::vector ids{record.id};
    for (const Record* other : selected ? chosen_assets(workspace) : Records()) {
      if (other != &record) ids.push_back(other->id);
    }
    drag_assets(desk, ids);
  }

  void draw_unfolder(const Record& asset, ImVec2 tile) {
    const bool unfolded = request_.unfolded.contains(asset.id);
    ImGui::SetCursorScreenPos(tile + px(68, 58));
    if (ImGui::InvisibleButton("unfold", px(22, 22)) && request_.unfolded.erase(asset.id) == 0) {
      request_.unfolded.insert(asset.id);
    }
    name_item(asset.title(), "unfold:");
    tooltip(fmt::format("{} its {}", unfolded ? "Hide" : "Show", counted(count_parts(asset), "part")));
    paint_corner_mark(tile + px(78, 70), unfolded ? icon::chevron_left : icon::chevron_right,
                      ImGui::IsItemHovered() ? shade::primary : shade::raised, shade::text);
  }

  void draw_name_field(const Record& record, ImVec2 tile) {
    ImGui::SetCursorScreenPos(tile + px(0, 78));
    ImGui::GetWindowDrawList()->AddRectFilled(tile + px(0, 78), tile + tile_size(), shade::window, px(4));
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(tile_size().x);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(4, 3));
    text_field("New name", name_, {}, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (!ImGui::IsItemDeactivated()) return;
    renaming_ = {};
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) || name_.empty() || name_ == record.title()) return;
    set_values(workspace, std::span(&record.id, 1), {{props::name.key, name_}});
  }

  void click(const Record& record, std::size_t index) {
    const ImGuiIO& io = ImGui::GetIO();
    std::vector<RecordId> ids;
    for (const Record* chosen : io.KeyCtrl ? chosen_assets(workspace) : Records()) ids.push_back(chosen->id);
    const auto anchor = io.KeyShift ? std::ranges::find(listed_, anchor_) : listed_.end();
    if (anchor != listed_.end()) {
      const auto here = listed_.begin() + static_cast<std::ptrdiff_t>(index);
      ids.insert(ids.end(), std::min(anchor, here), std::max(anchor, here) + 1);
    } else {
      anchor_ = record.id;
      if (std::erase(ids, record.id) == 0) ids.push_back(record.id);
    }
    choose(std::move(ids));
  }

  void open(const Record& record) {
    if (record.is(Family::folder)) {
      enter(&record);
      return choose({});
    }
    if (record.is(Family::part)) return workspace.go_to(record.id);
    if (!workspace.open(record.id)) desk.shell.preferences.reveal("Inspector");
  }

  void new_items() {
    action_item(desk, action_named("Add scene"));
    action_items(desk, "Add/Asset");
    ImGui::Separator();
    action_item(desk, action_named("Import…"));
  }

  void context_items() {
    const Records chosen = chosen_assets(workspace);
    if (chosen.empty()) return ImGui::CloseCurrentPopup();
    const Record& first = *chosen.front();
    if (chosen.size() == 1 && (first.is(Family::folder) || first.is(Family::part) || editor::has_tab(first))) {
      if (menu_item("Open", {icon::square_arrow_out_up_right})) open(first);
    }
    for (const std::string_view title : {"Make it the start scene", "Replace the image…", "Make a tileset"}) {
      if (const Action& action = action_named(title); action.enabled(desk)) action_item(desk, action);
    }
    action_item(desk, action_named("Where is this used?"));
    ImGui::Separator();
    if (workspace.looking_back()) return restore_items(desk);
    for (const std::string_view title : {"Rename", "Duplicate", "Delete", "Comment on the selection"}) {
      action_item(desk, action_named(title));
    }
  }

  ListingRequest request_;
  ListingRequest listed_for_;
  std::vector<RecordId> listed_;
  RecordId start_;
  ChangeWatch watch_;

  std::uint64_t seen_selection_ = 0;
  /// The version of the selection that was last made here.
  std::uint64_t own_selection_ = 0;
  RecordId anchor_;
  RecordId scroll_to_;
  RecordId scrolled_folder_;
  bool open_menu_ = false;

  RecordId renaming_;
  std::string name_;
  bool focus_name_ = false;
};

}  // namespace

std::unique_ptr<Panel> assets_panel(Desk& desk) { return std::make_unique<Assets>(desk); }

}  // namespace troupe::editor
