// The tab of a set of variables or of a struct: a table with a row for each variable or field.
#include <imgui_internal.h>

#include "client/editor/graphs/controls.hpp"
#include "client/editor/graphs/declarations.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/media_kit.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "core/base/text.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

struct Scope {
  Text word;
  std::string_view title;
};
constexpr Scope scopes[] = {{props::scopes[2], "One set for the whole run"},
                            {props::scopes[1], "A set for each scene"},
                            {props::scopes[0], "A set for each object"}};

class TableTab : public AssetTab {
 public:
  TableTab(Desk& owner, std::string_view kind) : AssetTab(owner), kind_(kind) {}

  void draw(const Record& asset) override {
    ImGui::SetCursorPos({0, 0});
    const float bar = begin_toolbar();
    draw_toolbar(asset);
    ImGui::SetCursorPos({0, bar});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 6));
    ImGui::BeginChild("table", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    draw_table(asset);
    ImGui::EndChild();
  }

 private:
  /// The widths of the columns, of which some may be zero.
  struct Columns {
    float name, type, value, saved, now, about;
  };

  bool of_variables() const { return kind_ == "variable"; }

  void draw_toolbar(const Record& asset) {
    ImGui::BeginDisabled(!workspace.editable());
    if (button(fmt::format("Add a {}", kind_), {Tone::primary, icon::plus})) add_declared(desk, asset, kind_);
    const auto* scope = std::ranges::find(scopes, asset.get(props::variables_scope), &Scope::word);
    ImGui::SameLine(0, px(8));
    if (of_variables() && begin_dropdown("Scope", scope->title, px(220))) {
      for (const Scope& one : scopes) {
        if (menu_item(one.title, {&one == scope ? icon::check : ""}))
          set_values(workspace, std::span(&asset.id, 1), {{props::variables_scope.key, one.word}});
      }
      ImGui::EndPopup();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(12));
    label(fmt::format("Rename a {}, and every use follows.", kind_), shade::faint);
  }

  void draw_table(const Record& asset) {
    const std::vector<const Record*> rows = graphs::parts_of(asset, kind_);
    if (rows.empty()) {
      return of_variables() ? empty_state(icon::variable, "No variables yet",
                                          "Add one, such as a score. Every graph can read and set it.")
                            : empty_state(icon::braces, "No fields yet",
                                          "Add some. Variables and ports can then have this struct as their type.");
    }
    const JsonObject live = of_variables() ? live_variables(desk, asset) : JsonObject();
    const float saved = of_variables() && asset.get(props::variables_scope) == props::scopes[2] ? px(56) : 0;
    const float room = std::min(ImGui::GetContentRegionAvail().x, px(1100)) - saved - ImGui::GetFrameHeight();
    const float share = std::floor(room / (live.empty() ? 4.4F : 5.1F));
    const float now = live.empty() ? 0 : std::floor(share * 0.7F);
    const Columns columns{share, share, share, saved, now, room - 3 * share - now};
    draw_headings(columns);
    const float height = ImGui::GetFrameHeightWithSpacing();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), height);
    const auto renamed = std::ranges::find(rows, desk.graphs->renaming, &Record::id);
    if (renamed != rows.end()) clipper.IncludeItemByIndex(static_cast<int>(renamed - rows.begin()));
    while (clipper.Step()) {
      for (const Record* row : std::span(rows).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart))
        draw_row(*row, columns, live.if_contains(row->title()));
    }
  }

  static void draw_headings(const Columns& columns) {
    ImVec2 at = ImGui::GetCursorScreenPos() + px(6, 5);
    const Strong strong;
    for (const auto& [title, width] : {std::pair{"Name", columns.name},
                                       {"Type", columns.type},
                                       {"Starts as", columns.value},
                                       {"Saved", columns.saved},
                                       {"Now", columns.now},
                                       {"About", columns.about}}) {
      if (width > 0) paint_text(at, title, shade::muted, width);
      at.x += width;
    }
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
  }

  void draw_row(const Record& row, const Columns& columns, const Json* now) {
    const WithId id(row.id.text());
    const std::string name(row.title());
    const float space = px(6);
    float x = ImGui::GetCursorPosX();
    const auto after = [&](float width) { ImGui::SameLine(x += width); };
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (workspace.selection.contains(row.id)) {
      ImGui::GetWindowDrawList()->AddRectFilled(corner - px(7, 0), corner + ImVec2(-px(4), ImGui::GetFrameHeight()),
                                                shade::accent, px(1));
    }
    ImGui::BeginDisabled(!workspace.editable());
    if (!draw_renaming(desk, row, columns.name - space)) {
      if (ImGui::InvisibleButton("name", {std::max(columns.name - space, 1.F), ImGui::GetFrameHeight()})) {
        workspace.selection.set({row.id});
        desk.graphs->rename(row.id);
      }
      name_item(name, "name:");
      ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(),
                                                ImGui::IsItemHovered() ? shade::hover : shade::field, px(4));
      paint_text(corner + px(8, 5), name, shade::text, columns.name - px(20));
    }
    after(columns.name);
    const graphs::Type type = graphs::type_of(row);
    paint_type(ImGui::GetCursorScreenPos() + ImVec2(px(8), ImGui::GetFrameHeight() / 2), type);
    ImGui::SetCursorPosX(x + px(20));
    if (begin_dropdown("Type of " + name, capitalized(graphs::type_text(workspace.model(), type)),
                       columns.type - px(20) - space)) {
      type_items(desk, row);
      ImGui::EndPopup();
    }
    after(columns.type);
    first_value_control(desk, row, row, "Value of " + name, columns.value - space);
    after(columns.value);
    if (columns.saved > 0) {
      ImGui::SetCursorPosX(x + px(10));
      if (checkbox("Save " + name, row.get(props::saved)))
        set_values(workspace, std::span(&row.id, 1), {{props::saved.key, !row.get(props::saved)}});
      tooltip("Keeps its value when the game is closed");
      after(columns.saved);
    }
    if (now != nullptr) {
      const ImVec2 at = ImGui::GetCursorScreenPos() + px(6, 5);
      paint_text(at, live_text(*now), shade::warning, columns.now - px(10));
      name_area(fmt::format("now:{}={}", name, live_text(*now)), at, at);
    }
    ImGui::SetCursorPosX(x += columns.now);
    draw_about(row, columns.about - space);
    ImGui::EndDisabled();
    after(columns.about);
    const bool pressed = icon_button(icon::ellipsis, "More", {.color = shade::faint});
    name_item(name, "more:");
    if (!begin_menu_below("more", pressed)) return;
    declared_items(desk, row);
    ImGui::EndPopup();
  }

  void draw_about(const Record& row, float width) {
    const std::string name = fmt::format("About {}", row.title());
    const Field field{.type = ValueType::text, .label = name};
    if (const auto edit = field_control(desk, field, {shown_value(desk, row, props::about.key)}, width))
      preview_keys(desk, {{row.id, {{props::about.key, edit->value}}}});
  }

  std::string_view kind_;
};

}  // namespace

std::unique_ptr<AssetTab> variables_tab(Desk& desk) { return std::make_unique<TableTab>(desk, "variable"); }
std::unique_ptr<AssetTab> struct_tab(Desk& desk) { return std::make_unique<TableTab>(desk, "field"); }

}  // namespace troupe::editor
