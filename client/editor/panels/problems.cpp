// What `validate` finds, kept up to date in slices between frames.
#include "client/editor/assets/library.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/project/background.hpp"
#include "core/base/text.hpp"
#include "core/commands/validate.hpp"

namespace troupe::editor {
namespace {

using Clock = SlicedWalk::Clock;

constexpr float row_height = 30;
/// After the last edit.
constexpr std::chrono::milliseconds pause{250};

/// Whether a change to it can cause no problem in any other record.
bool stands_alone(const Record* record) {
  if (record == nullptr || !record->live()) return false;
  if (record->is(Family::comment)) return true;
  const Record* home = record->home();
  return record->is(Family::object) && home != nullptr && home->is(Family::scene);
}

class Problems : public Panel {
 public:
  using Panel::Panel;

  std::size_t badge() const override { return listed_.size(); }

  bool poll() override {
    if (!workspace.session.loaded()) return false;
    note_changes();
    ask_about_files();
    if (!checking_ && pending() && Clock::now() >= due()) start();
    // A drag has more need of the frame's time.
    if (!checking_ || (sweeping_ && !workspace.previews().empty())) return false;
    const auto has_file = [&](std::string_view hash) { return holds(hash); };
    walk_.advance(workspace.model(), [&](const Record& record) {
      found_.append_range(problems_of(workspace.model(), record, has_file));
      return sweeping_;
    });
    if (!walk_.finished()) {
      desk.shell.tasks.wake()();
      return false;
    }
    checking_ = false;
    if (sweeping_) sweep_cost_ = walk_.spent();
    const auto same = [](const Problem& a, const Problem& b) { return a.record == b.record && a.message == b.message; };
    const bool differs = !std::exchange(checked_, true) || !std::ranges::equal(listed_, found_, same);
    listed_ = std::exchange(found_, {});
    ask_about_files();
    return differs || pending();
  }

  void update() override {
    in_sight_ = false;
    if (!workspace.session.loaded()) return;
    note_changes();
    if (pending() && !checking_) redraw_in(std::chrono::duration<double>(due() - Clock::now()).count() + 0.01);
  }

  void draw() override {
    in_sight_ = true;
    if (listed_.empty()) {
      name_area(checked_ ? "No problems" : "Checking", ImGui::GetWindowPos(),
                ImGui::GetWindowPos() + ImGui::GetWindowSize());
      if (!checked_) return empty_state(icon::search, "Checking the project…", "");
      return empty_state(icon::circle_check, "No problems",
                         "A broken reference or a wrong value would be listed here.");
    }
    RecordId chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), px(row_height));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const WithId id(i);
        const Problem& problem = listed_[static_cast<std::size_t>(i)];
        if (draw_row(problem)) chosen = problem.record;
      }
    }
    ImGui::PopStyleVar();
    if (!chosen) return;
    workspace.go_to(chosen);
    desk.shell.preferences.reveal("Inspector");
  }

 private:
  bool draw_row(const Problem& problem) {
    const Record* record = workspace.model().find(problem.record);
    const std::string place = record != nullptr ? whereabouts(*record) : "";
    const ListRow row = list_row("problem:", record != nullptr ? record->title() : "", px(row_height),
                                 workspace.selection.contains(problem.record));
    const float place_width = std::min(text_width(place), row.size.x * 0.3F);
    const float room = row.size.x - place_width - px(48);
    if (text_width(problem.message) > room) tooltip(problem.message);
    paint_text(row.at + px(6, 6), icon::triangle_alert, shade::warning);
    paint_text(row.at + px(30, 6), problem.message, shade::text, room);
    paint_text(row.at + ImVec2(row.size.x - place_width - px(6), px(6)), place, shade::faint, place_width);
    return row.clicked;
  }

  bool pending() const { return sweep_due_ || !changed_.empty(); }

  /// While it is hidden, reading a large project again waits for a longer pause.
  Clock::time_point due() const {
    const auto rest = std::min<Clock::duration>(20 * sweep_cost_, std::chrono::seconds(3));
    return edited_at_ + pause + (sweep_due_ && !in_sight_ ? rest : Clock::duration());
  }

  void note_changes() {
    const auto changed = watch_.take(workspace);
    if (changed && changed->empty()) return;
    // Edits that never pause, as a busy agent's, must not put the check off for ever.
    const Clock::time_point now = Clock::now();
    if (!pending()) pending_since_ = now;
    if (checked_ && now - pending_since_ < 8 * pause) edited_at_ = now;
    sweep_due_ = sweep_due_ || !changed;
    if (!sweep_due_) {
      for (const RecordId& id : *changed) sweep_due_ = sweep_due_ || !note(id);
    }
    if (sweep_due_) changed_.clear();
  }

  /// False if that is not enough, and the whole project must be read.
  bool note(const RecordId& id) {
    const Record* record = workspace.model().find(id);
    changed_.insert(id);
    // What is under a moved or restored record may have problems of its own.
    const bool rearranged = workspace.tree_revision() != checked_tree_;
    return stands_alone(record) && (!rearranged || record->children.empty());
  }

  void start() {
    checking_ = true;
    sweeping_ = std::exchange(sweep_due_, false);
    checked_tree_ = workspace.tree_revision();
    walk_ = {};
    const std::set<RecordId> changed = std::exchange(changed_, {});
    if (sweeping_) {
      for (const Record* top : workspace.model().top_level() | std::views::reverse) walk_.add(top->id);
      return;
    }
    std::vector<RecordId> ids;
    std::unordered_set<RecordId> seen;
    const auto add = [&](const RecordId& id) {
      if (seen.insert(id).second) ids.push_back(id);
    };
    for (const Problem& problem : listed_) add(problem.record);
    for (const RecordId& id : changed) add(id);
    for (const RecordId& id : workspace.model().repaired()) add(id);
    for (const RecordId& id : ids | std::views::reverse) walk_.add(id);
  }

  /// A file counts as held until the server has said otherwise.
  bool holds(std::string_view hash) {
    if (held_.contains(hash)) return true;
    unheard_.emplace(hash);
    return !missing_.contains(hash);
  }

  void ask_about_files() {
    const bool saved = workspace.session.status().state == client::Status::State::saved;
    if (checking_ || unheard_.empty() || requests_.busy() || !saved) return;
    requests_.ask(
        [](const client::Api& api, const ProjectId& project) { return api.files(project); },
        [this, asked = std::exchange(unheard_, {})](const client::ApiResult<std::vector<std::string>>& files) {
          if (!files) return;
          held_ = {files->begin(), files->end()};
          for (const std::string& hash : asked) {
            sweep_due_ |= held_.contains(hash) ? missing_.erase(hash) > 0 : missing_.insert(hash).second;
          }
        });
  }

  std::vector<Problem> listed_;
  bool checked_ = false;
  bool in_sight_ = false;

  ChangeWatch watch_;
  std::set<RecordId> changed_;
  bool sweep_due_ = false;
  Clock::time_point edited_at_;
  Clock::time_point pending_since_;
  std::uint64_t checked_tree_ = 0;

  /// A sweep reads every record; any other check only those that changed or had a problem.
  bool checking_ = false;
  bool sweeping_ = false;
  SlicedWalk walk_;
  std::vector<Problem> found_;
  Clock::duration sweep_cost_{};

  std::set<std::string, std::less<>> held_;
  std::set<std::string, std::less<>> missing_;
  std::set<std::string, std::less<>> unheard_;
  Requests requests_{desk.remote()};
};

}  // namespace

std::unique_ptr<Panel> problems_panel(Desk& desk) { return std::make_unique<Problems>(desk); }

}  // namespace troupe::editor
