#include "server/base/threads.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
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
  std::vector<std::jthread> threads;

  void run(void (*prepare)()) {
    if (prepare != nullptr) prepare();
    while (!context.stopped()) log_faults_of([this] { context.run(); });
  }
};

Threads::Threads(unsigned count, Tasks tasks, void (*prepare)()) : state_(std::make_unique<State>()) {
  state_->tasks = tasks;
  for (unsigned index = 0; index < count; ++index) state_->threads.emplace_back(&State::run, state_.get(), prepare);
}

Threads::~Threads() { stop(); }

void Threads::post(std::move_only_function<void()> task) {
  if (state_->tasks == Tasks::brief) return boost::asio::post(state_->context, std::move(task));
  boost::asio::post(state_->context, [task = std::move(task)]() mutable {
    const LongWork long_work;
    std::exchange(task, nullptr)();
  });
}

void Threads::stop() {
  state_->context.stop();
  state_->threads.clear();
}

boost::asio::io_context& Threads::context() { return state_->context; }

}  // namespace troupe::server
