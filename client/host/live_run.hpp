// One run of a game as the editor and the player host it: its clock, input, sound and saves around a World.
#pragma once

#include "client/audio/output.hpp"
#include "client/host/controls.hpp"
#include "client/host/pace.hpp"
#include "client/host/saves.hpp"
#include "core/game/needs.hpp"
#include "core/game/playtest.hpp"

namespace troupe::host {

/// In bytes.
inline constexpr std::size_t largest_recording = std::size_t{64} << 20;

class LiveRun {
 public:
  struct Parts {
    /// See `LoadingGate`. It is asked about textures and fonts.
    std::function<bool(const runtime::NeededFile&)> ready;
    /// With no `read`, it is silent.
    audio::Output::Options sound;
    /// Where changes to the saved variables go; null for nowhere. It must outlive the LiveRun.
    Saves* saves = nullptr;
    /// Whether to keep the input for `recording`.
    bool records = false;
  };
  /// `project` must outlive the LiveRun, and after it changes `follow` is due. The input of `start` stands in for the
  /// controls until it ends.
  static Result<std::unique_ptr<LiveRun>> start(const Model& project, runtime::Run start, Parts parts);

  runtime::World& world() const { return *world_; }
  void follow(const Model& project);

  /// Takes the steps that are due at `now`, in seconds, and says whether there were any. Slow steps are not made up.
  bool advance(double now);
  /// Takes one step, unless the game has ended or is `loading`.
  bool step();
  /// The clock stands, and the sound with it, until the next `advance`.
  void hold();
  /// Whether the last step that was due waits for a file.
  bool loading() const { return loading_; }
  /// Goes on without the files that have not come.
  void stop_waiting() { waits_ = false; }
  void stop_saving() { parts_.saves = nullptr; }

  const runtime::Run& start() const { return start_; }
  bool replaying() const { return world_->steps() < start_.input.steps(); }
  /// The run so far. It has no hash once edits have reached it, since it may then not come out the same again.
  runtime::Run recording() const;
  std::span<const runtime::Binding> bindings() const { return bindings_; }

  /// The game's lines since the last call, and what went wrong with its sounds.
  std::vector<runtime::LogLine> take_log();
  /// Each system's time for a step, averaged over about half a second.
  std::span<const runtime::SystemTime> times() const { return times_; }

  Controls controls;
  Pace pace;
  /// `advance` goes no further than this step.
  std::optional<std::uint64_t> last_step;
  bool muted = false;

 private:
  LiveRun(std::unique_ptr<runtime::World> world, runtime::Run start, Parts parts);
  void note_times();

  std::unique_ptr<runtime::World> world_;
  runtime::Run start_;
  Parts parts_;
  std::optional<audio::Output> sound_;
  runtime::LoadingGate gate_;
  std::vector<runtime::Binding> bindings_;
  runtime::Recording recorded_;
  std::vector<runtime::SystemTime> times_;
  std::uint64_t saved_revision_ = 0;
  std::uint64_t lines_taken_ = 0;
  bool loading_ = false;
  bool waits_ = true;
  bool held_ = true;
  bool edited_ = false;
};

}  // namespace troupe::host
