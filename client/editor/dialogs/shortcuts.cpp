// What the pointer and the keys do.
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"

namespace troupe::editor {
namespace {

constexpr std::pair<std::string_view, std::string_view> gestures[] = {
    {"Select", "Click"},
    {"Add to the selection", "Shift+click"},
    {"Select an area", "Drag from empty space"},
    {"… from anywhere", "Ctrl+drag"},
    {"Move", "Drag"},
    {"Keep to an axis, angle or ratio", "Shift"},
    {"Scale about the centre", "Alt"},
    {"Nudge by 1, or by 10", "Arrows, Shift+arrows"},
    {"Cancel a drag", "Esc"},
    {"Pan", "Right or middle drag"},
    {"… with the left button", "Space+drag"},
    {"Zoom", "Wheel"},
    {"Scrub a number", "Drag it sideways"},
};

void draw_line(std::string_view what, std::string_view how) {
  ImGui::TextUnformatted(what.begin(), what.end());
  align_right(text_width(how) + px(20));
  paragraph(how);
}

class Shortcuts : public Dialog {
 public:
  explicit Shortcuts(Desk& desk) : desk_(desk) {}

  void draw() override {
    if (!begin_dialog("Keyboard and mouse", desk_.shortcuts, 800)) return;
    const float height = std::min(px(600), ImGui::GetIO().DisplaySize.y - px(160));
    ImGui::BeginChild("gestures", {ImGui::GetContentRegionAvail().x * 0.54F, height});
    for (const auto& [what, how] : gestures) draw_line(what, how);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("keys", {0, height});
    for (const Action& action : all_actions()) {
      if (!action.keys.empty() && action.offered(desk_)) draw_line(action.title, action.shortcut());
    }
    ImGui::EndChild();
    ImGui::EndPopup();
  }

 private:
  Desk& desk_;
};

}  // namespace

std::unique_ptr<Dialog> shortcuts_dialog(Desk& desk) { return std::make_unique<Shortcuts>(desk); }

}  // namespace troupe::editor
