#include "client/editor/dialogs/import_card.hpp"

#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

/// A quick import is over before its progress could be read.
constexpr double quiet_seconds = 0.15;

/// A heading that leaves room for one button at its right.
void draw_title(std::string_view text, float button) {
  const Strong strong;
  const ImVec2 size{ImGui::GetContentRegionAvail().x - button - px(8), ImGui::GetFrameHeight()};
  paint_text(ImGui::GetCursorScreenPos() + ImVec2{0, ImGui::GetStyle().FramePadding.y}, text, shade::text, size.x);
  ImGui::Dummy(size);
  align_right(button);
}

void draw_progress(Importer& importer, const Importer::Progress& progress) {
  const std::size_t more = importer.waiting() - 1;
  draw_title(fmt::format("Importing {}{}", importer.current(), more > 0 ? fmt::format(" and {} more", more) : ""),
             button_width("Cancel"));
  if (button("Cancel")) importer.cancel();
  name_item("Cancel the import");
  meter(static_cast<float>(progress.done), shade::accent, ImGui::GetContentRegionAvail().x);
  label(progress.doing + "…", shade::muted);
}

void draw_outcomes(std::vector<Importer::Outcome>& outcomes) {
  std::size_t warnings = 0;
  for (const Importer::Outcome& outcome : outcomes) warnings += outcome.warnings.size();
  const bool failed = std::ranges::any_of(outcomes, &Importer::Outcome::failed);
  draw_title(failed ? "Not imported" : "Imported, with " + counted(warnings, "warning"), ImGui::GetFrameHeight());
  const bool dismissed = icon_button(icon::x, "Dismiss the import's report");
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::min(px(300), ImGui::GetIO().DisplaySize.y / 2)});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
  ImGui::BeginChild("lines", {0, 0}, ImGuiChildFlags_AutoResizeY);
  for (const Importer::Outcome& outcome : outcomes) {
    paragraph(outcome.summary, shade::text);
    for (const std::string& line : outcome.warnings) {
      paragraph(outcome.failed ? icon::circle_x : icon::triangle_alert, outcome.failed ? shade::error : shade::warning);
      ImGui::SameLine(px(24));
      paragraph(line);
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (dismissed) outcomes.clear();
}

}  // namespace

void ImportCard::draw(Importer& importer) {
  const Importer::Progress progress = importer.progress();
  if (importer.waiting() == 0) {
    busy_since_.reset();
  } else {
    busy_since_ = busy_since_.value_or(ImGui::GetTime());
    if (progress.moving) redraw_in(1.0 / 30);
  }
  const bool working = busy_since_ && ImGui::GetTime() - *busy_since_ >= quiet_seconds;
  if (!working && (busy_since_ || importer.outcomes().empty())) return;

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(screen - px(16, 16), ImGuiCond_Always, {1, 1});
  ImGui::SetNextWindowSize({std::min(px(400), screen.x - px(32)), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(14, 10));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, shade::raised);
  ImGui::Begin("Import card", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
  working ? draw_progress(importer, progress) : draw_outcomes(importer.outcomes());
  // It takes the size of its content only in the next frame.
  const std::pair heights{ImGui::GetWindowHeight(), ImGui::GetCursorPosY()};
  if (std::exchange(heights_, heights) != heights) redraw_in(0);
  ImGui::End();
}

}  // namespace troupe::editor
