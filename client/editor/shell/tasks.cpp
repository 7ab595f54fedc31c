#include "client/editor/shell/tasks.hpp"

#include <future>

#include "core/base/files.hpp"

namespace troupe::editor {

Tasks::~Tasks() {
  pool_.stop();
  disk_.finish();
}

bool Tasks::poll() {
  std::vector<client::Worker::Task> ready;
  {
    const std::lock_guard lock(mutex_);
    ready.swap(results_);
  }
  for (auto& result : ready) result();
  return !ready.empty();
}

void Tasks::deliver(client::Worker::Task result) {
  {
    const std::lock_guard lock(mutex_);
    results_.push_back(std::move(result));
  }
  wake_();
}

void Tasks::wait_for_disk() {
  std::promise<void> done;
  const std::future<void> waited = done.get_future();
  disk_.post([done = std::move(done)]() mutable { done.set_value(); });
  waited.wait();
}

void Tasks::save(std::filesystem::path path, Bytes bytes) {
  on_disk([path = std::move(path), bytes = std::move(bytes)] { std::ignore = write_file(path, bytes); });
}

}  // namespace troupe::editor
