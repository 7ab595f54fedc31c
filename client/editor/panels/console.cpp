// Everything that the editor and its games have said since the project was opened.
#include <fmt/chrono.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"

namespace troupe::editor {
namespace {

std::string clock_time(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  return fmt::format("{:%H:%M:%S}", *std::localtime(&seconds));
}

class Console : public Panel {
 public:
  using Panel::Panel;

  std::size_t badge() const override { return workspace.log.unseen; }

  void draw() override {
    Log& log = workspace.log;
    log.unseen = 0;
    if (log.lines.empty())
      return empty_state(icon::terminal, "Nothing to report", "Warnings, errors and the game's log show here.");
    ImGui::BeginChild("lines", {-ImGui::GetFrameHeight() - px(4), 0});
    RecordId wanted;
    for (int row = 0; const LogLine& line : log.lines) {
      const WithId id(row++);
      if (draw_line(line)) wanted = line.about;
    }
    // Someone who has scrolled back to read is left there, however much a game says.
    const bool reading = log.lines.back().step && ImGui::GetScrollY() < ImGui::GetScrollMaxY() - px(40);
    if (std::exchange(scrolled_to_, log.total) != log.total && !reading) {
      ImGui::SetScrollHereY(1);
      redraw_in(0);
    }
    ImGui::EndChild();
    ImGui::SameLine(0, px(4));
    ImGui::BeginGroup();
    if (icon_button(icon::copy, "Copy the console")) {
      std::string text;
      for (const LogLine& line : log.lines) text += fmt::format("{} {}\n", clock_time(line.time), line.message);
      ImGui::SetClipboardText(text.c_str());
    }
    if (icon_button(icon::trash, "Clear the console")) log.lines.clear();
    ImGui::EndGroup();
    if (wanted) workspace.go_to(wanted);
  }

 private:
  /// Returns whether it was asked to lead to its record.
  bool draw_line(const LogLine& line) {
    paragraph(level_icon(line.level), level_color(line.level));
    ImGui::SameLine();
    paragraph(line.step ? fmt::format("step {}", *line.step) : clock_time(line.time), shade::faint);
    ImGui::SameLine();
    const Record* about = workspace.model().find_live(line.about);
    paragraph(line.count > 1 ? fmt::format("{}  ({} times)", line.message, line.count) : line.message, shade::text);
    if (about == nullptr) return false;
    name_item(line.message, "line:");
    if (!ImGui::IsItemHovered()) return false;
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, end.y}, end, shade::accent);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip(about->is("node") ? "Click to go to its node" : "Click to go to its object");
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  }

  std::size_t scrolled_to_ = 0;
};

}  // namespace

std::string_view level_icon(Level level) {
  return level == Level::info ? icon::info : level == Level::warning ? icon::triangle_alert : icon::circle_alert;
}

ImU32 level_color(Level level) {
  return level == Level::info ? shade::muted : level == Level::warning ? shade::warning : shade::error;
}

std::unique_ptr<Panel> console_panel(Desk& desk) { return std::make_unique<Console>(desk); }

}  // namespace troupe::editor
