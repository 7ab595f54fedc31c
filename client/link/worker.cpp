#include "client/link/worker.hpp"

namespace troupe::client {

Worker::Worker(int threads) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { run(); });
}

void Worker::post(Task task) {
  const std::scoped_lock lock(mutex_);
  if (!closed_) ready_.push_back(std::move(task));
  changed_.notify_one();
}

void Worker::post_first(Task task) {
  const std::scoped_lock lock(mutex_);
  if (!closed_) ready_.push_front(std::move(task));
  changed_.notify_one();
}

void Worker::post_after(Clock::duration delay, Task task) {
  const std::scoped_lock lock(mutex_);
  if (!closed_) delayed_.emplace(Clock::now() + delay, std::move(task));
  changed_.notify_all();
}

void Worker::stop() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    ready_.clear();
  }
  finish();
}

void Worker::finish() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    delayed_.clear();
  }
  changed_.notify_all();
  threads_.clear();
}

void Worker::run() {
  std::unique_lock lock(mutex_);
  while (!closed_ || !ready_.empty()) {
    while (!delayed_.empty() && delayed_.begin()->first <= Clock::now()) {
      ready_.push_back(std::move(delayed_.extract(delayed_.begin()).mapped()));
    }
    if (!ready_.empty()) {
      Task task = std::move(ready_.front());
      ready_.pop_front();
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
    } else if (delayed_.empty()) {
      changed_.wait(lock);
    } else {
      const auto due = delayed_.begin()->first;  // A copy, since the task may be gone before the wait ends.
      changed_.wait_until(lock, due);
    }
  }
}

}  // namespace troupe::client
