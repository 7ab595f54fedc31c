#include "server/base/errand.hpp"

#include <boost/asio/defer.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/inline_or_executor.hpp>
#include <boost/scope/scope_exit.hpp>

#include "server/base/threads.hpp"

namespace troupe::server::errand {
namespace {

/// Set while this thread is on an errand.
Runner*& runner() {
  thread_local Runner* current = nullptr;
  return current;
}

struct Parcel {
  asio::io_context* pool = nullptr;
  Steps steps;
};

/// What this thread has dispatched and deferred, while it makes a bundle.
Parcel*& bundled() {
  thread_local Parcel* parcel = nullptr;
  return parcel;
}

void hand_over(asio::io_context& pool, Steps steps) {
  if (steps.empty()) return;
  // What a handler defers joins the pool's queue at one stroke, when it returns.
  asio::post(pool, [&pool, steps = std::move(steps)]() mutable {
    for (auto& [strand, task] : steps)
      strand ? asio::defer(*strand, std::move(task)) : asio::defer(pool, std::move(task));
  });
}

}  // namespace

Runner::Runner(asio::io_context& pool, Duration patience)
    : pool_(pool), patience_(patience), alarm_([this] { give_up_rest(); }) {}

void Runner::run(Task task) {
  if (taken_.exchange(true)) return task();
  runner() = this;
  const boost::scope::scope_exit ending([this] {
    runner() = nullptr;
    taken_ = false;
  });
  log_faults_of(std::ref(task));
  while (std::optional<Step> step = take()) {
    log_faults_of([&] { step->strand ? dispatch(*step->strand, std::move(step->task)) : step->task(); });
  }
}

void Runner::add(Steps steps) {
  if (steps.size() > most_steps) return hand_over(pool_, std::move(steps));
  const std::scoped_lock lock(mutex_);
  std::ranges::move(steps, std::back_inserter(steps_));
}

std::optional<Step> Runner::take() {
  const std::scoped_lock lock(mutex_);
  if (steps_.empty()) return std::nullopt;
  Step step = std::move(steps_.front());
  steps_.pop_front();
  const bool others_wait = !steps_.empty();
  if (std::exchange(alarm_is_set_, others_wait) != others_wait) others_wait ? alarm_.set(patience_) : alarm_.cancel();
  return step;
}

void Runner::give_up_rest() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(alarm_is_set_, false)) hand_over(pool_, std::exchange(steps_, {}));
}

void bundle(Task task) {
  Parcel parcel;
  bundled() = &parcel;
  log_faults_of(std::ref(task));
  bundled() = nullptr;
  if (parcel.steps.empty()) return;
  runner() != nullptr ? runner()->add(std::move(parcel.steps)) : hand_over(*parcel.pool, std::move(parcel.steps));
}

void dispatch(const Strand& strand, Task task) {
  if (bundled() != nullptr) {
    bundled()->pool = &strand.get_inner_executor().context();
    bundled()->steps.emplace_back(strand, std::move(task));
    return;
  }
  if (runner() == nullptr) return asio::dispatch(strand, std::move(task));
  // The same strand, over an executor that does not ask whose thread this is.
  const asio::strand<asio::inline_or_executor<Strand::inner_executor_type>> here(strand);
  asio::dispatch(here, std::move(task));
}

void dispatch_apart(const Strand& strand, Task task) {
  bundled() != nullptr ? asio::post(strand, std::move(task)) : dispatch(strand, std::move(task));
}

void defer(asio::io_context& context, Task task) {
  if (bundled() == nullptr && runner() == nullptr) return asio::defer(context, std::move(task));
  if (bundled() == nullptr) return bundle([&] { defer(context, std::move(task)); });
  bundled()->pool = &context;
  bundled()->steps.emplace_back(std::nullopt, std::move(task));
}

}  // namespace troupe::server::errand
