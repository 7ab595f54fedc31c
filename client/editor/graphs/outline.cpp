#include "client/editor/graphs/outline.hpp"

#include <imgui_internal.h>

#include "client/editor/graphs/canvas.hpp"
#include "client/editor/graphs/controls.hpp"
#include "client/editor/graphs/declarations.hpp"
#include "client/editor/graphs/plans.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using Records = std::vector<const Record*>;

class GraphOutline {
 public:
  GraphOutline(Desk& desk, Canvas& canvas)
      : desk_(desk),
        workspace_(desk.workspace),
        canvas_(canvas),
        asset_(*workspace_.front()),
        live_(live_variables(desk, asset_)) {}

  void draw() {
    const Diagram& diagram = canvas_.diagram();
    const Contents& contents = diagram.contents();
    if (asset_.is("machine")) {
      heading_row("States");
      each(contents.states, [&](const Record* state) { draw_state(*state); });
    }
    if (!contents.starts.empty()) heading_row("Events");
    each(contents.starts, [&](std::uint32_t card) { draw_start(diagram.cards()[card]); });
    draw_declared("Variables", "variable", contents.variables, "Drag one into the graph to get or set it.");
    if (asset_.is("graph")) {
      draw_declared("Inputs", "input", contents.inputs, {});
      draw_declared("Outputs", "output", contents.outputs, {});
    }
    for (const Record* shared : contents.shared) {
      if (is_effect(asset_)) break;
      const WithId id(shared->id.text());
      heading_row(shared->title());
      align_right(ImGui::GetFrameHeight());
      if (icon_button(icon::square_arrow_out_up_right, "Open these variables", {.color = shade::faint}))
        opened_ = shared->id;
      each(graphs::parts_of(*shared, "variable"), [&](const Record* variable) { draw_declared(*variable); });
    }
    // These change the Diagram, whose lists were being read.
    if (entered_) canvas_.enter(entered_);
    if (opened_) workspace_.open(opened_);
  }

 private:
  static float row_height() { return ImGui::GetFrameHeight(); }

  /// Only those in view, and the one that is being renamed.
  template <class Row>
  void each(const std::vector<Row>& rows, const auto& draw_row) {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), row_height());
    if (desk_.graphs->renaming && !rows.empty()) clipper.IncludeItemsByIndex(0, static_cast<int>(rows.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(rows[static_cast<std::size_t>(i)]);
    }
    ImGui::PopStyleVar();
    if (!rows.empty()) gap(2);
  }

  static void heading_row(std::string_view title) {
    const Strong strong;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(12);
    paint_text(ImGui::GetCursorScreenPos() + px(4, 5), title, shade::muted, width);
    ImGui::Dummy({1, ImGui::GetFrameHeight()});
  }

  static void paint_row(const ListRow& row, std::string_view title, std::string_view hint,
                        ImU32 hint_color = shade::faint) {
    const float hint_width =
        std::min(text_width(hint), std::max(row.size.x * 0.3F, row.size.x - text_width(title) - px(44)));
    paint_text(row.at + px(28, 5), title, shade::text, row.size.x - hint_width - px(40));
    paint_text(row.at + ImVec2(row.size.x - hint_width - px(6), px(5)), hint, hint_color, hint_width + 1);
  }

  void draw_state(const Record& state) {
    const WithId id(state.id.text());
    const ListRow row = list_row("state:", state.title(), row_height(), workspace_.inside == state.id);
    paint_text(row.at + px(6, 5), icon::circle_dot, shade::accent);
    paint_row(row, state.title(), {});
    if (row.clicked) entered_ = state.id;
  }

  void draw_start(const Card& card) {
    const WithId id(card.id().text());
    const ListRow row = list_row("event:", card.title, row_height(), workspace_.selection.contains(card.id()));
    paint_text(row.at + px(6, 5), card.glyph, shade::of(nature_color(card.nature)));
    const auto said =
        std::ranges::find_if(card.inputs, [](const Pin& pin) { return pin.entry == Entry::choice && !pin.initial; });
    paint_row(row, card.title, said != card.inputs.end() ? said->text[0] : card.caption);
    if (row.clicked) canvas_.show_start(card);
  }

  void draw_declared(std::string_view title, std::string_view noun, const Records& rows, std::string_view advice) {
    const WithId id(title);
    heading_row(title);
    align_right(ImGui::GetFrameHeight());
    const bool variable = noun == "variable";
    if (icon_button(icon::plus, fmt::format("Add {} {}", variable ? "a" : "an", noun),
                    {.enabled = workspace_.editable()})) {
      variable ? add_declared(desk_, asset_, noun) : declare(desk_, port_plan(canvas_.diagram(), noun));
    }
    each(rows, [&](const Record* row) { draw_declared(*row, advice); });
  }

  void draw_declared(const Record& declared, std::string_view advice = {}) {
    if (!declared.live()) return ImGui::Dummy({1, row_height()});
    const WithId id(declared.id.text());
    if (draw_renaming(desk_, declared, ImGui::GetContentRegionAvail().x)) return;
    const ListRow row =
        list_row("declared:", declared.title(), row_height(), workspace_.selection.contains(declared.id));
    if (row.clicked) workspace_.selection.set({declared.id});
    if (row.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && workspace_.editable())
      desk_.graphs->rename(declared.id);
    if (const Text about = declared.get(props::about); !about.empty() || !advice.empty())
      row_tooltip(about.empty() ? advice : about);
    if (declared.is("variable")) drag_assets(desk_, std::span(&declared.id, 1));
    const graphs::Type type = graphs::type_of(declared);
    paint_type(row.at + ImVec2(px(14), row.size.y / 2), type);
    if (const Json* now = declared.is("variable") ? live_.if_contains(declared.title()) : nullptr) {
      paint_row(row, declared.title(), live_text(*now), shade::warning);
      name_area(fmt::format("now:{}={}", declared.title(), live_text(*now)), row.at, row.at + row.size);
    } else {
      const std::string kind = graphs::type_text(workspace_.model(), type);
      paint_row(row, declared.title(), declared.get(props::exposed) ? fmt::format("{} {}", icon::eye, kind) : kind);
    }
    if (row.hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("declared");
    if (!begin_menu("declared")) return;
    declared_items(desk_, declared);
    ImGui::EndPopup();
  }

  Desk& desk_;
  Workspace& workspace_;
  Canvas& canvas_;
  const Record& asset_;
  JsonObject live_;
  RecordId entered_;
  RecordId opened_;
};

}  // namespace

bool draw_graph_outline(Desk& desk) {
  Canvas* canvas = desk.graphs->canvas;
  if (canvas == nullptr || !canvas->refresh()) return false;
  ImGui::BeginChild("graph outline");
  GraphOutline(desk, *canvas).draw();
  ImGui::EndChild();
  return true;
}

}  // namespace troupe::editor
