#include "client/editor/shell/app.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/project/workspace.hpp"
#include "client/editor/screens/screens.hpp"
#include "client/editor/script/script.hpp"
#include "client/editor/shell/window.hpp"
#include "core/base/files.hpp"

namespace troupe::editor {
namespace {

using Clock = std::chrono::steady_clock;

/// ImGui needs a frame to act on input, one to measure what that opened, and one to show it.
constexpr int frames_to_settle = 3;

/// Shown while the remembered account is looked up.
class Starting : public Screen {
 public:
  Starting(Shell& shell, const ProjectId& project) : errands_(shell.tasks) {
    errands_.run(
        [profile = shell.profile, project](const std::stop_token& stop) -> Destination {
          const auto remembered = profile.login();
          if (!remembered) return ToSignIn{{}, remembered.error().message, project};
          if (remembered->token.empty()) return ToSignIn{*remembered, "", project};
          const auto login = profile.identified_login(stop);
          return login ? arrive(profile, *login, project) : ToSignIn{*remembered, login.error().message, project};
        },
        [&shell](Destination destination) { shell.next = std::move(destination); });
  }
  void draw() override { empty_state(icon::drama, "Troupe", "Signing in…"); }

 private:
  Errands errands_;
};

class App {
 public:
  App(Window& window, Renderer renderer, const ProjectId& project)
      : window_(window), shell_{client::Profile::of_user(), std::move(renderer), Tasks(Window::wake)} {
    saved_ = Preferences::from_json(read_file(preferences_path()).and_then(parse_json).value_or(Json()));
    shell_.preferences = saved_;
    screen_ = std::make_unique<Starting>(shell_, project);
  }

  Result<> run(const std::filesystem::path& script_path) {
    std::optional<Script> script;
    if (!script_path.empty()) TROUPE_TRY(script.emplace(window_, shell_).open(script_path));
    while (true) {
      take_events(script ? script->patience() : std::nullopt);
      if (shell_.next && !navigate()) break;
      if (frames_owed_ > 0) draw_frame(script ? &*script : nullptr);
      if (!script) continue;
      const auto progress = script->advance(*screen_, frames_owed_ == 0 && !shell_.next);
      TROUPE_TRY(progress);
      if (*progress == Script::Progress::finished) break;
      if (*progress == Script::Progress::needs_frame) frames_owed_ = std::max(frames_owed_, 1);
    }
    return {};
  }

 private:
  std::filesystem::path preferences_path() const { return shell_.profile.config_folder() / "editor.json"; }

  void take_events(std::optional<double> longest) {
    if (redraw_at_) {
      const double left = std::chrono::duration<double>(*redraw_at_ - Clock::now()).count();
      longest = std::min(longest.value_or(left), left);
    }
    Window::Events events;
    shell_.meter.in_driver([&] { events = window_.wait(frames_owed_ > 0 || shell_.next ? 0 : longest); });
    if (!events.dropped.empty()) screen_->take_files(events.dropped);
    if (events.close && screen_->may_close()) shell_.next = ToExit{};
    const bool results = shell_.tasks.poll();
    const bool news = screen_->poll();
    if (events.stirred || results) frames_owed_ = frames_to_settle;
    if (news || (redraw_at_ && Clock::now() >= *redraw_at_)) frames_owed_ = std::max(frames_owed_, 1);
  }

  /// False when it is time to exit.
  bool navigate() {
    Destination destination = *std::exchange(shell_.next, std::nullopt);
    if (const auto* to = std::get_if<ToChooser>(&destination); to != nullptr && to->user.login.guest) {
      destination = ToSignIn{{to->user.login.server}};
    }
    shell_.account_menu.reset();
    screen_.reset();
    if (const auto* to = std::get_if<ToSignIn>(&destination)) screen_ = sign_in_screen(shell_, *to);
    if (const auto* to = std::get_if<ToChooser>(&destination)) screen_ = chooser_screen(shell_, *to);
    if (const auto* to = std::get_if<ToProject>(&destination)) screen_ = project_screen(shell_, *to);
    frames_owed_ = frames_to_settle;
    return screen_ != nullptr;
  }

  void draw_frame(Script* script) {
    --frames_owed_;
    window_.begin_frame(shell_.preferences.scale);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Troupe", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    screen_->draw();
    ImGui::End();
    // A field that asked for the keys gets them only in a later frame, which must not wait for the first of them.
    if (GImGui->NavMoveSubmitted || GImGui->NavNextActivateId != 0) frames_owed_ = std::max(frames_owed_, 2);
    ImGui::Render();
    shell_.meter.in_driver([&] {
      window_.render_frame();
      if (script != nullptr) script->frame_rendered();
      window_.show_frame();
      shell_.renderer.free_unused();
    });
    window_.set_title(screen_->title());

    redraw_at_.reset();
    if (kit().redraw_at) {
      const std::chrono::duration<double> delay(*kit().redraw_at - ImGui::GetTime());
      redraw_at_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(delay);
    }
    if (shell_.preferences != saved_ && !ImGui::IsAnyMouseDown()) {
      saved_ = shell_.preferences;
      shell_.tasks.save(preferences_path(), to_pretty_text(saved_.json()));
    }
    const std::uint64_t version = screen_->workspace() != nullptr ? screen_->workspace()->stage_version() : 0;
    shell_.meter.end_frame(std::exchange(stage_version_, version) != version);
  }

  Window& window_;
  Shell shell_;
  Preferences saved_;
  std::unique_ptr<Screen> screen_;
  int frames_owed_ = frames_to_settle;
  std::optional<Clock::time_point> redraw_at_;
  std::uint64_t stage_version_ = 0;
};

}  // namespace

Result<> run_editor(const Launch& launch) {
  const auto window = Window::open();
  TROUPE_TRY(window);
  auto renderer = Renderer::create();
  TROUPE_TRY(renderer);
  return App(**window, std::move(*renderer), launch.project).run(launch.script);
}

}  // namespace troupe::editor
