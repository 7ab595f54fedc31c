// The links under which the project is played, and its export as a folder.
#include <atomic>

#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/editor/play/game_tab.hpp"
#include "client/editor/play/typed_path.hpp"
#include "client/link/game_folder.hpp"
#include "client/link/releases_api.hpp"
#include "core/base/text.hpp"
#include "core/commands/versions.hpp"
#include "core/document/start_scene.hpp"

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;
using client::Api;
using client::ApiResult;
using protocol::Release;

constexpr std::array<std::string_view, 2> pages{"Link", "Folder"};

/// Of what the server has stored, as a release is.
Result<client::ExportedGame> export_stored(const Api& api, client::GameExport game, const std::stop_token& stop) {
  const auto records = api.records(game.project);
  TROUPE_TRY(records);
  game.records = version_of(Model::from_json(*records));
  game.files = client::stored_files(api, game.project);
  return client::export_game(game, stop);
}

class Releasing : public Dialog {
 public:
  explicit Releasing(Desk& desk)
      : desk_(desk), workspace_(desk.workspace), requests_(desk.remote()), exporting_(desk.shell.tasks) {}

  void draw() override {
    if (desk_.release_dialog && !was_open_) {
      withdrawing_ = {};
      if (folder_.empty()) folder_ = "~/" + folder_for(desk_.project_name);
      ask([](const Api&, const ProjectId&) { return ApiResult<>(); });
    }
    was_open_ = desk_.release_dialog;
    if (!begin_dialog("Release", desk_.release_dialog, 640)) return;
    page_tabs(pages, page_);
    const std::string_view obstacle = what_hinders();
    page_ == 0 ? draw_links(obstacle.empty() && !requests_.busy()) : draw_export(obstacle.empty());
    if (!obstacle.empty()) banner("obstacle", icon::triangle_alert, obstacle, shade::warning);
    ImGui::EndPopup();
  }

 private:
  using Call = std::function<ApiResult<>(const Api&, const ProjectId&)>;
  struct Answer {
    ApiResult<> outcome;
    ApiResult<std::vector<Release>> releases;
    bool admin = false;
  };

  static std::string folder_for(std::string_view project) {
    std::string name = printable(project.empty() ? "game" : project, 60);
    std::ranges::replace(name, '/', '-');
    return name;
  }

  std::string_view what_hinders() const {
    if (start_scene(workspace_.present()) == nullptr) return "A game needs a scene. Add one first.";
    if (!workspace_.in_reach()) return "This needs the server, which is out of reach.";
    return workspace_.session.status().unsent > 0 ? "Your last changes have not reached the server yet." : "";
  }

  /// Makes a call, then reads the list again, whether or not it was refused.
  void ask(Call call) {
    requests_.ask(
        [call = std::move(call)](const Api& api, const ProjectId& project) {
          return Answer{call(api, project), client::list_releases(api, project),
                        api.me().value_or(client::Account{}).admin};
        },
        [this](Answer answer) {
          error_ = !answer.outcome    ? answer.outcome.error().message
                   : !answer.releases ? answer.releases.error().message
                                      : "";
          if (answer.releases) releases_ = *std::move(answer.releases);
          admin_ = answer.admin;
        });
  }

  void draw_links(bool ready) {
    paragraph(
        "A release freezes the project under a link. Anyone who has the link can play it with troupe-player, with no "
        "account. Comments, history and the trash stay behind.");
    if (!releases_) return error_.empty() ? label("Asking the server…", shade::muted) : refusal(error_);
    const bool manages = admin_ || workspace_.owns();
    if (!releases_->empty()) {
      ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, std::max(px(100), ImGui::GetIO().DisplaySize.y - px(380))});
      ImGui::BeginChild("releases", {0, 0}, ImGuiChildFlags_AutoResizeY);
      for (const Release& release : *releases_) draw_release(release, manages, ready);
      ImGui::EndChild();
    }
    ImGui::Separator();
    if (!manages) return paragraph("Only an owner can release the project.");
    const std::string_view verb = releases_->empty() ? "Release the game" : "Make another link";
    ImGui::SetNextItemWidth(-button_width(verb, true) - px(6));
    bool submit =
        text_field("Release name", name_, "A name, such as Playtest (optional)", ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    submit |= button(verb, {releases_->empty() ? Tone::primary : Tone::plain, icon::rocket, 0, ready});
    if (submit && ready) {
      ask([name = std::exchange(name_, {})](const Api& api, const ProjectId& project) {
        return client::create_release(api, project, name).transform([](const Release&) {});
      });
    }
    refusal(error_);
    const auto link = client::GameLink::parse(releases_->empty() ? "" : releases_->front().link);
    if (link && (link->server.host == "localhost" || link->server.host.starts_with("127."))) {
      paragraph(
          "These links work on this computer only. They reach others once the server listens on the network, and you "
          "sign in at that address.",
          shade::faint);
    }
  }

  void draw_release(const Release& release, bool manages, bool ready) {
    const WithId id(release.id.text());
    ImGui::Separator();
    heading(printable(release.name, 50));
    name_item(release.name, "release:");
    badge(fmt::format("version {}", release.version), shade::accent);
    std::string link = release.link;
    ImGui::SetNextItemWidth(-button_width("Copy the link", true) - px(6));
    text_field("Link", link, {}, ImGuiInputTextFlags_ReadOnly | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    copy_button("Copy the link", release.link);
    if (withdrawing_ == release.id) return draw_withdrawal(release);
    label(fmt::format("{}, released {}{}", protocol::size_text(release.bytes), relative_time(release.updated_at),
                      release.author.empty() ? "" : " by " + printable(release.author, 20)),
          shade::muted);
    if (!manages) return;
    align_right(button_width("Update", true) + button_width("Withdraw…") + px(6));
    if (button("Update", {.glyph = icon::refresh_cw, .enabled = ready})) {
      ask([which = release.id](const Api& api, const ProjectId& project) {
        return client::update_release(api, project, which).transform([](const Release&) {});
      });
    }
    tooltip("Put the project as it is now under this link. Players get it when they next start the game.");
    ImGui::SameLine();
    if (button("Withdraw…", {.enabled = !requests_.busy()})) withdrawing_ = release.id;
  }

  void draw_withdrawal(const Release& release) {
    label("This link will never work again.", shade::warning);
    align_right(button_width("Withdraw") + button_width("Keep it") + px(6));
    if (button("Withdraw", {Tone::danger})) {
      ask([which = release.id](const Api& api, const ProjectId& project) {
        return client::withdraw_release(api, project, which);
      });
      withdrawing_ = {};
    }
    ImGui::SameLine();
    if (button("Keep it")) withdrawing_ = {};
  }

  void draw_export(bool ready) {
    paragraph(
        "Writes a folder with the player and the game, which runs on Linux with no server. Pack it up, and hand it to "
        "anyone.");
    bool submit = titled_field("A new or empty folder", folder_);
    if (exporting_.busy()) {
      meter(*share_, shade::accent, ImGui::GetContentRegionAvail().x - button_width("Cancel") - px(6));
      ImGui::SameLine();
      if (button("Cancel")) exporting_.cancel();
      return redraw_in(0.1);
    }
    ready = ready && !folder_.empty();
    submit |= button("Export the game", {Tone::primary, icon::folder_output, 0, ready});
    if (submit && ready) start_export();
    if (exported_)
      exported_->has_value() ? banner("exported", icon::circle_check, **exported_, shade::good)
                             : refusal(exported_->error().message);
  }

  void start_export() {
    share_ = std::make_shared<std::atomic<float>>(0);
    exported_.reset();
    client::GameExport game{
        .project = workspace_.session.project(), .name = desk_.project_name, .folder = typed_path(folder_)};
    game.progress = [share = share_](std::size_t done, std::size_t total) {
      *share = static_cast<float>(done) / static_cast<float>(total);
    };
    const fs::path player = game.folder / client::player_name;
    exporting_.run([login = desk_.user.login, game = std::move(game)](
                       const std::stop_token& stop) { return export_stored(Api(login, stop), game, stop); },
                   [this, player](const Result<client::ExportedGame>& done) {
                     exported_ = done.transform([&](const client::ExportedGame& written) {
                       for (const std::string& warning : written.warnings) workspace_.log.add(Level::warning, warning);
                       return fmt::format("Wrote the game, {} in all. To play it, run {}",
                                          protocol::size_text(written.bytes), printable(player.string(), 500));
                     });
                     if (desk_.release_dialog) return;
                     workspace_.log.add(done ? Level::info : Level::error, done ? **exported_ : done.error().message);
                   });
  }

  Desk& desk_;
  Workspace& workspace_;
  bool was_open_ = false;
  std::size_t page_ = 0;
  std::optional<std::vector<Release>> releases_;
  bool admin_ = false;
  std::string error_;
  std::string name_;
  protocol::ReleaseId withdrawing_;
  std::string folder_;
  /// How far the export has come.
  std::shared_ptr<std::atomic<float>> share_;
  std::optional<Result<std::string>> exported_;
  Requests requests_;
  Errands exporting_;
};

}  // namespace

std::unique_ptr<Dialog> release_dialog(Desk& desk) { return std::make_unique<Releasing>(desk); }

}  // namespace troupe::editor
