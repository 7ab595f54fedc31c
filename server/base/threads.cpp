#include "server/base/threads.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <condition_variable>
#include <thread>
#include <utility>

#include "server/base/log.hpp"
#include "server/base/long_work.hpp"

namespace troupe::server {

void log_faults_of(const std::function<void()>& task) {
  try {
    task();
  } catch (const std::exception& fault) {
    log::error("A task failed: {}", fault.what());
  }
}

struct Threads::State {
  boost::asio::io_context context;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> guard{context.get_executor()};
  Tasks tasks = Tasks::brief;
  void (*prepare)() = nullptr;
  std::size_t regulars = 0;
  std::size_t most_spares = 0;

  std::mutex mutex;
  std::condition_variable changed;
  std::size_t occupied = 0;
  /// The regulars, and then the spares.
  std::vector<std::jthread> threads;

  static std::atomic<State*>& own() {
    thread_local constinit std::atomic<State*> state = nullptr;
    return state;
  }

  /// Under the lock.
  void start_thread() { threads.emplace_back(&State::run, this, threads.size()); }

  void run(std::size_t place) {
    own() = this;
    if (prepare != nullptr) prepare();
    while (!context.stopped()) log_faults_of([&] { place < regulars ? void(context.run()) : stand_in(place); });
  }

  /// For one task, once as many threads are occupied as come before this one.
  void stand_in(std::size_t place) {
    std::unique_lock lock(mutex);
    // Asio wakes nobody for what this thread's last task deferred, since it expects the thread to go on.
    if (occupied < place) boost::asio::post(context, [] {});
    changed.wait(lock, [&] { return occupied >= place || context.stopped(); });
    lock.unlock();
    context.run_one();
  }

  void occupy() {
    const std::scoped_lock lock(mutex);
    if (++occupied < regulars) return;
    changed.notify_all();
    if (occupied < threads.size() || threads.size() >= regulars + most_spares || context.stopped()) return;
    log_faults_of([this] { start_thread(); });
  }
};

Threads::Occupied::Occupied() {
  if (State* state = State::own()) state->occupy();
}

Threads::Occupied::~Occupied() {
  State* state = State::own();
  if (state == nullptr) return;
  const std::scoped_lock lock(state->mutex);
  --state->occupied;
}

Threads::Threads(unsigned count, Tasks tasks, void (*prepare)()) : state_(std::make_unique<State>()) {
  state_->tasks = tasks;
  state_->prepare = prepare;
  state_->regulars = count;
  const std::scoped_lock lock(state_->mutex);
  while (state_->threads.size() < count) state_->start_thread();
}

Threads::~Threads() { stop(); }

void Threads::allow_spares(unsigned most) {
  const std::scoped_lock lock(state_->mutex);
  state_->most_spares = most;
}

void Threads::post(std::move_only_function<void()> task) {
  if (state_->tasks == Tasks::brief) return boost::asio::post(state_->context, std::move(task));
  boost::asio::post(state_->context, [task = std::move(task)]() mutable {
    const LongWork long_work;
    std::exchange(task, nullptr)();
  });
}

void Threads::stop() {
  std::unique_lock lock(state_->mutex);
  state_->context.stop();
  const std::vector<std::jthread> ending = std::exchange(state_->threads, {});
  lock.unlock();
  state_->changed.notify_all();
}

boost::asio::io_context& Threads::context() { return state_->context; }

}  // namespace troupe::server
