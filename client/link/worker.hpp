// Threads that run tasks from a queue, and sleep when it is empty.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace troupe::client {

/// With one thread, tasks run in the order in which they were posted. Any thread may post, and after `stop` or
/// `finish` that does nothing.
class Worker {
 public:
  using Task = std::move_only_function<void()>;
  using Clock = std::chrono::steady_clock;

  explicit Worker(int threads = 1);
  ~Worker() { stop(); }

  void post(Task task);
  /// Ahead of all that wait.
  void post_first(Task task);
  void post_after(Clock::duration delay, Task task);

  /// Waits only for the tasks that are running.
  void stop();
  /// Waits for those in the queue too, but not for delayed ones.
  void finish();

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> ready_;
  std::multimap<Clock::time_point, Task> delayed_;
  bool closed_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace troupe::client
