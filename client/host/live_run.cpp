#include "client/host/live_run.hpp"

#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/scenes.hpp"
#include "core/runtime/sound/sounds.hpp"

namespace troupe::host {
namespace {

using Clock = std::chrono::steady_clock;
using runtime::LogLine;

/// Past this, a frame is drawn even if more steps are due.
constexpr std::chrono::milliseconds longest_catch_up(40);

}  // namespace

Result<std::unique_ptr<LiveRun>> LiveRun::start(const Model& project, runtime::Run start, Parts parts) {
  auto world = runtime::World::start(project, {start.scene, start.seed, start.saved});
  TROUPE_TRY(world);
  return std::unique_ptr<LiveRun>(new LiveRun(*std::move(world), std::move(start), std::move(parts)));
}

LiveRun::LiveRun(std::unique_ptr<runtime::World> world, runtime::Run start, Parts parts)
    : world_(std::move(world)),
      start_(std::move(start)),
      parts_(std::move(parts)),
      bindings_(runtime::bindings_of(world_->project())),
      saved_revision_(world_->behaviours().saved_revision()) {
  start_.scene = world_->scenes().main().root->id();
  if (parts_.sound.read) sound_.emplace(parts_.sound);
}

void LiveRun::follow(const Model& project) {
  world_->follow(project);
  bindings_ = runtime::bindings_of(project);
  edited_ = true;
  // The edit may have replaced the very file that is awaited.
  if (loading_) gate_ = {};
}

bool LiveRun::advance(double now) {
  if (std::exchange(held_, false)) controls.settle();
  const Clock::time_point began = Clock::now();
  const std::uint64_t before = world_->steps();
  for (int due = pace.due(now); due > 0 && world_->steps() != last_step; --due) {
    if (!step()) {
      hold();
      break;
    }
    if (Clock::now() - began > longest_catch_up) break;
  }
  return world_->steps() != before;
}

bool LiveRun::step() {
  const auto ready = [this](const runtime::NeededFile& file) {
    const bool there = file.kind == "sound" ? !sound_ || sound_->ready(file.hash) : !parts_.ready || parts_.ready(file);
    return there || !waits_;
  };
  loading_ = !world_->ended() && !gate_.may_step(*world_, ready);
  if (loading_ || world_->ended()) return false;

  runtime::Input input = controls.take(bindings_);
  if (replaying()) input = start_.input.at(world_->steps());
  if (parts_.records) recorded_.add(input);
  world_->step(input);

  note_times();
  if (sound_) muted || world_->ended() ? sound_->silence() : sound_->follow(world_->sounds().voices(), held_);
  const runtime::Behaviours& behaviours = world_->behaviours();
  if (parts_.saves != nullptr &&
      std::exchange(saved_revision_, behaviours.saved_revision()) != behaviours.saved_revision()) {
    parts_.saves->store(behaviours.saved());
  }
  return true;
}

void LiveRun::hold() {
  pace.rest();
  if (std::exchange(held_, true) || !sound_ || muted || world_->ended()) return;
  sound_->follow(world_->sounds().voices(), true);
}

void LiveRun::note_times() {
  const std::span<const runtime::SystemTime> last = world_->times();
  if (times_.size() != last.size()) times_.assign(last.begin(), last.end());
  // At first the plain mean, so that the start's work is soon forgotten.
  const double weight = 1 / std::min(30.0, static_cast<double>(world_->steps()));
  for (std::size_t i = 0; i < last.size(); ++i) {
    times_[i].milliseconds += (last[i].milliseconds - times_[i].milliseconds) * weight;
  }
}

runtime::Run LiveRun::recording() const {
  return {start_.scene, start_.seed, start_.saved, recorded_, edited_ ? "" : world_->hash()};
}

std::vector<LogLine> LiveRun::take_log() {
  const std::deque<LogLine>& log = world_->log();
  const std::uint64_t news = world_->lines_logged() - std::exchange(lines_taken_, world_->lines_logged());
  std::vector<LogLine> lines(log.end() - static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(news, log.size())),
                             log.end());
  if (!sound_) return lines;
  for (const auto& [hash, reason] : sound_->take_failures()) {
    lines.push_back({.level = LogLine::Level::warning,
                     .text = fmt::format("The sound {} cannot be played: {}", hash, reason),
                     .step = world_->steps()});
  }
  return lines;
}

}  // namespace troupe::host
