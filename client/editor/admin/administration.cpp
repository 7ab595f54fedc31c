#include "client/editor/admin/administration.hpp"

#include "client/editor/kit/forms.hpp"

namespace troupe::editor {

Administration::Administration(const Caller& caller)
    : asker_(caller),
      pages_{accounts_page(caller, asker_), enrolment_page(caller, asker_), policy_page(caller), blocks_page(caller),
             audit_page(caller)} {}

void Administration::draw() {
  constexpr std::array<std::string_view, 5> titles{"Accounts", "Accounts from a file", "Policy", "Blocks", "Audit log"};
  const ImVec2 corner = ImGui::GetCursorPos() + ImVec2(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), 0);
  if (page_tabs(titles, current_)) refresh();
  const ImVec2 below = ImGui::GetCursorPos();
  ImGui::SetCursorPos(corner);
  if (icon_button(icon::refresh_cw, "Refresh")) refresh();
  ImGui::SetCursorPos(below);
  ImGui::BeginChild(ImGui::GetID(static_cast<int>(current_)));
  pages_.at(current_)->draw();
  ImGui::EndChild();
  asker_.draw();
}

void Administration::take_file(const std::filesystem::path& path) {
  for (std::size_t i = 0; i < pages_.size(); ++i) {
    if (!pages_.at(i)->take_file(path)) continue;
    current_ = i;
    return refresh();
  }
}

}  // namespace troupe::editor
