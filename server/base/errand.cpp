#include "server/base/errand.hpp"

#include <boost/asio/defer.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/inline_or_executor.hpp>
#include <vector>

#include "server/base/threads.hpp"

namespace troupe::server::errand {
namespace {

/// What this thread has yet to do, while it is on an errand.
std::vector<Task>*& deferred() {
  thread_local std::vector<Task>* tasks = nullptr;
  return tasks;
}

}  // namespace

void run(Task task) {
  std::vector<Task> tasks;
  deferred() = &tasks;
  log_faults_of(std::ref(task));
  while (!tasks.empty()) {
    for (Task& next : std::exchange(tasks, {})) log_faults_of(std::ref(next));
  }
  deferred() = nullptr;
}

void dispatch(const Strand& strand, Task task) {
  if (deferred() == nullptr) return asio::dispatch(strand, std::move(task));
  // The same strand, over an executor that does not ask whose thread this is.
  const asio::strand<asio::inline_or_executor<Strand::inner_executor_type>> here(strand);
  asio::dispatch(here, std::move(task));
}

void defer(asio::io_context& context, Task task) {
  if (deferred() == nullptr) return asio::defer(context, std::move(task));
  deferred()->push_back(std::move(task));
}

}  // namespace troupe::server::errand
