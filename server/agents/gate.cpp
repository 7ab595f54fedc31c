#include "server/agents/gate.hpp"

#include <boost/asio/steady_timer.hpp>

#include "core/base/bytes.hpp"

namespace troupe::server {
namespace {

/// How far an agent may run ahead of its share before its calls wait.
constexpr Duration burst = std::chrono::seconds(5);
/// A call counts for this many times what it took, so that one agent keeps at most that fraction of a processor busy.
constexpr int time_weight = 2;
/// The same for the time that it keeps a Room busy.
constexpr int room_weight = 50;
constexpr Duration longest_wait = std::chrono::seconds(30);

}  // namespace

bool Gate::enter(std::string_view token, Task task) {
  const std::string key = sha256(token);
  const std::scoped_lock lock(mutex_);
  Line& line = lines_[key];
  if (line.waiting.size() >= settings_.agent_queue) return false;
  line.waiting.push_back(std::move(task));
  if (!line.busy) schedule(key, line);
  return true;
}

void Gate::charge(std::string_view token, Duration held) {
  const std::string key = sha256(token);
  const std::scoped_lock lock(mutex_);
  Line& line = lines_[key];
  line.caught_up = std::max(line.caught_up, Clock::now()) + std::min(room_weight * held, longest_wait);
}

void Gate::schedule(const std::string& key, Line& line) {
  line.busy = true;
  const Time due = line.caught_up - burst;
  if (due <= Clock::now()) return threads_.post([this, key] { start(key); });
  auto timer = std::make_shared<boost::asio::steady_timer>(threads_.context(), due);
  timer->async_wait([this, key, timer](boost::system::error_code /*cancelled*/) { start(key); });
}

void Gate::start(const std::string& key) {
  Task task;
  {
    const std::scoped_lock lock(mutex_);
    std::deque<Task>& waiting = lines_.at(key).waiting;
    task = std::move(waiting.front());
    waiting.pop_front();
  }
  task(Turn(this, [weak = weak_from_this(), key, started = Clock::now()](const void* /*gate*/) {
    if (const auto gate = weak.lock()) gate->finish(key, started);
  }));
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
  std::erase_if(lines_,
                [now = Clock::now()](const auto& entry) { return !entry.second.busy && entry.second.caught_up < now; });
}

}  // namespace troupe::server
