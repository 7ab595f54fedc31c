#include "server/base/threads.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <thread>

#include "server/base/log.hpp"

namespace troupe::server {

struct Threads::State {
  boost::asio::io_context context;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> guard{context.get_executor()};
  std::vector<std::jthread> threads;

  void run(void (*prepare)()) {
    if (prepare != nullptr) prepare();
    while (!context.stopped()) {
      try {
        context.run();
      } catch (const std::exception& fault) {
        log::error("A task failed: {}", fault.what());
      }
    }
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
