#include "client/editor/tabs/tabs.hpp"

#include <imgui_internal.h>

#include "client/editor/assets/library.hpp"
#include "client/editor/graphs/behaviours.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/play/game_tab.hpp"
#include "client/editor/view/scene_view.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

struct TabKind {
  std::string_view kind;
  /// None for what holds objects, which the scene view shows.
  std::unique_ptr<AssetTab> (*make)(Desk&) = nullptr;
};
constexpr TabKind tab_kinds[] = {{"scene"},
                                 {"prefab"},
                                 {"texture", texture_tab},
                                 {"tileset", tileset_tab},
                                 {"graph", graph_tab},
                                 {"machine", machine_tab},
                                 {"variables", variables_tab},
                                 {"struct", struct_tab},
                                 {"timeline", timeline_tab},
                                 {"curve", curve_tab},
                                 {"sound", sound_tab},
                                 {"music", sound_tab},
                                 {"pixelart", pixel_tab},
                                 {"vectorart", vector_tab},
                                 {"particles", effect_tab},
                                 {"shader", effect_tab}};

const TabKind* tab_kind(const Record& record) {
  const auto* found = std::ranges::find_if(tab_kinds, [&](const TabKind& row) { return record.is(row.kind); });
  return found != std::end(tab_kinds) ? found : nullptr;
}

constexpr const char* tab_payload = "document";
constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
constexpr ImU32 prefab_color = IM_COL32(94, 214, 200, 255);

float strip_height() { return ImGui::GetFrameHeight() + px(4); }

RecordId dragged_tab() {
  const ImGuiPayload* payload = ImGui::GetDragDropPayload();
  return payload != nullptr && payload->IsDataType(tab_payload) ? RecordId(static_cast<const char*>(payload->Data))
                                                                : RecordId();
}

struct TabLook {
  std::string_view title;
  std::string_view glyph;
  ImU32 color;
  bool in_front;
  bool hovered;
  /// Whether its glyph has its colour while it is not in front.
  bool marked;
};

void paint_tab(const ImRect& area, const TabLook& look) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (look.in_front || look.hovered)
    list.AddRectFilled(area.Min, area.Max, look.in_front ? shade::panel : shade::field);
  if (look.in_front) list.AddRectFilled(area.Min, {area.Max.x, area.Min.y + px(2)}, look.color);
  const ImVec2 text = area.Min + ImVec2(px(10), std::floor((strip_height() - ImGui::GetFontSize()) / 2));
  paint_text(text, look.glyph, look.in_front || look.marked ? look.color : shade::faint);
  paint_text(text + px(22, 0), look.title, look.in_front ? shade::text : shade::muted, area.GetWidth() - px(58));
}

/// Returns whether the tab is to close. `tip` is a tooltip and its shortcut.
bool draw_cross(const ImRect& tab, std::string_view title, bool in_front, bool hovered,
                std::pair<const char*, const char*> tip) {
  ImGui::SameLine(0, 0);
  ImGui::SetCursorScreenPos({tab.Max.x - px(26), tab.Min.y});
  const bool crossed = ImGui::InvisibleButton("close", {px(26), strip_height()});
  name_item(title, "close:");
  tooltip(tip.first, tip.second);
  const ImVec2 cross{tab.Max.x - px(15), tab.GetCenter().y};
  if (ImGui::IsItemHovered())
    ImGui::GetWindowDrawList()->AddRectFilled(cross - px(9, 9), cross + px(9, 9), shade::hover, px(4));
  if (in_front || hovered) paint_centered(cross, icon::x, ImGui::IsItemHovered() ? shade::text : shade::faint);
  return crossed || (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Middle));
}

void draw_prefab_banner(const Record& prefab) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 end = at + ImVec2(ImGui::GetWindowWidth(), px(26));
  ImGui::GetWindowDrawList()->AddRectFilled(at, end, shade::with_alpha(prefab_color, 56));
  name_area("Prefab banner", at, end);
  paint_text(at + px(10, 4), kind_icon(prefab), prefab_color);
  paint_text(at + px(34, 4),
             fmt::format("Editing the prefab {}. Its instances follow every change.", in_quotes(prefab.title())),
             shade::text, end.x - at.x - px(42));
  ImGui::SetCursorScreenPos({at.x, end.y});
}

}  // namespace

bool has_tab(const Record& record) { return tab_kind(record) != nullptr; }

Tabs::Tabs(Desk& desk) : desk_(desk), workspace_(desk.workspace), view_(std::make_unique<SceneView>(desk)) {}
Tabs::~Tabs() = default;

bool Tabs::has_picture() const { return view_->has_picture(); }

AssetTab* Tabs::front_asset_tab() {
  const Record* front = desk_.playing->in_front() ? nullptr : workspace_.front();
  const RecordId id = front != nullptr ? front->id : RecordId();
  if (const auto left = asset_tabs_.find(std::exchange(last_front_, id));
      left != asset_tabs_.end() && left->first != id) {
    left->second.second->leave();
  }
  const TabKind* kind = front != nullptr ? tab_kind(*front) : nullptr;
  if (kind == nullptr || kind->make == nullptr) return nullptr;
  auto& [made_for, tab] = asset_tabs_[id];
  if (std::exchange(made_for, front->kind) != front->kind) tab = kind->make(desk_);
  return tab.get();
}

bool Tabs::take_keys() {
  AssetTab* tab = front_asset_tab();
  if (desk_.playing->has_keys()) {
    run_play_shortcuts(desk_);
    return true;
  }
  // The function keys type nothing, so they work in a field too, and end the typing.
  const bool typing = ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (typing && (ImGui::IsKeyPressed(ImGuiKey_F5, false) || ImGui::IsKeyPressed(ImGuiKey_F6, false))) {
    ImGui::ClearActiveID();
    run_play_shortcuts(desk_);
    return true;
  }
  if (desk_.playing->in_front() && !desk_.keys_taken && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_W)) {
    desk_.playing->stop();
    return true;
  }
  if (tab == nullptr || desk_.keys_taken) return false;
  if (tab->take_keys(*workspace_.front())) return true;
  if (!ImGui::IsKeyPressed(ImGuiKey_Escape, false) || workspace_.open_thread || desk_.comments.new_spot) return false;
  if (workspace_.looking_back() && workspace_.selection.empty()) {
    desk_.lookback.close();
  } else {
    workspace_.followed() != nullptr ? workspace_.follow(0) : workspace_.selection.set({});
  }
  return true;
}

bool Tabs::take_files(const std::vector<std::filesystem::path>& paths) {
  if (desk_.playing->in_front() && paths.size() == 1 && paths.front().extension() == ".json") {
    desk_.playing->replay(paths.front());
    return true;
  }
  AssetTab* tab = front_asset_tab();
  return tab != nullptr && workspace_.pointer && tab->take_files(*workspace_.front(), paths);
}

void Tabs::draw() {
  const auto open = workspace_.tabs();
  std::erase_if(asset_tabs_, [&](const auto& entry) { return !std::ranges::contains(open, entry.first, &Record::id); });
  if (!desk_.playing->open()) game_.reset();
  const bool any = !open.empty() || workspace_.last_closed() || desk_.playing->open();
  if (any) draw_strip();
  ImGui::SetCursorPos({0, any ? strip_height() : 0});
  const Record* front = desk_.playing->in_front() ? nullptr : workspace_.front();
  if (front != nullptr && front->is("prefab") && !desk_.review.visited_scene()) draw_prefab_banner(*front);
  ImGui::BeginChild("front", {0, 0}, 0, fixed);
  draw_front();
  ImGui::EndChild();
}

void Tabs::draw_front() {
  AssetTab* tab = front_asset_tab();
  desk_.playing->shown.hovered = false;
  desk_.playing->shown.inset = tab != nullptr && desk_.playing->going() && is_behaviour_asset(*workspace_.front());
  if (desk_.playing->open() && !game_) game_ = std::make_unique<GameTab>(desk_);
  if (desk_.playing->in_front()) {
    workspace_.pointer.reset();
    return view_->draw_over(game_->draw());
  }
  const bool all_closed = workspace_.front() == nullptr && workspace_.last_closed();
  if (desk_.review.visited_scene() || (tab == nullptr && !all_closed)) return view_->draw();
  workspace_.pointer.reset();
  const Box window{vec(ImGui::GetWindowPos()), vec(ImGui::GetWindowPos() + ImGui::GetWindowSize())};
  if (tab != nullptr) {
    const Record& asset = *workspace_.front();
    const WithId id(asset.id.text());
    tab->draw(asset);
    if (desk_.playing->shown.inset && desk_.playing->going()) game_->draw_inset(window);
  } else {
    empty_state(icon::app_window, "No tab is open", "Double-click a scene or an asset in the Assets panel.");
    const Action& reopen = action_named("Reopen the closed tab");
    ImGui::SetCursorPosX((ImGui::GetWindowWidth() - button_width(reopen.title, true)) / 2);
    if (button(reopen.title, {Tone::primary, reopen.glyph})) reopen.run(desk_);
  }
  view_->draw_over(tab != nullptr && !workspace_.camera.area.empty() ? workspace_.camera.area : window);
}

void Tabs::draw_strip() {
  const float room = std::max(px(40), ImGui::GetWindowWidth() - ImGui::GetFrameHeight() - px(8));
  const auto open = workspace_.tabs();
  // Tabs narrow to fit, and past a point they scroll.
  const float widest =
      std::clamp(std::floor(room / static_cast<float>(std::max<std::size_t>(1, open.size()))), px(110), px(210));
  ImGui::SetCursorPos({0, 0});
  ImGui::BeginChild("tabs", {room, strip_height()}, 0, fixed);
  if (ImGui::IsWindowHovered() && ImGui::GetIO().MouseWheel != 0) {
    ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * px(60));
  }
  if (desk_.playing->open()) {
    draw_game_tab(text_width("Game") + px(62));
    ImGui::SameLine(0, 0);
  }
  for (const Record* record : open) {
    const WithId id(record->id.text());
    draw_tab(*record, std::min(widest, text_width(printable(record->title(), 60)) + px(62)));
    ImGui::SameLine(0, 0);
  }
  ImGui::Dummy({0, 0});
  ImGui::EndChild();
  ImGui::SetCursorPos({room + px(4), px(2)});
  if (begin_menu_below("documents", icon_button(icon::chevron_down, "Open a scene or a tab"))) {
    draw_list_menu();
    ImGui::EndPopup();
  }
}

void Tabs::draw_tab(const Record& record, float width) {
  const bool in_front = &record == workspace_.front() && !desk_.playing->in_front();
  ImGui::SetNextItemAllowOverlap();
  if (ImGui::InvisibleButton("tab", {width, strip_height()})) workspace_.open(record.id);
  name_item(record.title(), "document:");
  const ImVec2 at = ImGui::GetItemRectMin();
  const ImVec2 end = ImGui::GetItemRectMax();
  if (in_front && !ImGui::IsWindowAppearing() && std::exchange(scrolled_to_, record.id) != record.id) {
    ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeX);
    redraw_in(0);
  }
  const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                       ImRect(at, end).Contains(ImGui::GetMousePos());
  const std::string place = whereabouts(record);
  tooltip(fmt::format("{} {}{}", record.kind->label, in_quotes(record.title()), place.empty() ? "" : " in " + place));
  if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
    ImGui::SetDragDropPayload(tab_payload, record.id.text().c_str(), record.id.text().size() + 1);
    ImGui::EndDragDropSource();
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = record.is("prefab") ? prefab_color : shade::accent;
  paint_tab({at, end}, {record.title(), kind_icon(record), color, in_front, hovered, record.is("prefab")});

  if (const RecordId dragged = dragged_tab(); dragged && hovered && dragged != record.id) {
    const auto open = workspace_.tabs();
    const auto here = std::ranges::find(open, &record);
    const bool rightwards = std::ranges::find(open, dragged, &Record::id) < here;
    const float x = rightwards ? end.x - px(2) : at.x;
    list.AddRectFilled({x, at.y}, {x + px(2), end.y}, shade::text);
    const auto before = rightwards ? here + 1 : here;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
      workspace_.move_tab(dragged, before != open.end() ? (*before)->id : RecordId());
    }
  }

  if (draw_cross({at, end}, record.title(), in_front, hovered, {"Close the tab", "Ctrl+W"}))
    workspace_.close_tab(record.id);
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("context");
  if (begin_menu("context")) {
    draw_tab_menu(record);
    ImGui::EndPopup();
  }
}

void Tabs::draw_game_tab(float width) {
  Playing& playing = *desk_.playing;
  const WithId id("game");
  ImGui::SetNextItemAllowOverlap();
  if (ImGui::InvisibleButton("tab", {width, strip_height()})) playing.show(true);
  name_item("Game", "document:");
  tooltip("The running game", "Shift+F5");
  const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const bool hovered =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && area.Contains(ImGui::GetMousePos());
  const ImU32 color = !playing.going() ? shade::muted : playing.paused() ? shade::warning : shade::good;
  paint_tab(area, {"Game", icon::gamepad_2, color, playing.in_front(), hovered, true});
  if (draw_cross(area, "Game", playing.in_front(), hovered, {"Stop the game", "F8"})) playing.stop();
}

void Tabs::draw_tab_menu(const Record& record) {
  if (menu_item("Close the tab", {icon::x, "Ctrl+W"})) workspace_.close_tab(record.id);
  if (menu_item("Close the other tabs", {.enabled = workspace_.tabs().size() > 1})) {
    workspace_.open(record.id);
    for (const Record* other : workspace_.tabs()) {
      if (other != &record) workspace_.close_tab(other->id);
    }
  }
  action_item(desk_, action_named("Reopen the closed tab"));
  ImGui::Separator();
  if (menu_item("Show in Assets", {icon::images})) show_in_assets(desk_, record.id);
  if (menu_item("Where is this used?", {icon::link})) show_uses(desk_, {record.id});
}

void Tabs::draw_list_menu() {
  std::vector<const Record*> records = workspace_.tabs();
  const std::size_t open = records.size();
  for (const Record* scene : workspace_.model().listed(Family::scene)) {
    if (!std::ranges::contains(std::span(records).first(open), scene)) records.push_back(scene);
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = *records[i];
    const WithId id(record.id.text());
    if (i == open && i > 0) ImGui::Separator();
    if (menu_item(record.title(), {.glyph = kind_icon(record), .highlighted = &record == workspace_.front()})) {
      workspace_.open(record.id);
    }
  }
  ImGui::Separator();
  action_item(desk_, action_named("Add scene"));
}

}  // namespace troupe::editor
