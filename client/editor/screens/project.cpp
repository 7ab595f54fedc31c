// An open project: the top bar, the tabs, the docks and the dialogs.
#include <imgui_internal.h>

#include "client/editor/admin/asker.hpp"
#include "client/editor/assets/library.hpp"
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/docks.hpp"
#include "client/editor/panels/top_bar.hpp"
#include "client/editor/play/game_tab.hpp"
#include "client/editor/screens/screens.hpp"
#include "client/editor/screens/sign_in_form.hpp"
#include "client/editor/tabs/tabs.hpp"
#include "client/editor/view/choices.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using State = client::Status::State;
using Leaving = Desk::Leaving;

class ProjectScreen : public Screen {
 public:
  ProjectScreen(Shell& shell, const ToProject& to)
      : desk_(shell, to),
        workspace_(desk_.workspace),
        tabs_(desk_),
        docks_(desk_),
        dialogs_{palette_dialog(desk_), share_dialog(desk_),     agents_dialog(desk_),  revert_dialog(desk_),
                 import_dialog(desk_),  shortcuts_dialog(desk_), storage_dialog(desk_), settings_dialog(desk_),
                 release_dialog(desk_), recordings_dialog(desk_)},
        starter_(to.starter),
        requests_(desk_.remote()) {}

  ~ProjectScreen() override {
    if (!workspace_.session.loaded()) return;
    remember();
    if (!tabs_.has_picture() || workspace_.guest() || workspace_.looking_back()) return;
    desk_.shell.tasks.on_disk([folder = desk_.user.folder, project = workspace_.session.project(),
                               picture = desk_.shell.renderer.read_back()]() mutable {
      write_thumbnail(folder, project, std::move(picture));
    });
  }

  bool poll() override {
    const bool news = workspace_.poll();
    desk_.playing->poll();
    if (workspace_.session.loaded() && !std::exchange(opened_, true)) {
      remember();
      desk_.importer.add_starter(starter_);
    }
    const bool online = workspace_.session.status().state == State::saved;
    if (online && !std::exchange(asked_name_, true)) ask_name();
    if (const std::size_t count = workspace_.conflicts.size(); std::exchange(conflicts_seen_, count) < count) {
      desk_.shell.preferences.reveal("Conflicts");
    }
    const bool pictures = desk_.library->thumbnails.poll();
    return docks_.poll() || pictures || news;
  }

  void draw() override {
    desk_.keys_taken = keys_taken();
    const bool escaped = ImGui::IsKeyPressed(ImGuiKey_Escape, false);
    if (escaped && ImGui::GetDragDropPayload() != nullptr) {
      ImGui::ClearDragDrop();
      ImGui::ClearActiveID();
    }
    catch_up();
    if (!tabs_.take_keys()) run_shortcuts(desk_);
    const float top = draw_top_bar(desk_);
    docks_.update();
    route_rename();
    docks_.draw({{0, top}, vec(ImGui::GetWindowSize())}, [&] { tabs_.draw(); });
    settle_control(escaped);
    if (const auto paths = std::exchange(dropped_, {}); !paths.empty() && !tabs_.take_files(paths)) {
      desk_.importer.add(paths, workspace_.scene() != nullptr ? workspace_.pointer : std::nullopt, desk_.folder);
    }
    if (desk_.leaving != Leaving::no) {
      desk_.share = desk_.import = desk_.shortcuts = desk_.sign_in = desk_.agents_dialog = desk_.storage_dialog = false;
      desk_.settings_dialog = desk_.release_dialog = desk_.playing->recordings_dialog = false;
      desk_.reverting.reset();
      desk_.library->question.reset();
    }
    for (const auto& dialog : dialogs_) dialog->draw();
    draw_uses(desk_);
    draw_sign_in();
    workspace_.guest() ? draw_guest_leaving() : draw_leaving();
    workspace_.publish();
    // Not only on leaving, so that the tabs come back after a crash too.
    if (const std::pair tabs{workspace_.tabs(), workspace_.front()}; std::exchange(remembered_tabs_, tabs) != tabs) {
      remember();
    }
  }

  void take_files(const std::vector<std::filesystem::path>& paths) override { dropped_.append_range(paths); }

  bool may_close() override {
    desk_.leaving = Leaving::exit;
    return false;
  }

  std::string title() const override {
    return desk_.project_name.empty() ? "Troupe" : printable(desk_.project_name, 80) + " – Troupe";
  }
  Workspace* workspace() override { return &workspace_; }
  Desk* desk() override { return &desk_; }

 private:
  /// Before anything takes pointers into the Model for this frame.
  void catch_up() {
    desk_.review.update();
    if (const auto wait = desk_.lookback.update(ImGui::GetTime())) redraw_in(*wait);
    desk_.importer.update();
    desk_.snapshots.update();
    desk_.storage.update(ImGui::GetTime(), desk_.importer.finished());
    if (const auto wait = desk_.proposals.update(ImGui::GetTime())) redraw_in(*wait);
    desk_.comments.update();
    update_aids(desk_);
    desk_.playing->update();
    workspace_.highlights.expire(Highlights::Clock::now());
    if (!workspace_.highlights.lit().empty()) redraw_in(1.0 / 30);
  }

  void remember() {
    if (workspace_.guest()) return;
    const Recent recent{workspace_.session.project(), desk_.project_name, workspace_.memory()};
    desk_.shell.tasks.on_disk([folder = desk_.user.folder, recent] { note_recent(folder, recent); });
  }

  void ask_name() {
    requests_.ask([](const client::Api& api, const ProjectId& project) { return api.project(project); },
                  [this](const client::ApiResult<client::ProjectInfo>& project) {
                    if (!project) return;
                    desk_.project_name = project->name;
                    remember();
                  });
  }

  /// Brings forward the panel in which the record can be renamed, unless the Assets panel has taken it on.
  void route_rename() {
    const Record* record = workspace_.model().find_live(desk_.rename);
    if (record == nullptr || record->is(Family::settings)) {
      desk_.rename = {};
      return;
    }
    desk_.shell.preferences.reveal(record->is(Family::part) ? "Inspector" : "Outliner");
  }

  /// What an inspector control has previewed is stored once it is let go, or dropped on Escape.
  void settle_control(bool escaped) {
    if (!desk_.previewing_control) return;
    const bool held = *desk_.previewing_control != 0 && *desk_.previewing_control == ImGui::GetActiveID();
    if (held && !escaped && desk_.leaving == Leaving::no) return;
    if (held) ImGui::ClearActiveID();
    escaped ? workspace_.preview({}) : workspace_.commit_previews();
    desk_.previewing_control.reset();
  }

  /// Under the name that the server last gave, since the account may have been renamed.
  client::Login current_login() const {
    client::Login login = desk_.user.login;
    login.account = workspace_.session.account();
    return login;
  }

  void draw_sign_in() {
    if (!desk_.sign_in) sign_in_.reset();
    if (!begin_dialog("Sign in again", desk_.sign_in, 420)) return;
    if (!sign_in_) {
      sign_in_.emplace(desk_.shell, ToSignIn{current_login()}, desk_.user, [this](const Destination& destination) {
        if (const auto* signed_in = std::get_if<ToChooser>(&destination)) {
          desk_.user = signed_in->user;
          workspace_.session.use_token(desk_.user.login.token);
        }
        desk_.sign_in = false;
      });
    }
    paragraph("The server has ended your sign-in. Your changes are kept, and are sent once you are back.");
    sign_in_->draw();
    ImGui::EndPopup();
  }

  void leave() {
    if (desk_.leaving == Leaving::reopen) {
      desk_.shell.next = ToProject{desk_.user, {workspace_.session.project(), desk_.project_name, workspace_.memory()}};
    }
    if (desk_.leaving == Leaving::to_chooser) desk_.shell.next = ToChooser{desk_.user};
    if (desk_.leaving == Leaving::sign_out) desk_.shell.sign_out(current_login());
    if (desk_.leaving == Leaving::exit) desk_.shell.next = ToExit{};
    desk_.leaving = Leaving::no;
  }

  void draw_guest_leaving() {
    if (desk_.leaving == Leaving::reopen || workspace_.history().next_undo() == nullptr) leave();
    if (const Leaving how = std::exchange(desk_.leaving, Leaving::no); how != Leaving::no) {
      asker_.warn("Leave the demo", "Your copy of the demo is saved nowhere, so leaving discards your changes.",
                  "Leave", [this, how] {
                    desk_.leaving = how;
                    leave();
                  });
    }
    asker_.draw();
  }

  /// Leaves as soon as nothing is unsent, or when told to all the same.
  void draw_leaving() {
    const client::Status& status = workspace_.session.status();
    if (desk_.leaving == Leaving::reopen || (desk_.leaving != Leaving::no && status.unsent == 0)) leave();
    bool asking = desk_.leaving != Leaving::no;
    // An edit made a moment ago is usually stored before a dialog could be read.
    if (!asking) ask_at_ = std::nullopt;
    if (asking && !ask_at_) ask_at_ = ImGui::GetTime() + (status.state == State::saving ? 0.7 : 0);
    if (asking && ImGui::GetTime() < *ask_at_) return redraw_in(*ask_at_ - ImGui::GetTime());
    if (begin_dialog("Not everything is on the server", asking, 480)) {
      const bool safe = status.disk_problem.empty();
      paragraph(
          fmt::format("{} {} not reached the server, so your team cannot see {}.", counted(status.unsent, "change"),
                      status.unsent == 1 ? "has" : "have", status.unsent == 1 ? "it" : "them"),
          shade::text);
      const std::string_view when = status.state == State::over_quota ? "room in its storage" : "the server in reach";
      paragraph(
          safe ? fmt::format(
                     "Your work is kept on this computer, and is sent the next time you open this project with {}.",
                     when)
               : "Leaving now loses that work. " + status.disk_problem,
          safe ? shade::muted : shade::error);
      gap(4);
      ImGui::Dummy({0, 0});
      align_right(button_width("Leave anyway") + button_width("Keep editing") + px(6));
      if (button("Leave anyway")) leave();
      ImGui::SameLine();
      if (button("Keep editing", {Tone::primary})) asking = false;
      ImGui::EndPopup();
    }
    if (!asking) desk_.leaving = Leaving::no;
  }

  Desk desk_;
  Workspace& workspace_;
  Tabs tabs_;
  Docks docks_;
  std::array<std::unique_ptr<Dialog>, 10> dialogs_;
  std::optional<SignInForm> sign_in_;
  std::string starter_;
  /// Imported in the next frame, when it is known where the pointer is.
  std::vector<std::filesystem::path> dropped_;
  std::optional<double> ask_at_;
  bool opened_ = false;
  bool asked_name_ = false;
  std::size_t conflicts_seen_ = 0;
  std::pair<std::vector<const Record*>, const Record*> remembered_tabs_;
  Requests requests_;
  Asker asker_{Caller{desk_.shell.tasks, desk_.user.login}};
};

}  // namespace

std::unique_ptr<Screen> project_screen(Shell& shell, const ToProject& to) {
  return std::make_unique<ProjectScreen>(shell, to);
}

}  // namespace troupe::editor
