// A pool of threads that run tasks and Asio's handlers. Asio itself comes with strand.hpp.
#pragma once

#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace troupe::server {

/// Calls `task`, and logs an exception that escapes it.
void log_faults_of(const std::function<void()>& task);

/// An exception that escapes a task is logged, and the thread goes on.
class Threads {
 public:
  /// A lengthy one is `LongWork`.
  enum class Tasks { brief, lengthy };

  /// Each thread first calls `prepare`, if there is one.
  explicit Threads(unsigned count, Tasks tasks = Tasks::brief, void (*prepare)() = nullptr);
  ~Threads();

  void post(std::move_only_function<void()> task);
  /// Waits for the tasks that are running, and starts no more.
  void stop();
  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::server
