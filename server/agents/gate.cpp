#include "server/agents/gate.hpp"

#include <boost/asio/steady_timer.hpp>

#include "core/base/bytes.hpp"

namespace troupe::server {
namespace {

/// How far an agent may run ahead of its share before its calls wait.
constexpr Duration burst = std::chrono::seconds(5);
/// A call counts for this many times what it took, so that one agent keeps at most that fraction of a processor busy.
constexpr int time_weight = 2;
/// The same for the time that it keeps a Room busy. What nobody would notice of each edit is free, and the burst lets
/// an agent build a large level at once.
constexpr int room_weight = 50;
constexpr Duration unnoticed = std::chrono::milliseconds(10);
constexpr Duration room_burst = room_weight * std::chrono::seconds(1);
/// Clients commonly give up after a minute.
constexpr Duration stale_after = std::chrono::seconds(45);
constexpr Duration longest_wait = std::chrono::seconds(30);

}  // namespace

bool Gate::enter(std::string_view token, std::size_t bytes, Task task) {
  const std::string key = sha256(token);
  const std::scoped_lock lock(mutex_);
  Line& line = lines_[key];
  const std::size_t queued =
      std::ranges::fold_left(line.waiting | std::views::transform(&Waiting::bytes), bytes, std::plus());
  if (line.waiting.size() >= settings_.agent_queue || queued > settings_.file_bytes + settings_.body_bytes)
    return false;
  line.waiting.push_back({std::move(task), bytes, Clock::now()});
  if (!line.busy) schedule(key, line);
  return true;
}

void Gate::charge(std::string_view token, Duration held) {
  if (held <= unnoticed) return;
  const std::string key = sha256(token);
  const std::scoped_lock lock(mutex_);
  Line& line = lines_[key];
  line.room_caught_up =
      std::max(line.room_caught_up, Clock::now()) + std::min(room_weight * (held - unnoticed), longest_wait);
}

void Gate::schedule(const std::string& key, Line& line) {
  line.busy = true;
  const Time due = std::max(line.caught_up - burst, line.room_caught_up - room_burst);
  if (due <= Clock::now()) return threads_.post([this, key] { start(key); });
  auto timer = std::make_shared<boost::asio::steady_timer>(threads_.context(), due);
  // Only what is posted counts as long work.
  timer->async_wait(
      [this, key, timer](boost::system::error_code /*cancelled*/) { threads_.post([this, key] { start(key); }); });
}

void Gate::start(const std::string& key) {
  Waiting next;
  {
    const std::scoped_lock lock(mutex_);
    std::deque<Waiting>& waiting = lines_.at(key).waiting;
    next = std::move(waiting.front());
    waiting.pop_front();
  }
  const Time started = Clock::now();
  const Turn turn(this, [weak = weak_from_this(), key, started](const void* /*gate*/) {
    if (const auto gate = weak.lock()) gate->finish(key, started);
  });
  next.task(started - next.since > stale_after ? nullptr : turn);
}

void Gate::finish(const std::string& key, Time started) {
  const Duration least = Duration(std::chrono::seconds(1)) / settings_.agent_calls_per_second;
  // Capped, since a call that waited for an absent database took nothing from anyone.
  const Duration cost = std::max(least, time_weight * std::min(Clock::now() - started, burst));
  const std::scoped_lock lock(mutex_);
  Line& line = lines_.at(key);
  line.caught_up = std::max(line.caught_up, started) + cost;
  line.busy = false;
  if (!line.waiting.empty()) schedule(key, line);
}

void Gate::tidy() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(lines_, [now = Clock::now()](const auto& entry) {
    return !entry.second.busy && std::max(entry.second.caught_up, entry.second.room_caught_up) < now;
  });
}

}  // namespace troupe::server
