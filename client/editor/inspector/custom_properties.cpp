#include "client/editor/inspector/custom_properties.hpp"

#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"
#include "core/document/custom_property.hpp"
#include "core/document/prefab.hpp"

namespace troupe::editor {
namespace {

/// What a property keeps of its value when it is given another type.
Json converted(const Json& value, const CustomType& type) {
  if (type.name == "reference") return type.field.initial;
  if (type.accepts(value)) return value;
  if (type.field.type == ValueType::text) return Json(to_text(value));
  Json read = value.is_string() ? parse_json(value.get_string()).value_or(Json()) : value;
  if (type.name == "int" && read.is_number()) read = std::round(*as_number(&read));
  return !read.is_null() && type.accepts(read) ? read : type.field.initial;
}

class Properties {
 public:
  Properties(Desk& desk, const Record& record, std::string_view key_prefix, const JsonObject* inherited)
      : desk_(desk),
        model_(desk.workspace.model()),
        record_(record),
        prefix_(std::string(key_prefix) + std::string(custom_key_prefix)) {
    add_names(record.values, prefix_);
    if (inherited != nullptr) add_names(*inherited, custom_key_prefix);
  }

  void draw() {
    const WithId scope(prefix_);
    for (const std::string& name : names_) draw_row(name);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(2));
    const bool pressed = button("Add a property", {Tone::quiet, icon::plus});
    if (pressed) kit().menu_text.clear();
    if (!begin_menu_below("add", pressed)) return;
    ImGui::SetNextItemWidth(px(190));
    if (pressed) ImGui::SetKeyboardFocusHere();
    const bool entered =
        text_field("Property name", kit().menu_text, "Name, then its type", ImGuiInputTextFlags_EnterReturnsTrue);
    for (const CustomType& type : custom_types()) {
      if (!menu_item(type.label) && !(entered && &type == &custom_types().front())) continue;
      write("Add", free_name(kit().menu_text), type, type.field.initial);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }

 private:
  void add_names(const JsonObject& values, std::string_view prefix) {
    for (const auto& entry : values) {
      if (const std::string_view key = entry.key(); key.starts_with(prefix)) names_.emplace(key.substr(prefix.size()));
    }
  }

  std::string free_name(std::string_view wanted) const {
    const std::string stem(wanted.empty() ? "property" : wanted);
    std::string name = stem;
    for (int number = 2; names_.contains(name); ++number) name = fmt::format("{} {}", stem, number);
    return name;
  }

  void run(std::string_view verb, std::string_view name, JsonObject values) {
    desk_.workspace.run(plan_of({{"command", "set"}, {"id", record_.id.text()}, {"values", std::move(values)}},
                                fmt::format("{} the property {}", verb, in_quotes(name))));
  }

  void write(std::string_view verb, const std::string& name, const CustomType& type, const Json& value,
             JsonObject values = {}) {
    values[prefix_ + name] = value;
    values[type_key_of(prefix_ + name)] = type.evident ? Json() : Json(type.name);
    run(verb, name, std::move(values));
  }

  void draw_row(const std::string& name) {
    const WithId scope(name);
    const std::string key = prefix_ + name;
    const Json value = value_of(model_, record_, key);
    const CustomType* declared = declared_type(model_, record_, key);
    const CustomType& type = declared != nullptr && declared->accepts(value) ? *declared : evident_type(value);
    const bool overridden = OverrideKey::parse(key) && record_.values.contains(key);
    Field field = type.field;
    field.label = name;
    const float width = draw_row_name(name, type.label, overridden);
    if (auto edit = field_control(desk_, field, {shown_value(desk_, record_, key)}, width)) {
      if (edit->value.is_null()) edit->value = "";
      if (type.name == "int") edit->value = converted(edit->value, type);
      preview_keys(desk_, {{record_.id, {{key, edit->value}}}});
    }
    if (inherited_value(model_, record_, key).is_null()) {
      draw_menu(name, type, value);
    } else if (overridden) {
      draw_override_menu(desk_, record_, key, name);
    }
  }

  void draw_menu(const std::string& name, const CustomType& current, const Json& value) {
    align_right(ImGui::GetFrameHeight());
    const bool pressed = icon_button(icon::ellipsis, "Rename, retype or remove it", {.color = shade::faint});
    name_item(name, "property:");
    if (pressed) kit().menu_text = name;
    if (!begin_menu_below("property", pressed)) return;
    const JsonObject removal{{prefix_ + name, nullptr}, {type_key_of(prefix_ + name), nullptr}};
    ImGui::SetNextItemWidth(px(190));
    if (text_field("Property name", kit().menu_text, "Name",
                   ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
      if (kit().menu_text != name) write("Rename", free_name(kit().menu_text), current, value, removal);
      ImGui::CloseCurrentPopup();
    }
    for (const CustomType& type : custom_types()) {
      if (menu_item(type.label, {&type == &current ? icon::check : ""}) && &type != &current)
        write("Retype", name, type, converted(value, type));
    }
    ImGui::Separator();
    if (menu_item("Remove the property", {icon::trash})) run("Remove", name, removal);
    ImGui::EndPopup();
  }

  Desk& desk_;
  const Model& model_;
  const Record& record_;
  std::string prefix_;
  std::set<std::string> names_;
};

}  // namespace

void draw_custom_properties(Desk& desk, const Record& record, std::string_view key_prefix,
                            const JsonObject* inherited) {
  Properties(desk, record, key_prefix, inherited).draw();
}

}  // namespace troupe::editor
