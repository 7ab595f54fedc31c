// The first screen, for someone who is not signed in.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/screens/screens.hpp"
#include "client/editor/screens/sign_in_form.hpp"

namespace troupe::editor {
namespace {

class SignIn : public Screen {
 public:
  SignIn(Shell& shell, const ToSignIn& to)
      : form_(shell, to, false, [&shell](Destination destination) { shell.next = std::move(destination); }) {}

  void draw() override {
    const ImVec2 screen = ImGui::GetWindowSize();
    const ImVec2 top{std::floor(screen.x / 2), std::floor(std::max(px(28), screen.y / 2 - px(260)))};
    ImGui::PushFont(nullptr, 48);
    paint_centered(top, icon::drama, shade::accent);
    ImGui::PopFont();
    {
      const Strong strong(34);
      paint_centered(top + px(0, 50), "Troupe", shade::text);
    }
    paint_centered(top + px(0, 82), "Make games together.", shade::muted);
    ImGui::SetCursorPos(top + px(-190, 116));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, shade::panel);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(10));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(24, 22));
    ImGui::BeginChild("form", px(380, 0), ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_Borders);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    form_.draw();
    ImGui::EndChild();
    paint_centered({top.x, ImGui::GetItemRectMax().y + px(24)}, "Whoever runs your team's server makes the accounts.",
                   shade::faint);
  }

 private:
  SignInForm form_;
};

}  // namespace

std::unique_ptr<Screen> sign_in_screen(Shell& shell, const ToSignIn& to) { return std::make_unique<SignIn>(shell, to); }

}  // namespace troupe::editor
