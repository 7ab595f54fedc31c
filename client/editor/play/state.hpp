// Starting, pausing and stopping the game in the editor, and feeding it input and edits.
#pragma once

#include "client/editor/play/playing.hpp"
#include "client/editor/project/file_reader.hpp"
#include "client/host/live_run.hpp"

namespace troupe::editor {

class Playing {
 public:
  explicit Playing(Desk& desk);

  /// With no `scene`, from the start scene. It replaces a game that is running.
  void play(const RecordId& scene = {});
  /// Plays a file of input, and pauses at its end. With `hurried` it takes its steps at once: that many, or with zero
  /// all. It neither reads nor writes the saved variables.
  void replay(const std::filesystem::path& file, std::optional<std::uint64_t> hurried = {});
  /// As it was last asked for.
  void restart();
  void stop();
  void pause(bool paused);
  /// Pauses, and takes that many steps as soon as it can.
  void step(std::uint64_t steps = 1);
  void stop_waiting();
  void clear_saves();
  /// Of the game that runs, or else the last. `then` is told how it went, which the log is too.
  void save_recording(const std::filesystem::path& file, const std::function<void(const Result<>&)>& then = {});

  /// Between frames.
  void poll();
  /// At the start of a frame: brings in edits and input, and takes the steps that are due.
  void update();

  /// Whether there is a Game tab: a game is starting, running or has ended by itself.
  bool open() const { return run_ != nullptr || starting_.busy(); }
  host::LiveRun* run() const { return run_.get(); }
  bool going() const { return run_ && !run_->world().ended(); }
  bool paused() const { return paused_; }
  /// Whether it has yet to start, or to take steps that were asked for.
  bool busy() const { return starting_.busy() || (going() && steps_owed_ > 0); }
  std::uint64_t run_number() const { return run_number_; }
  /// Changes whenever the game's picture may have.
  std::uint64_t version() const { return version_; }
  /// For how many seconds it has been waiting for a file.
  double waited() const;
  /// The scene in front, or the last that was.
  const Record* this_scene() const;
  /// The steps of the game that runs, or else the last.
  std::uint64_t recorded_steps() const { return run_ ? run_->world().steps() : last_run_.input.steps(); }
  /// Why the last game did not start; empty if it did.
  const std::string& failure() const { return failure_; }

  bool in_front() const { return open() && in_front_; }
  /// In front, it takes the keys too.
  void show(bool in_front) { in_front_ = wants_keys_ = in_front; }
  void offer_keys(bool wanted) { wants_keys_ = wanted; }
  /// Whether keys and gamepads go to the game just now.
  bool has_keys() const;

  /// What the Game tab last showed.
  struct Shown {
    /// The game's screen, in the window.
    Box area;
    bool hovered = false;
    /// In a corner of another tab.
    bool inset = false;
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
    double milliseconds = 0;
  } shown;
  double speed = 1;
  bool recordings_dialog = false;
  bool asking_to_clear = false;

 private:
  void begin(runtime::Run start, bool live);
  void refuse(std::string why);
  void follow_edits();
  void read_input();
  void take_steps();
  void end_replay();
  void pass_on_log();

  Desk& desk_;
  Workspace& workspace_;
  std::shared_ptr<host::Saves> saves_;
  FileReader files_;
  /// The snapshot that is being played, if it is one.
  std::shared_ptr<const Model> frozen_;
  std::unique_ptr<host::LiveRun> run_;
  runtime::Run last_run_;
  std::function<void()> again_;
  std::string failure_;
  std::uint64_t run_number_ = 0;
  std::uint64_t version_ = 0;
  std::uint64_t steps_owed_ = 0;
  std::uint64_t revision_ = 0;
  /// These two tell a replaced Document from a look back.
  std::uint64_t revision_base_ = 0;
  const Model* looked_back_ = nullptr;
  std::uint64_t openings_ = 0;
  RecordId last_scene_;
  double stepped_at_ = 0;
  std::array<bool, 3> buttons_{};
  bool paused_ = false;
  bool in_front_ = false;
  bool wants_keys_ = false;
  Errands starting_;
  Errands saving_;
};

/// The switches of the Play menu, which are kept with this computer's preferences.
enum class PlaySwitch { frame_times, physics, mute };
bool is_on(Desk& desk, PlaySwitch which);
void flip(Desk& desk, PlaySwitch which);

/// Whether a key that a game can use is held; false for any other control.
bool key_is_down(std::string_view control);
/// The key of that control, or with none ImGuiKey_None.
int key_of(std::string_view control);
/// The record of the project that a line of the game's log is about, if any.
RecordId subject_of(const Model& project, const runtime::LogLine& line);

}  // namespace troupe::editor
