#include "client/editor/admin/account_menu.hpp"

#include "client/link/accounts_api.hpp"

namespace troupe::editor {

AccountMenu::AccountMenu(const Caller& caller) : identity_(caller), account_(caller), administration_(caller) {
  refresh();
}

void AccountMenu::refresh() { identity_.load(client::identity); }

void AccountMenu::draw_items() {
  if (menu_item("Your account…", {icon::user_cog})) account_.open();
  if (identity() != nullptr && identity()->admin && menu_item("Administration…", {icon::shield})) {
    administering_ = true;
    administration_.refresh();
  }
}

void AccountMenu::draw_dialogs() {
  account_.draw();
  if (!begin_dialog("Administration", administering_, 1040)) return;
  ImGui::BeginChild("pages", {0, std::clamp(ImGui::GetIO().DisplaySize.y - px(130), px(100), px(760))});
  administration_.draw();
  ImGui::EndChild();
  ImGui::EndPopup();
}

void AccountMenu::close_dialogs() {
  account_.close();
  administering_ = false;
}

}  // namespace troupe::editor
