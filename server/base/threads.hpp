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

  /// While it lives, the calling thread's pool, if it has one, does not count on that thread. These do not nest.
  class Occupied {
   public:
    Occupied();
    Occupied(const Occupied&) = delete;
    Occupied& operator=(const Occupied&) = delete;
    ~Occupied();
  };

  /// Each thread first calls `prepare`, if there is one.
  explicit Threads(unsigned count, Tasks tasks = Tasks::brief, void (*prepare)() = nullptr);
  ~Threads();

  /// Lets up to so many more threads stand in, so that one is free while the others are `Occupied`. They start when
  /// first needed, and rest otherwise: brief tasks cost less on few threads.
  void allow_spares(unsigned most);
  void post(std::move_only_function<void()> task);
  /// Waits for the tasks that are running, and starts no more.
  void stop();
  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::server
