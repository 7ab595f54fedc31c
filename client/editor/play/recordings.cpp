// Saving the input of a run, replaying such a file, and the question before the saved variables are cleared.
#include "client/editor/admin/asker.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/play/game_tab.hpp"
#include "client/editor/play/typed_path.hpp"
#include "client/link/folder_name.hpp"
#include "client/link/platform.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_listed = 200;

/// Newest first.
std::vector<fs::path> recordings_in(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; it != end && found.size() < most_listed; it.increment(error)) {
    if (it->path().extension() == ".json") found.emplace_back(it->last_write_time(error), it->path());
  }
  std::ranges::sort(found, std::greater());
  return std::ranges::to<std::vector>(found | std::views::values);
}

class Recordings : public Dialog {
 public:
  explicit Recordings(Desk& desk)
      : desk_(desk), playing_(*desk.playing), asker_({desk.shell.tasks, desk.user.login}), listing_(desk.shell.tasks) {}

  void draw() override {
    if (std::exchange(playing_.asking_to_clear, false)) {
      asker_.warn("Clear the saved variables",
                  "The game forgets what it has saved in this editor, such as a best score. Teammates and released "
                  "games keep theirs.",
                  "Clear", [this] { playing_.clear_saves(); });
    }
    asker_.draw();
    if (playing_.recordings_dialog && !was_open_) open();
    was_open_ = playing_.recordings_dialog;
    if (!begin_dialog("Recordings", playing_.recordings_dialog, 600)) return;
    paragraph(
        "The input of every run is recorded. A saved run plays out the same here, in troupe play --input and in "
        "troupe-player --input.");
    titled_field("File", file_);
    const fs::path file = typed_path(file_);
    if (file.parent_path() != listed_) list(file.parent_path());
    const std::uint64_t steps = playing_.recorded_steps();
    const bool there = std::ranges::contains(files_, file);
    label(steps == 0 ? "Play first, to have a run to save."
                     : fmt::format("The last run has {} ({:.1f} s).", counted(steps, "step"),
                                   static_cast<double>(steps) * runtime::step_seconds),
          shade::muted);
    const std::string_view verb = there ? "Save over it" : "Save the run";
    align_right(button_width(verb, true) + button_width("Replay", true) + px(6));
    if (button("Replay", {.glyph = icon::play, .enabled = there || file.extension() != ".json"})) replay(file);
    ImGui::SameLine();
    if (button(verb, {Tone::primary, icon::save, 0, steps > 0 && !file_.empty()})) save(file);
    refusal(error_);
    draw_list(file);
    ImGui::EndPopup();
  }

 private:
  void open() {
    if (playing_.going()) playing_.pause(true);
    error_.clear();
    const fs::path own = client::platform::data_home() / "troupe" / "recordings" /
                         client::folder_name(desk_.workspace.session.project().text());
    const fs::path folder = file_.empty() ? own : typed_path(file_).parent_path();
    file_ = (folder / "run-1.json").string();
    needs_name_ = true;
    list(folder);
  }

  void list(const fs::path& folder) {
    listed_ = folder;
    listing_.cancel();
    listing_.run([folder](const std::stop_token&) { return recordings_in(folder); },
                 [this, folder](std::vector<fs::path> files) {
                   files_ = std::move(files);
                   if (!std::exchange(needs_name_, false)) return;
                   for (int number = 2; std::ranges::contains(files_, fs::path(file_)); ++number) {
                     file_ = (folder / fmt::format("run-{}.json", number)).string();
                   }
                 });
  }

  void save(const fs::path& file) {
    playing_.save_recording(file, [this](const Result<>& saved) {
      error_ = saved ? "" : saved.error().message;
      if (saved) playing_.recordings_dialog = false;
    });
  }

  void replay(const fs::path& file) {
    playing_.recordings_dialog = false;
    playing_.replay(file);
  }

  void draw_list(const fs::path& chosen) {
    if (files_.empty()) return;
    ImGui::Separator();
    const float height = ImGui::GetFrameHeight() + px(2);
    ImGui::BeginChild(
        "files", {0, (height + ImGui::GetStyle().ItemSpacing.y) * std::min(6.5F, static_cast<float>(files_.size()))});
    for (const fs::path& file : files_) {
      const std::string name = printable(file.filename().string());
      const WithId id(name);
      const ListRow row = list_row("recording:", name, height, file == chosen);
      paint_text(row.at + px(8, 6), icon::videotape, shade::faint);
      paint_text(row.at + px(32, 6), name, shade::text, row.size.x - px(40));
      if (row.clicked) file_ = file.string();
      if (row.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) replay(file);
    }
    ImGui::EndChild();
  }

  Desk& desk_;
  Playing& playing_;
  Asker asker_;
  bool was_open_ = false;
  bool needs_name_ = false;
  std::string file_;
  std::string error_;
  fs::path listed_;
  std::vector<fs::path> files_;
  Errands listing_;
};

}  // namespace

std::unique_ptr<Dialog> recordings_dialog(Desk& desk) { return std::make_unique<Recordings>(desk); }

}  // namespace troupe::editor
