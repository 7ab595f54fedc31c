// Project settings: the game's window, its start scene, its input actions and its buses.
#include <imgui_internal.h>

#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/media/rows.hpp"
#include "client/editor/play/game_tab.hpp"
#include "core/base/text.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::editor {
namespace {

using runtime::Binding;

constexpr std::array<std::string_view, 3> pages{"Game", "Input", "Sound"};

std::string_view glyph_of(std::string_view control) {
  return control.starts_with("pad:") ? icon::gamepad_2 : control.starts_with("mouse:") ? icon::mouse : "";
}

/// "pad:leftx-" is "Left stick left".
std::string title_of(std::string_view control) {
  if (control.starts_with("mouse:")) return capitalized(control.substr(6));
  if (!control.starts_with("pad:")) return printable(control, 20);
  std::string name(control.substr(4));
  if (name.size() > 2 && (name.ends_with('-') || name.ends_with('+'))) {
    const bool across = name[name.size() - 2] == 'x';
    const bool back = name.ends_with('-');
    return fmt::format("{} stick {}", name.starts_with('l') ? "L" : "R",
                       across ? (back ? "←" : "→") : (back ? "↑" : "↓"));
  }
  if (name.size() > 2 || name == "up") return printable(capitalized(name), 20);
  for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return name;
}

class Settings : public Dialog {
 public:
  explicit Settings(Desk& desk) : desk_(desk), workspace_(desk.workspace) {}

  void draw() override {
    const Record* settings = workspace_.model().find_live(settings_id());
    if (settings == nullptr) desk_.settings_dialog = false;
    if (!begin_dialog("Project settings", desk_.settings_dialog, 680)) return;
    page_tabs(pages, page_);
    if (const Result<> may = workspace_.may_edit(); !may) paragraph(may.error().message, shade::warning);
    if (settings != nullptr) page_ == 0 ? draw_game(*settings) : page_ == 1 ? draw_input() : draw_buses(desk_);
    ImGui::EndPopup();
  }

 private:
  void draw_game(const Record& settings) {
    ImGui::BeginDisabled(!workspace_.editable());
    for (const std::string_view key : {props::game_title.key, props::start_scene.key, props::game_size.key,
                                       props::scaling.key, props::fullscreen.key}) {
      const Field& field = *settings.kind->field(key);
      const WithId id(key);
      gap(2);
      draw_row_name(field.label, field.help);
      const float left = ImGui::GetCursorPosX();
      if (const auto edit = field_control(desk_, field, {shown_value(desk_, settings, key)}, px(300))) {
        preview_keys(desk_, {{settings.id, JsonObject{{key, edit->value}}}});
      }
      ImGui::SetCursorPosX(left);
      paragraph(field.help, shade::faint);
    }
    ImGui::EndDisabled();
    ImGui::Separator();
    if (button("Show all in the inspector", {Tone::quiet, icon::sliders_horizontal})) {
      desk_.settings_dialog = false;
      workspace_.selection.set({settings_id()});
      desk_.shell.preferences.reveal("Inspector");
    }
  }

  void draw_input() {
    paragraph("Behaviours ask for an action by its name, and any of its keys and buttons sets it off.");
    const std::vector<Binding> bindings = runtime::bindings_of(workspace_.model());
    const std::vector<Binding> standard = runtime::bindings_of(Model());
    ImGui::BeginChild("actions", {0, std::clamp(ImGui::GetIO().DisplaySize.y - px(280), px(120), px(400))});
    ImGui::BeginDisabled(!workspace_.editable());
    for (const Binding& binding : bindings) {
      const WithId id(binding.action);
      draw_action(binding, std::ranges::contains(standard, binding.action, &Binding::action));
    }
    ImGui::EndDisabled();
    ImGui::EndChild();
    if (!workspace_.editable()) return;
    ImGui::SetNextItemWidth(-button_width("Add the action", true) - px(6));
    bool add =
        text_field("New action", name_, "A new action's name, such as dash", ImGuiInputTextFlags_EnterReturnsTrue);
    const bool taken = std::ranges::contains(bindings, name_, &Binding::action);
    const bool ready = name_.find_first_not_of(' ') != std::string::npos && !taken;
    ImGui::SameLine();
    add |= button("Add the action", {Tone::primary, icon::plus, 0, ready});
    if (taken) paragraph("There is an action of that name.", shade::warning);
    if (!add || !ready) return;
    store({name_}, std::vector<std::string>());
    binding_next_ = std::exchange(name_, {});
  }

  void draw_action(const Binding& binding, bool standard) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float side = ImGui::GetFrameHeight();
    const float right = at.x + ImGui::GetContentRegionAvail().x - side;
    paint_text(at + px(2, 5), binding.action, shade::text, px(104));
    ImGui::Dummy({px(106), side});
    name_item(binding.action, "action:");
    const auto make_room = [&](float width) {
      ImGui::SameLine(0, px(4));
      if (ImGui::GetCursorScreenPos().x + width < right) return;
      ImGui::NewLine();
      ImGui::SetCursorPosX(px(110));
    };
    for (std::size_t i = 0; i < binding.controls.size(); ++i) {
      const std::string& control = binding.controls[i];
      const WithId id(static_cast<int>(i));
      make_room(button_width(title_of(control), !glyph_of(control).empty()));
      if (button(title_of(control), {.glyph = glyph_of(control)})) {
        std::vector<std::string> rest = binding.controls;
        std::erase(rest, control);
        store(binding, rest);
      }
      name_item(binding.action + " " + control, "unbind:");
      tooltip("Click to remove it");
    }
    make_room(side);
    const bool fresh = binding_next_ == binding.action;
    if (icon_button(icon::plus, "Add a key or a button") || fresh) {
      ImGui::OpenPopup("listening");
      held_ = held_controls();
      binding_next_.clear();
    }
    if (fresh) ImGui::SetScrollHereY();
    name_item(binding.action, "bind:");
    draw_listener(binding);
    if (!binding.record) return;
    align_right(side);
    if (icon_button(standard ? icon::rotate_ccw : icon::trash,
                    standard ? "Go back to the standard controls" : "Delete the action")) {
      store(binding, std::nullopt);
    }
    name_item(binding.action, "drop:");
  }

  static std::vector<std::string> held_controls() {
    const host::Strengths pad = host::read_gamepads();
    return std::ranges::to<std::vector>(runtime::control_names() | std::views::filter([&](const std::string& name) {
                                          return key_is_down(name) || (pad.contains(name) && pad.at(name) > 0.6);
                                        }));
  }

  /// Escape is a key like any other here, so only a click elsewhere cancels.
  void draw_listener(const Binding& binding) {
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({px(420), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(16, 14));
    const bool open = ImGui::BeginPopup("listening");
    ImGui::PopStyleVar();
    if (!open) return;
    redraw_in(1.0 / 30);  // A gamepad sends no events.
    heading(fmt::format("Press a key or a button for {}", in_quotes(binding.action)));
    paragraph("Or choose one here. To cancel, click elsewhere.");
    std::string chosen;
    float left = FLT_MAX;
    for (const std::string& control : runtime::control_names()) {
      if (glyph_of(control).empty()) continue;
      const WithId id(control);
      const float width = button_width(title_of(control), true);
      if (left + width < ImGui::GetWindowWidth() - px(20)) ImGui::SameLine(0, px(4));
      if (button(title_of(control), {.glyph = glyph_of(control)})) chosen = control;
      name_item(control, "control:");
      left = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
    }
    const std::vector<std::string> before = std::exchange(held_, held_controls());
    for (const std::string& control : held_) {
      if (!std::ranges::contains(before, control)) chosen = control;
    }
    if (!chosen.empty()) {
      std::vector<std::string> controls = binding.controls;
      controls.push_back(chosen);
      if (!std::ranges::contains(binding.controls, chosen)) store(binding, controls);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }

  /// Leaves the action with one record of these controls, or with none, no record.
  void store(const Binding& binding, const std::optional<std::vector<std::string>>& controls) {
    JsonArray steps;
    JsonArray spare;
    for (const Record* part : workspace_.model().find(settings_id())->children) {
      const bool namesake = part->is("action") && part->get(props::name) == binding.action;
      if (namesake && (!controls || part->id != binding.record)) spare.emplace_back(part->id.text());
    }
    if (!spare.empty()) steps.push_back(JsonObject{{"command", "delete"}, {"ids", std::move(spare)}});
    if (controls) {
      const JsonObject values{{props::controls.key, JsonArray(controls->begin(), controls->end())}};
      steps.push_back(binding.record ? JsonObject{{"command", "set"}, {"id", binding.record.text()}, {"values", values}}
                                     : JsonObject{{"command", "create"},
                                                  {"kind", "action"},
                                                  {"parent", settings_id().text()},
                                                  {"name", binding.action},
                                                  {"values", values}});
    }
    workspace_.land(
        JsonObject{{"label", "Change the input action " + in_quotes(binding.action)}, {"steps", std::move(steps)}});
  }

  Desk& desk_;
  Workspace& workspace_;
  std::size_t page_ = 0;
  std::string name_;
  /// The action that was just added, which is asked for its first key.
  std::string binding_next_;
  /// While it listens: what was held in the last frame.
  std::vector<std::string> held_;
};

}  // namespace

std::unique_ptr<Dialog> settings_dialog(Desk& desk) { return std::make_unique<Settings>(desk); }

}  // namespace troupe::editor
