#include "client/editor/inspector/instance_section.hpp"

#include "client/editor/graphs/rows.hpp"
#include "client/editor/inspector/custom_properties.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "core/base/text.hpp"
#include "core/document/applies.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {

void InstanceSection::draw_buttons(const Record& instance) {
  const WithId scope(instance.id.text());
  draw_row_name("", "");
  const Action& open = action_named("Open the prefab");
  if (button("Open", {.glyph = open.glyph, .enabled = open.enabled(desk_)})) open.run(desk_);
  tooltip(open.title, open.shortcut());
  for (const char* title : {"Apply all overrides", "Reset all overrides", "Unpack"}) {
    ImGui::SameLine(0, px(2));
    action_button(desk_, title);
  }
}

void InstanceSection::draw_objects(const Record& instance) {
  const std::pair now{instance.id, desk_.workspace.revision()};
  if (const auto before = std::exchange(expanded_, now); before != now) {
    expansion_ = expand(desk_.workspace.model(), instance);
    if (before.first != now.first && std::ranges::count(expansion_.objects, 1U, &InnerObject::depth) == 1)
      open_ = expansion_.objects.front().path;
  }
  if (expansion_.objects.empty()) return;
  draw_graph_rows(desk_, instance, expansion_);
  if (desk_.workspace.revision() != now.second) return redraw_in(0);
  draw_section("In the prefab");
  std::map<std::string, std::size_t, std::less<>> overrides;
  for (const auto& entry : instance.values) {
    if (const auto key = OverrideKey::parse(entry.key())) ++overrides[std::string(key->path)];
  }
  for (const InnerObject& inner : expansion_.objects) {
    const WithId scope(inner.path);
    const auto count = overrides.find(inner.path);
    if (draw_heading(inner, count != overrides.end() ? count->second : 0)) draw_values(instance, inner);
    // An edit has just been stored, and the rest may point at what it changed.
    if (desk_.workspace.revision() != now.second) return redraw_in(0);
  }
}

bool InstanceSection::draw_heading(const InnerObject& inner, std::size_t overrides) {
  const bool open = inner.path == open_;
  const ListRow row = list_row("inner:", inner.record.title(), ImGui::GetFrameHeight(), open);
  if (row.clicked) open_ = open ? "" : inner.path;
  if (!ImGui::IsRectVisible(row.at, row.at + row.size)) return open;
  const std::string count = overrides > 0 ? counted(overrides, "override") : "";
  const float left = px(4) + px(12) * static_cast<float>(std::min<std::size_t>(inner.depth - 1, 6));
  const float right = row.size.x - text_width(count) - px(8);
  paint_text(row.at + ImVec2(left, px(5)), open ? icon::chevron_down : icon::chevron_right, shade::faint);
  paint_text(row.at + ImVec2(left + px(18), px(5)), kind_icon(inner.record), shade::muted);
  paint_text(row.at + ImVec2(left + px(40), px(5)), inner.record.title(), shade::text, right - left - px(46));
  paint_text(row.at + ImVec2(right, px(5)), count, shade::accent);
  return open;
}

void InstanceSection::draw_values(const Record& instance, const InnerObject& inner) {
  if (inner.record.kind == nullptr) return;
  ImGui::BeginDisabled(!desk_.workspace.editable());
  draw_custom_properties(desk_, instance, OverrideKey{inner.path, ""}.text(), &inner.record.values);
  for (const Field& field : inner.record.kind->fields) {
    if (field.derived || field.key == props::prefab.key || field.key == props::locked.key ||
        !applies(field, inner.record))
      continue;
    const WithId scope(field.key);
    const std::string key = OverrideKey{inner.path, field.key}.text();
    const bool overridden = instance.values.contains(key);
    const std::string label = fmt::format("{}: {}", inner.original->title(), field.label);
    Field named = field;
    named.label = label;
    const float width = draw_row_name(field.label, field.help, overridden);
    if (const auto edit = field_control(desk_, named, {shown_value(desk_, instance, key)}, width)) {
      preview_keys(desk_, {{instance.id, {{key, edit->value}}}});
    }
    if (overridden) draw_override_menu(desk_, instance, key, field.label);
  }
  ImGui::EndDisabled();
  gap(4);
}

}  // namespace troupe::editor
