// The properties of what is selected, generated from the schema.
#include <imgui_internal.h>

#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/field_control.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "core/commands/step.hpp"

namespace troupe::editor {
namespace {

/// The record's own field for the property `like`, if it has one that applies to it.
const Field* counterpart(const Record& record, const Field& like) {
  const Field* field = record.kind != nullptr ? record.kind->field(like.key) : nullptr;
  if (field == nullptr || field->type != like.type || field->derived != like.derived) return nullptr;
  if (field->only_for.key.empty()) return field;
  const Text chosen = record.get(*record.kind->field(field->only_for.key)).get_string();
  return std::ranges::contains(field->only_for.values, chosen) ? field : nullptr;
}

class Inspector : public Panel {
 public:
  using Panel::Panel;

  void draw() override {
    gather();
    if (records_.empty()) return empty_state(icon::sliders_horizontal, "Nothing to inspect", "Select something.");
    // Text half typed for one selection must never land in the same field of the next.
    const WithId id(static_cast<int>(workspace.selection.version()));
    draw_title();
    ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, 0.8F);  // A viewer is here to read it.
    ImGui::BeginDisabled(!workspace.editable());
    std::string_view section;
    for (const Row& row : rows_) {
      if (std::exchange(section, row.field->section) != row.field->section) draw_section(section);
      draw_row(row);
    }
    if (records_.size() == 1) draw_other_keys(*records_.front());
    ImGui::EndDisabled();
    ImGui::PopStyleVar();
  }

 private:
  struct Row {
    const Field* field;
    SharedValue shared;
    /// Some record has it at other than its default.
    bool changed = false;
  };

  /// Finds the properties that all the records have. With nothing selected, those of the scene.
  void gather() {
    const std::tuple inputs{workspace.revision(), workspace.selection.version(), workspace.scene()};
    if (std::exchange(gathered_from_, inputs) == inputs) return;
    records_.clear();
    rows_.clear();
    for (const RecordId& id : workspace.selection.ids()) {
      if (const Record* record = workspace.model().find(id)) records_.push_back(record);
    }
    if (records_.empty() && workspace.scene() != nullptr) records_.push_back(workspace.scene());
    if (records_.empty() || records_.front()->kind == nullptr) return;
    for (const Field& field : records_.front()->kind->fields) {
      if (auto row = row_for(field)) rows_.push_back(std::move(*row));
    }
  }

  std::optional<Row> row_for(const Field& field) const {
    Row row{&field, {records_.front()->get(field)}};
    for (const Record* record : records_) {
      const Field* own = counterpart(*record, field);
      if (own == nullptr) return std::nullopt;
      const Json& value = record->get(*own);
      row.changed = row.changed || record->values.contains(field.key);
      for (std::size_t part = 0; part < 2; ++part) {
        row.shared.mixed.at(part) |=
            field.type == ValueType::vector ? value.at(part) != row.shared.value.at(part) : value != row.shared.value;
      }
    }
    return row;
  }

  void draw_title() {
    const Record& first = *records_.front();
    ImGui::SetCursorPosX(px(6));
    label(records_.size() == 1 ? kind_icon(first) : icon::square_dashed, shade::accent);
    ImGui::SameLine();
    heading(records_.size() > 1 ? subject(records_)
                                : std::string(first.kind != nullptr ? first.kind->label : first.title()));
    if (records_.size() == 1 && first.kind != nullptr) tooltip(first.kind->help);
    if (records_.size() == 1 && first.kind == nullptr) {
      paragraph(
          fmt::format("This version of Troupe does not know the kind \"{}\". Its keys are kept.", first.kind_name()));
    }
    if (records_.size() == 1 && first.is("texture")) {
      const float side = std::min(ImGui::GetContentRegionAvail().x, px(180));
      paint_texture(desk, first, ImGui::GetCursorScreenPos() + ImVec2((ImGui::GetContentRegionAvail().x - side) / 2, 0),
                    side);
      ImGui::Dummy({0, side});
    }
  }

  static void draw_section(std::string_view title) {
    gap(2);
    ImGui::Separator();
    ImGui::SetCursorPosX(px(6));
    heading(title);
  }

  static float label_width() { return std::floor(std::clamp(ImGui::GetWindowWidth() * 0.33F, px(56), px(130))); }

  /// Draws a row's name, and leaves the cursor where its control goes.
  static void draw_name(std::string_view name, std::string_view help) {
    paint_text(ImGui::GetCursorScreenPos() + px(6, 5), name, shade::muted, label_width() - px(8));
    ImGui::Dummy({label_width(), ImGui::GetFrameHeight()});
    tooltip(help);
    ImGui::SameLine(0, 0);
  }

  void draw_row(const Row& row) {
    const Field& field = *row.field;
    const WithId id(field.key);
    draw_name(field.label, field.help);
    const float width = std::max(px(40), ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    SharedValue shared = row.shared;
    if (const auto shown = workspace.previews().find(records_.front()->id); shown != workspace.previews().end()) {
      if (const Json* value = shown->second.if_contains(field.key)) shared.value = *value;
    }
    if (field.key == props::name.key && desk.rename && records_.back()->is(Family::asset)) {
      desk.rename = {};
      ImGui::SetKeyboardFocusHere();
    }
    const auto edit = field_control(desk, field, shared, width);
    if (edit && !ImGui::IsKeyPressed(ImGuiKey_Escape)) preview(field, *edit);
    if (!row.changed || field.derived || field.key == props::name.key || field.type == ValueType::points) return;
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::rotate_ccw, "Reset to the default", {.color = shade::faint})) preview(field, {});
    name_item(field.label, "reset:");
  }

  /// The project screen stores the preview as one undo step once the control is let go.
  void preview(const Field& field, const FieldEdit& edit) {
    if (desk.previewing_control != ImGui::GetActiveID() && ImGui::GetActiveID() != 0) workspace.commit_previews();
    Previews previews = workspace.previews();
    for (const Record* record : records_) {
      Json value = edit.value;
      if (edit.part) value.at(1 - *edit.part) = record->get(*counterpart(*record, field)).at(1 - *edit.part);
      JsonObject& keys = previews[record->id];
      // A polygon or a line with no points would be nothing to see.
      if (field.key == props::shape.key && value.is_string() && record->get(props::points).empty()) {
        keys = first_values(value.get_string());
      }
      keys[field.key] = std::move(value);
    }
    workspace.preview(std::move(previews));
    desk.previewing_control = ImGui::GetActiveID();
  }

  void draw_other_keys(const Record& record) {
    std::optional<std::string> removed;
    bool first = true;
    for (const auto& [key, value] : record.values) {
      if (is_structural(key) || (record.kind != nullptr && record.kind->field(key) != nullptr)) continue;
      if (std::exchange(first, false)) draw_section("Other keys");
      const WithId id(key);
      const std::string_view name =
          std::string_view(key).substr(key.starts_with(custom_key_prefix) ? custom_key_prefix.size() : 0);
      const std::string text = to_text(value);
      draw_name(name, key);
      const float width = std::max(px(40), ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
      paint_text(ImGui::GetCursorScreenPos() + px(0, 5), text, shade::text, width);
      ImGui::Dummy({width, ImGui::GetFrameHeight()});
      name_item(key, "key:");
      tooltip(std::string_view(text).substr(0, 2000));
      ImGui::SameLine(0, 0);
      if (icon_button(icon::x, "Remove this key", {.color = shade::faint})) removed = key;
    }
    if (removed) set_values(workspace, std::span(&record.id, 1), {{*removed, nullptr}});
  }

  Records records_;
  std::vector<Row> rows_;
  std::optional<std::tuple<std::uint64_t, std::uint64_t, const Record*>> gathered_from_;
};

}  // namespace

std::unique_ptr<Panel> inspector_panel(Desk& desk) { return std::make_unique<Inspector>(desk); }

}  // namespace troupe::editor
