// The properties of what is selected, generated from the schema.
#include <imgui_internal.h>

#include "client/editor/graphs/rows.hpp"
#include "client/editor/inspector/custom_properties.hpp"
#include "client/editor/inspector/instance_section.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/inspector/shared_fields.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/rows.hpp"
#include "client/editor/panels/field_control.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/physics/rows.hpp"
#include "client/editor/project/edits.hpp"
#include "core/commands/step.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::editor {
namespace {

class Inspector : public Panel {
 public:
  using Panel::Panel;

  void draw() override {
    fields_.update(workspace);
    if (!fields_.finished()) redraw_in(workspace.previews().empty() ? 0 : 0.1);
    if (records_.empty()) return empty_state(icon::sliders_horizontal, "Nothing to inspect", "Select something.");
    // Text half typed for one selection must never land in the same field of the next.
    const WithId id(static_cast<int>(workspace.selection.version()));
    draw_title();
    if (rows_.empty() && !fields_.finished()) return label("  Comparing their properties…", shade::muted);
    ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, 0.8F);  // A viewer is here to read it.
    const Record* only = records_.size() == 1 ? records_.front() : nullptr;
    // What is seldom changed comes last, after the team's own properties.
    const auto section = [](const Row& row) { return row.field->section; };
    const auto appearance = std::ranges::find(rows_, "Appearance", section);
    const auto seldom = std::ranges::find(appearance, rows_.end(), "Drawing order", section);
    draw_rows({rows_.begin(), appearance}, only);
    if (only != nullptr) {
      for (const auto more : {draw_physics_rows, draw_media_rows}) more(desk, *only);
      draw_graph_rows(desk, *only);
    }
    draw_rows({appearance, seldom}, only);
    if (only != nullptr && !only->is(Family::folder) &&
        (!only->is(Family::part) || only->is("frame") || only->is("animation") || only->is("terrainset") ||
         only->is("terrain"))) {
      draw_section("Properties");
      while_editable([&] {
        draw_custom_properties(desk, *only);
        draw_other_keys(*only);
      });
    }
    draw_rows({seldom, rows_.end()}, only);
    ImGui::PopStyleVar();
  }

 private:
  using Row = SharedFields::Row;

  void while_editable(const std::function<void()>& draw_controls) {
    ImGui::BeginDisabled(!workspace.editable());
    draw_controls();
    ImGui::EndDisabled();
  }

  void draw_rows(std::span<const Row> rows, const Record* only) {
    std::string_view section;
    for (const Row& row : rows) {
      if (std::exchange(section, row.field->section) != row.field->section) draw_section(section);
      while_editable([&] { draw_row(row); });
      if (only == nullptr || !only->is("instance") || row.field->key != props::prefab.key) continue;
      instance_.draw_buttons(*only);
      instance_.draw_objects(*only);
    }
  }

  void draw_title() {
    const Record& first = *records_.front();
    ImGui::SetCursorPosX(px(6));
    label(records_.size() == 1 ? kind_icon(first) : icon::square_dashed, shade::accent);
    ImGui::SameLine();
    heading(records_.size() > 1 ? fields_.summary()
                                : std::string(first.kind != nullptr ? first.kind->label : first.title()));
    if (records_.size() == 1 && first.kind != nullptr) tooltip(first.kind->help);
    if (records_.size() == 1 && first.kind == nullptr) {
      paragraph(
          fmt::format("This version of Troupe does not know the kind \"{}\". Its keys are kept.", first.kind_name()));
    }
    constexpr std::array<Text, 8> pictured{"pixelart",  "vectorart", "texture", "frame",
                                           "animation", "tileset",   "prefab",  "font"};
    if (records_.size() == 1 && std::ranges::contains(pictured, first.kind_name())) {
      const float side = std::min(ImGui::GetContentRegionAvail().x, px(140));
      paint_thumbnail(desk, first,
                      ImGui::GetCursorScreenPos() + ImVec2((ImGui::GetContentRegionAvail().x - side) / 2, 0), side);
      ImGui::Dummy({0, side});
    }
  }

  void draw_row(const Row& row) {
    const Field& field = *row.field;
    const WithId id(field.key);
    const float width = draw_row_name(field.label, field.help);
    SharedValue shared = row.shared;
    if (const auto shown = workspace.previews().find(records_.front()->id); shown != workspace.previews().end()) {
      if (const Json* value = shown->second.if_contains(field.key)) shared.value = *value;
    }
    if (field.key == props::name.key && desk.rename && records_.back()->is(Family::part)) {
      desk.rename = {};
      ImGui::SetKeyboardFocusHere();
    }
    const auto edit = field_control(desk, field, shared, width);
    if (edit) preview(field, *edit);
    if (!row.changed || field.derived || field.key == props::name.key || field.type == ValueType::points) return;
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::rotate_ccw, "Reset to the default", {.color = shade::faint})) preview(field, {});
    name_item(field.label, "reset:");
  }

  void preview(const Field& field, const FieldEdit& edit) {
    Previews previews;
    for (const Record* record : records_) {
      Json value = edit.value;
      if (edit.part) value.at(1 - *edit.part) = value_of(workspace.model(), *record, field.key).at(1 - *edit.part);
      JsonObject& keys = previews[record->id];
      // A polygon or a line with no points would be nothing to see.
      if (field.key == props::shape.key && value.is_string() && record->get(props::points).empty()) {
        keys = first_values(value.get_string());
      }
      if (const auto position =
              field.key == props::anchor.key ? position_for_anchor(workspace, *record, value) : std::nullopt)
        keys[props::position.key] = to_json(*position);
      keys[field.key] = std::move(value);
    }
    preview_keys(desk, previews);
  }

  void draw_other_keys(const Record& record) {
    std::optional<std::string> removed;
    bool first = true;
    for (const auto& [key, value] : record.values) {
      const auto inner = OverrideKey::parse(key);
      const bool shown_above = inner && overridden_record(workspace.model(), record, inner->path) != nullptr;
      const bool known =
          is_free_key(record.kind, key) || (record.kind != nullptr && record.kind->field(key) != nullptr);
      if (is_structural(key) || known || shown_above) continue;
      if (std::exchange(first, false)) draw_section("Other keys");
      const WithId id(key);
      const std::string text = to_text(value);
      const float width =
          draw_row_name(inner ? inner->key : std::string_view(key),
                        inner ? "It overrides an object that the prefab no longer has." : std::string_view(key));
      paint_text(ImGui::GetCursorScreenPos() + px(0, 5), text, shade::text, width);
      ImGui::Dummy({width, ImGui::GetFrameHeight()});
      name_item(key, "key:");
      tooltip(std::string_view(text).substr(0, 2000));
      ImGui::SameLine(0, 0);
      if (icon_button(icon::x, "Remove this key", {.color = shade::faint})) removed = key;
    }
    if (removed) set_values(workspace, std::span(&record.id, 1), {{*removed, nullptr}});
  }

  InstanceSection instance_{desk};
  SharedFields fields_;
  const Records& records_ = fields_.records();
  const std::vector<Row>& rows_ = fields_.rows();
};

}  // namespace

std::unique_ptr<Panel> inspector_panel(Desk& desk) { return std::make_unique<Inspector>(desk); }

}  // namespace troupe::editor
