// Spares the waking of threads when one from outside the network's pool has work for its strands: it does a little
// itself, or hands much over at once.
#pragma once

#include <boost/container/devector.hpp>
#include <functional>
#include <mutex>
#include <optional>

#include "server/base/alarm.hpp"
#include "server/base/strand.hpp"

namespace troupe::server::errand {

using Task = std::move_only_function<void()>;

/// A task that is yet to be done, and the strand that it needs, if any.
struct Step {
  std::optional<Strand> strand;
  Task task;
};
using Steps = boost::container::devector<Step>;

/// Sends one thread at a time on an errand.
class Runner {
 public:
  /// More steps than this at once are worth waking the pool for.
  static constexpr std::size_t most_steps = 100;

  /// Steps that have waited behind others for as long as `patience` go to the `pool`, so a slow one holds up no other.
  Runner(asio::io_context& pool, Duration patience);

  /// Does `task` on this thread, and then all that it has bundled and deferred. While another thread is on the errand,
  /// this one only calls `task`.
  void run(Task task);
  /// For the thread that is on the errand.
  void add(Steps steps);

 private:
  std::optional<Step> take();
  void give_up_rest();

  asio::io_context& pool_;
  const Duration patience_;
  std::atomic<bool> taken_ = false;
  std::mutex mutex_;
  Steps steps_;
  bool alarm_is_set_ = false;
  Alarm alarm_;
};

/// Hands over together all that `task` dispatches and defers. One by one, each would wake a thread.
void bundle(Task task);
/// As `asio::dispatch`, but a thread on an errand also does the task itself if the strand is free.
void dispatch(const Strand& strand, Task task);
/// The same for a task that takes a while, which the rest of a bundle does not wait for.
void dispatch_apart(const Strand& strand, Task task);
/// As `asio::defer`: this thread goes on to the task once it has left the strand that it is on.
void defer(asio::io_context& context, Task task);

}  // namespace troupe::server::errand
