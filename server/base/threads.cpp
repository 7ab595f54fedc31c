#include "server/base/threads.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <thread>

#include "server/base/log.hpp"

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
  std::vector<std::jthread> threads;

  void run(void (*prepare)()) {
    if (prepare != nullptr) prepare();
    while (!context.stopped()) log_faults_of([this] { context.run(); });
  }
};

Threads::Threads(unsigned count, void (*prepare)()) : state_(std::make_unique<State>()) {
  for (unsigned index = 0; index < count; ++index) state_->threads.emplace_back(&State::run, state_.get(), prepare);
}

Threads::~Threads() { stop(); }

void Threads::post(std::move_only_function<void()> task) { boost::asio::post(state_->context, std::move(task)); }

void Threads::stop() {
  state_->context.stop();
  state_->threads.clear();
}

boost::asio::io_context& Threads::context() { return state_->context; }

}  // namespace troupe::server
