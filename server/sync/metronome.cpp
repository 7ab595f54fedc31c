#include "server/sync/metronome.hpp"

namespace troupe::server {
namespace {

/// How long one thread works through a beat's projects, before the pool takes the rest.
constexpr std::chrono::milliseconds patience{2};

}  // namespace

Metronome::Metronome(Duration beat, LogWriter& log_writer, asio::io_context& pool)
    : beat_(beat), log_writer_(log_writer), pool_(pool), runner_(pool, patience), ticker_([this] { this->beat(); }) {}

bool Metronome::watch(int socket, std::weak_ptr<Reader> reader, std::weak_ptr<Follower> follower) {
  const std::scoped_lock lock(mutex_);
  if (!sockets_.add(socket)) return false;
  watched_[socket] = {std::move(reader), std::move(follower)};
  keep_running();
  return true;
}

void Metronome::unwatch(int socket) {
  const std::scoped_lock lock(mutex_);
  sockets_.remove(socket);
  watched_.erase(socket);
}

void Metronome::call(std::shared_ptr<Follower> follower) {
  const std::scoped_lock lock(mutex_);
  called_.push_back(std::move(follower));
  keep_running();
}

unsigned Metronome::count_active(Time now) {
  const std::scoped_lock lock(mutex_);
  active_.roll(now, beat_);
  active_.add(1);
  return active_.recent();
}

void Metronome::keep_running() {
  const Duration period = shared_beat(beat_, active_.recent());
  if (std::exchange(period_, period) != period) ticker_.resume(period);
}

void Metronome::beat() {
  std::map<std::shared_ptr<Follower>, Readers> due;
  {
    const std::scoped_lock lock(mutex_);
    for (auto& follower : std::exchange(called_, {})) due.try_emplace(std::move(follower));
    for (const int socket : sockets_.ready(watched_.size())) {
      const Watched& watched = watched_.at(socket);
      if (auto follower = watched.follower.lock()) due[std::move(follower)].push_back(watched.reader);
    }
    if (!watched_.empty()) {
      keep_running();
    } else if (std::exchange(period_, std::nullopt)) {
      ticker_.pause();
    }
  }
  if (due.empty()) return;
  runner_.run([&] {
    if (due.size() == 1) return due.begin()->first->on_beat(std::move(due.begin()->second), nullptr);
    errand::bundle([&] {
      // A beat that goes to the pool may take longer than a commit should wait for it.
      errand::Task commit = due.size() < errand::Runner::most_steps ? log_writer_.plan_commit() : nullptr;
      const std::shared_ptr<const void> gathering = log_writer_.gather();
      for (auto& [follower, ready] : due) follower->on_beat(std::move(ready), gathering);
      if (commit) errand::defer(pool_, std::move(commit));
    });
  });
}

}  // namespace troupe::server
