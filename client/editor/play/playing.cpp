#include <GLFW/glfw3.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/play/state.hpp"
#include "client/link/folder_name.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// How much of a frame the steps that were asked for at once may take.
constexpr std::chrono::milliseconds hurried_slice(30);
constexpr std::array<std::string_view, 3> switch_keys{"playFrameTimes", "playPhysics", "playMuted"};

fs::path save_file_of(const Desk& desk) {
  if (desk.user.folder.empty()) return {};
  return desk.user.folder / "saves" / (client::folder_name(desk.workspace.session.project().text()) + ".json");
}

std::uint64_t revision_base_of(Workspace& workspace) { return workspace.revision() - workspace.model().revision(); }

Level level_of(runtime::LogLine::Level level) {
  using enum runtime::LogLine::Level;
  return level == info ? Level::info : level == warning ? Level::warning : Level::error;
}

}  // namespace

std::shared_ptr<Playing> make_playing(Desk& desk) { return std::make_shared<Playing>(desk); }

runtime::World* running_world(Desk& desk) {
  const host::LiveRun* run = desk.playing->run();
  return run != nullptr ? &run->world() : nullptr;
}
std::uint64_t run_number(Desk& desk) { return desk.playing->run_number(); }
bool run_paused(Desk& desk) { return desk.playing->run() != nullptr && desk.playing->paused(); }

bool is_on(Desk& desk, PlaySwitch which) {
  const Json* value = desk.shell.preferences.view.if_contains(switch_keys.at(static_cast<std::size_t>(which)));
  return value != nullptr && *value == true;
}

void flip(Desk& desk, PlaySwitch which) {
  const bool on = is_on(desk, which);
  desk.shell.preferences.view[switch_keys.at(static_cast<std::size_t>(which))] = !on;
}

int key_of(std::string_view control) {
  static const std::map<std::string, int, std::less<>> keys = [] {
    std::map<std::string, int, std::less<>> all{{"Left", ImGuiKey_LeftArrow}, {"Right", ImGuiKey_RightArrow},
                                                {"Up", ImGuiKey_UpArrow},     {"Down", ImGuiKey_DownArrow},
                                                {"Shift", ImGuiMod_Shift},    {"Ctrl", ImGuiMod_Ctrl},
                                                {"Alt", ImGuiMod_Alt}};
    for (int key = ImGuiKey_Tab; key < ImGuiKey_GamepadStart; ++key) {
      const std::string name = ImGui::GetKeyName(static_cast<ImGuiKey>(key));
      if (std::ranges::contains(runtime::control_names(), name)) all.emplace(name, key);
    }
    return all;
  }();
  const auto found = keys.find(control);
  return found != keys.end() ? found->second : ImGuiKey_None;
}

bool key_is_down(std::string_view control) {
  const auto key = static_cast<ImGuiKey>(key_of(control));
  if (key == ImGuiKey_Enter && ImGui::IsKeyDown(ImGuiKey_KeypadEnter)) return true;
  return key != ImGuiKey_None && ImGui::IsKeyDown(key);
}

RecordId subject_of(const Model& project, const runtime::LogLine& line) {
  if (project.find_live(line.node) != nullptr) return line.node;
  // What is inside an instance has the id INSTANCE.PATH.
  const RecordId object(line.object.text().substr(0, line.object.text().find('.')));
  return project.find_live(object) != nullptr ? object : RecordId();
}

Playing::Playing(Desk& desk)
    : desk_(desk),
      workspace_(desk.workspace),
      saves_(std::make_shared<host::Saves>(save_file_of(desk))),
      files_(desk.workspace.session, desk.shell.tasks.wake()),
      starting_(desk.shell.tasks),
      saving_(desk.shell.tasks) {}

void Playing::play(const RecordId& scene) {
  stop();
  again_ = [this, scene] { play(scene); };
  starting_.run([saves = saves_](const std::stop_token&) { return saves->load(); },
                [this, scene](JsonObject saved) { begin({.scene = scene, .saved = std::move(saved)}, true); });
  show(true);
}

void Playing::replay(const fs::path& file, std::optional<std::uint64_t> hurried) {
  stop();
  again_ = [this, file] { replay(file); };
  starting_.run(
      [file](const std::stop_token&) { return read_file(file, host::largest_recording).and_then(parse_json); },
      [this, file, hurried](const Result<Json>& json) {
        auto start = json.and_then([&](const Json& read) { return runtime::Run::parse(read, workspace_.model()); });
        if (!start) {
          return refuse(
              fmt::format("{} cannot be replayed. {}", in_quotes(file.filename().string()), start.error().message));
        }
        const std::uint64_t steps = start->input.steps();
        begin(*std::move(start), false);
        if (!run_) return;
        run_->last_step = steps;
        if (hurried) step(*hurried > 0 ? *hurried : steps);
      });
  show(true);
}

void Playing::restart() {
  // A copy, since it replaces itself.
  if (const auto again = again_) again();
}

void Playing::begin(runtime::Run start, bool live) {
  frozen_ = workspace_.looking_back();
  host::LiveRun::Parts parts{
      .ready =
          [this](const runtime::NeededFile& file) { return workspace_.images.settled(file.hash, file.kind == "font"); },
      .sound = {.read = [this](const std::string& hash,
                               const std::stop_token& stop) { return files_.read(hash, stop); },
                .wake = desk_.shell.tasks.wake()},
      .saves = live ? saves_.get() : nullptr,
      .records = true};
  auto run = host::LiveRun::start(workspace_.model(), std::move(start), std::move(parts));
  if (!run) return refuse("The game cannot start. " + run.error().message);
  run_ = *std::move(run);
  std::erase_if(workspace_.log.lines, [](const LogLine& line) { return line.step.has_value(); });
  ++run_number_;
  ++version_;
  revision_ = workspace_.present().revision();
  revision_base_ = revision_base_of(workspace_);
  looked_back_ = frozen_.get();
  stepped_at_ = ImGui::GetTime();
}

void Playing::refuse(std::string why) {
  workspace_.log.add(Level::error, why);
  failure_ = std::move(why);
}

void Playing::stop() {
  starting_.cancel();
  if (run_) last_run_ = run_->recording();
  run_.reset();
  frozen_.reset();
  failure_.clear();
  steps_owed_ = 0;
  paused_ = false;
  shown = {};
  openings_ = workspace_.openings();
}

void Playing::pause(bool paused) {
  paused_ = paused;
  steps_owed_ = 0;
  if (run_ && paused) run_->hold();
  wants_keys_ = wants_keys_ || (!paused && in_front_);
  redraw_in(0);
}

void Playing::step(std::uint64_t steps) {
  paused_ = true;
  steps_owed_ += steps;
  if (!run_) return;
  run_->hold();
  run_->controls.settle();
}

void Playing::stop_waiting() {
  if (run_) run_->stop_waiting();
  files_.poll(true);
}

void Playing::clear_saves() {
  saves_->store({});
  workspace_.log.add(Level::info, "The saved variables are cleared. The next game starts without them.");
  if (run_) run_->stop_saving();
}

void Playing::save_recording(const fs::path& file, const std::function<void(const Result<>&)>& then) {
  runtime::Run recording = run_ ? run_->recording() : last_run_;
  const std::uint64_t steps = recording.input.steps();
  const bool edited = recording.hash.empty();
  saving_.run(
      [file, recording = std::move(recording)](const std::stop_token&) {
        return write_file(file, to_pretty_text(recording.json()));
      },
      [this, file, steps, edited, then](const Result<>& written) {
        if (written) {
          workspace_.log.add(
              edited ? Level::warning : Level::info,
              fmt::format("Saved {} to {}.{}", counted(steps, "step"), printable(file.string(), 500),
                          edited ? " The project was edited during the run, so a replay may come out otherwise." : ""));
        } else {
          workspace_.log.add(Level::error, written.error().message);
        }
        if (then) then(written);
      });
}

double Playing::waited() const { return run_ && run_->loading() ? ImGui::GetTime() - stepped_at_ : 0; }

const Record* Playing::this_scene() const {
  const Record* front = workspace_.front();
  return front != nullptr && front->is(Family::scene) ? front : workspace_.model().find_live(last_scene_);
}

bool Playing::has_keys() const {
  return (in_front() || (open() && shown.inset)) && wants_keys_ && !(run_ && run_->world().ended()) &&
         !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Playing::poll() {
  files_.poll();
  if (run_) follow_edits();
}

void Playing::update() {
  if (const Record* scene = this_scene()) last_scene_ = scene->id;
  if (std::exchange(openings_, workspace_.openings()) != workspace_.openings()) show(false);
  if (run_) follow_edits();
  for (std::string& problem : saves_->take_problems()) workspace_.log.add(Level::warning, std::move(problem));
  if (run_ && !going()) pass_on_log();
  if (!going()) return;
  run_->pace.speed = speed;
  run_->muted = is_on(desk_, PlaySwitch::mute);
  read_input();
  take_steps();
  pass_on_log();
  if (run_->world().steps() == run_->last_step || (run_->last_step && !going())) end_replay();
  if (run_->world().halted()) desk_.shell.preferences.reveal("Console");
}

void Playing::follow_edits() {
  const bool other_base = std::exchange(revision_base_, revision_base_of(workspace_)) != revision_base_of(workspace_);
  const bool other_look =
      std::exchange(looked_back_, workspace_.looking_back().get()) != workspace_.looking_back().get();
  if (frozen_) return;
  if (other_base && !other_look) {
    stop();
    return workspace_.log.add(Level::warning, "The project was loaded afresh, so the game has stopped.");
  }
  const Model& project = workspace_.present();
  if (std::exchange(revision_, project.revision()) == project.revision()) return;
  run_->follow(project);
  ++version_;
}

void Playing::read_input() {
  host::Controls& controls = run_->controls;
  if (!has_keys()) {
    buttons_ = {};
    return controls.release_all();
  }
  for (const std::string& name : runtime::control_names()) {
    if (key_of(name) != ImGuiKey_None) controls.set(name, key_is_down(name) ? 1 : 0);
  }
  constexpr std::array names{"mouse:left", "mouse:right", "mouse:middle"};
  for (int button = 0; button < std::ssize(names); ++button) {
    bool& held = buttons_.at(static_cast<std::size_t>(button));
    held = ImGui::IsMouseDown(button) && (held || (shown.hovered && ImGui::IsMouseClicked(button)));
    controls.set(names.at(static_cast<std::size_t>(button)), held ? 1 : 0);
  }
  const bool pointing = ImGui::IsMousePosValid() && (shown.hovered || std::ranges::contains(buttons_, true));
  controls.point(pointing ? host::on_screen(vec(ImGui::GetMousePos()), shown.area, run_->world().screen())
                          : std::nullopt);
  const bool focused = glfwGetWindowAttrib(glfwGetCurrentContext(), GLFW_FOCUSED) == GLFW_TRUE;
  controls.set_gamepad(focused ? host::read_gamepads() : host::Strengths());
}

void Playing::take_steps() {
  const std::uint64_t before = run_->world().steps();
  const double now = ImGui::GetTime();
  if (!paused_) run_->advance(now);
  for (const auto until = Clock::now() + hurried_slice; steps_owed_ > 0 && Clock::now() < until && run_->step();) {
    --steps_owed_;
    if (run_->world().steps() == run_->last_step) break;
  }
  if (run_->world().steps() != before) ++version_;
  if (run_->world().steps() != before || !run_->loading()) stepped_at_ = now;
  if (!going() || (paused_ && steps_owed_ == 0)) return;
  redraw_in(run_->loading() ? 0.1 : paused_ ? 0 : run_->pace.wait(now));
}

void Playing::end_replay() {
  run_->last_step.reset();
  const std::uint64_t owed = steps_owed_;
  pause(true);
  steps_owed_ = owed;
  const std::string& recorded = run_->start().hash;
  const bool same = recorded.empty() || recorded == run_->world().hash();
  workspace_.log.add(same ? Level::info : Level::warning,
                     fmt::format("The replay ended after {}{}.", counted(run_->world().steps(), "step"),
                                 recorded.empty() ? ""
                                 : same           ? ", just as it was recorded"
                                                  : ", otherwise than it was recorded"));
}

void Playing::pass_on_log() {
  Log& log = workspace_.log;
  for (runtime::LogLine& line : run_->take_log()) {
    log.add(level_of(line.level), std::move(line.text), subject_of(workspace_.model(), line), line.step);
    log.lines.back().count = line.count;
  }
  // The World counts a line that is said again, and does not add it.
  const std::deque<runtime::LogLine>& said = run_->world().log();
  if (said.empty() || log.lines.empty()) return;
  LogLine& last = log.lines.back();
  if (last.step == said.back().step && last.message == said.back().text) last.count = said.back().count;
}

}  // namespace troupe::editor
