// Work that must not hold up a frame. It runs on other threads, and its result comes back between frames.
#pragma once

#include <filesystem>
#include <stop_token>

#include "client/link/worker.hpp"
#include "core/base/bytes.hpp"

namespace troupe::editor {

class Tasks {
 public:
  /// `wake` may be called from any thread.
  explicit Tasks(std::function<void()> wake) : wake_(std::move(wake)) {}
  ~Tasks();

  const std::function<void()>& wake() const { return wake_; }
  /// Hands over the results that are ready, and says whether there were any.
  bool poll();
  /// For small writes, which happen in order and are finished before the program ends.
  void on_disk(client::Worker::Task task) { disk_.post(std::move(task)); }
  /// Blocks until the writes asked for so far are done. Not for the editor's own thread.
  void wait_for_disk();
  /// Writes a file that is only a convenience, such as a layout, so a failure passes in silence.
  void save(std::filesystem::path path, Bytes bytes);

 private:
  friend class Errands;
  void deliver(client::Worker::Task result);

  std::function<void()> wake_;
  std::mutex mutex_;
  std::vector<client::Worker::Task> results_;
  client::Worker disk_;
  client::Worker pool_{4};
};

/// The tasks of one owner. Once it is gone or has cancelled them, their results are dropped.
class Errands {
 public:
  explicit Errands(Tasks& tasks) : tasks_(tasks) {}
  Errands(const Errands&) = delete;
  Errands& operator=(const Errands&) = delete;
  ~Errands() { stop_.request_stop(); }

  /// `work` takes a stop token, and must own all that it uses. `then` gets its result on the editor's thread.
  template <class Work, class Then>
  void run(Work work, Then then) {
    ++running_;
    tasks_.pool_.post(
        [this, &tasks = tasks_, stop = stop_.get_token(), work = std::move(work), then = std::move(then)]() mutable {
          if (stop.stop_requested()) return;
          tasks.deliver([this, stop, result = work(stop), then = std::move(then)]() mutable {
            if (stop.stop_requested()) return;
            --running_;
            then(std::move(result));
          });
        });
  }

  bool busy() const { return running_ > 0; }
  void cancel() {
    std::exchange(stop_, {}).request_stop();
    running_ = 0;
  }

 private:
  Tasks& tasks_;
  std::stop_source stop_;
  int running_ = 0;
};

}  // namespace troupe::editor
