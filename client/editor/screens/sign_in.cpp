// The first screen, for someone who is not signed in.
#include "client/editor/admin/calls.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/editor/screens/screens.hpp"
#include "client/editor/screens/sign_in_form.hpp"
#include "client/link/projects_api.hpp"

namespace troupe::editor {
namespace {

class SignIn : public Screen {
 public:
  SignIn(Shell& shell, const ToSignIn& to)
      : shell_(shell),
        form_(shell, to, std::nullopt, [&shell](Destination destination) { shell.next = std::move(destination); }),
        demos_({shell.tasks, guest_}) {}

  void draw() override {
    const ImVec2 screen = ImGui::GetWindowSize();
    const ImVec2 top{std::floor(screen.x / 2), std::floor(std::max(px(28), screen.y / 2 - px(280)))};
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
    if (form_.at_start()) draw_other_ways(top.x);
    draw_demos();
  }

 private:
  void draw_other_ways(float middle) {
    gap(4);
    ImGui::SetCursorPosX(middle - (button_width("Use an invitation", true) + button_width("Try a demo", true)) / 2);
    if (button("Use an invitation", {Tone::quiet, icon::link})) form_.ask_for_link();
    ImGui::SameLine(0, 0);
    if (!button("Try a demo", {Tone::quiet, icon::flask_conical})) return;
    const auto server = form_.server();
    if (!server) return;
    guest_.server = *server;
    choosing_demo_ = true;
    demos_.forget();
    demos_.load(client::list_demos);
  }

  void draw_demos() {
    if (!begin_dialog("Try a demo", choosing_demo_, 460)) return;
    paragraph("You get a private copy to play with. It needs no account, and nothing that you do is saved.");
    if (const auto* demos = demos_.show()) {
      if (demos->empty()) {
        paragraph(guest_.server.authority() + " offers no demos.", shade::text);
        name_item("No demos");
      }
      const float rows = std::min(10.F, static_cast<float>(demos->size()));
      ImGui::BeginChild("demos", {0, std::max(1.F, rows * (ImGui::GetFrameHeight() + px(1)))});
      for (const client::Demo& demo : *demos) {
        const WithId id(demo.link.text());
        if (menu_item(demo.name, {.glyph = icon::clapperboard, .hint = relative_time(demo.offered_at)})) {
          shell_.next = ToProject{{guest_}, {demo.link, demo.name}};
        }
        name_item(demo.name, "demo:");
      }
      ImGui::EndChild();
    }
    ImGui::EndPopup();
  }

  Shell& shell_;
  SignInForm form_;
  client::Login guest_{.account = "Guest", .guest = true};
  bool choosing_demo_ = false;
  Fetched<std::vector<client::Demo>> demos_;
};

}  // namespace

std::unique_ptr<Screen> sign_in_screen(Shell& shell, const ToSignIn& to) { return std::make_unique<SignIn>(shell, to); }

}  // namespace troupe::editor
