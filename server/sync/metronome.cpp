#include "server/sync/metronome.hpp"

namespace troupe::server {

Metronome::Metronome(Duration beat, asio::io_context& context, LogWriter& log_writer)
    : beat_(beat), log_writer_(log_writer), timer_(context) {}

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
  if (std::exchange(running_, true)) return;
  timer_.expires_at(next_multiple(Clock::now(), beat_));
  timer_.async_wait([this](boost::system::error_code cancelled) {
    if (!cancelled) beat();
  });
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
    running_ = false;
    if (!watched_.empty()) keep_running();
  }
  std::shared_ptr<const void> gathering = due.size() > 1 ? log_writer_.gather() : nullptr;
  for (std::size_t left = due.size(); auto& [follower, ready] : due) {
    const bool last = --left == 0;
    follower->on_beat(std::move(ready), last ? std::exchange(gathering, nullptr) : gathering, last);
  }
}

}  // namespace troupe::server
