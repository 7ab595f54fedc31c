#include "client/editor/dialogs/confirm.hpp"

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

bool confirmed(const char* title, bool& open, std::string_view question, std::string_view yes) {
  if (!begin_dialog(title, open, 440)) return false;
  paragraph(question, shade::text);
  paragraph("This cannot be undone.");
  gap(4);
  const Answer answer = answer_buttons(yes, {Tone::danger});
  if (answer != Answer::none) {
    open = false;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return answer == Answer::yes;
}

}  // namespace troupe::editor
