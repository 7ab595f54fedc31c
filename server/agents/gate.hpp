// Gives each agent its share of the server: one call at a time, at a bounded rate, on threads apart from people's.
#pragma once

#include <deque>
#include <mutex>
#include <unordered_map>

#include "server/base/settings.hpp"
#include "server/base/threads.hpp"

namespace troupe::server {

/// Safe from any thread. Own it by a shared pointer: a Turn that outlives it then does nothing.
class Gate : public std::enable_shared_from_this<Gate> {
 public:
  /// The agent's next call waits until the last copy of this is gone.
  using Turn = std::shared_ptr<const void>;
  /// Gets no Turn if it has waited so long that its caller may have given up, and must then do nothing but say so.
  using Task = std::move_only_function<void(Turn)>;

  Gate(const Settings& settings, Threads& threads) : settings_(settings), threads_(threads) {}

  /// Runs `task` after the earlier ones with this token. False if too many calls or `bytes` are waiting.
  bool enter(std::string_view token, std::size_t bytes, Task task);
  /// Makes the agent's next calls wait for the time that its edit kept a Room from everyone else's.
  void charge(std::string_view token, Duration held);
  /// Forgets those who owe nothing.
  void tidy();

 private:
  struct Waiting {
    Task task;
    std::size_t bytes = 0;
    Time since;
  };
  struct Line {
    std::deque<Waiting> waiting;
    bool busy = false;
    /// When its calls so far would all have been served at its even share.
    Time caught_up;
    /// The same for the time that its edits took in their Room.
    Time room_caught_up;
  };

  void schedule(const std::string& key, Line& line);
  void start(const std::string& key);
  void finish(const std::string& key, Time started);

  const Settings& settings_;
  Threads& threads_;
  std::mutex mutex_;
  std::unordered_map<std::string, Line> lines_;
};

}  // namespace troupe::server
