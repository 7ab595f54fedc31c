// Everything that the editor has said since the project was opened.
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
    if (log.lines.empty()) return empty_state(icon::terminal, "Nothing to report", "Warnings and errors show here.");
    ImGui::BeginChild("lines", {-ImGui::GetFrameHeight() - px(4), 0});
    for (const LogLine& line : log.lines) {
      paragraph(level_icon(line.level), level_color(line.level));
      ImGui::SameLine();
      paragraph(clock_time(line.time), shade::faint);
      ImGui::SameLine();
      paragraph(line.message, shade::text);
    }
    if (std::exchange(scrolled_to_, log.total) != log.total) {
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
  }

 private:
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
