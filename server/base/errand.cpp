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

using Parcel = std::vector<std::pair<Strand, Task>>;

/// What this thread has dispatched, while it makes a bundle.
Parcel*& bundled() {
  thread_local Parcel* parcel = nullptr;
  return parcel;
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

void bundle(Task task) {
  Parcel parcel;
  bundled() = &parcel;
  log_faults_of(std::ref(task));
  bundled() = nullptr;
  if (parcel.empty()) return;
  const auto pool = parcel.front().first.get_inner_executor();
  // What a handler defers joins the pool's queue at one stroke, when it returns.
  asio::post(pool, [parcel = std::move(parcel)]() mutable {
    for (auto& [strand, work] : parcel) asio::defer(strand, std::move(work));
  });
}

void dispatch(const Strand& strand, Task task) {
  if (bundled() != nullptr) {
    bundled()->emplace_back(strand, std::move(task));
    return;
  }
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
