// Lets another thread wait for a file of the project, though the Session belongs to the editor's.
#pragma once

#include <condition_variable>

#include "client/link/session.hpp"

namespace troupe::editor {

/// It must outlive every `read`.
class FileReader {
 public:
  FileReader(client::Session& session, std::function<void()> wake) : session_(session), wake_(std::move(wake)) {}

  /// Blocks, so not for the editor's thread.
  Result<Bytes> read(const std::string& hash, const std::stop_token& stop) {
    Wait wait{hash};
    std::unique_lock lock(mutex_);
    waits_.push_back(&wait);
    wake_();
    answered_.wait(lock, stop, [&] { return wait.over; });
    std::erase(waits_, &wait);
    lock.unlock();
    if (!wait.bytes) return fail("It has not come from the server.");
    return *wait.bytes;
  }

  /// On the editor's thread, after the Session's own. With `give_up`, the reads whose files have not come fail.
  void poll(bool give_up = false) {
    const std::scoped_lock lock(mutex_);
    for (Wait* wait : waits_) {
      if (wait->over) continue;
      wait->bytes = session_.file(wait->hash);
      if (wait->bytes) session_.release_file(wait->hash);
      wait->over = wait->bytes || give_up;
      if (wait->over) answered_.notify_all();
    }
  }

 private:
  struct Wait {
    std::string hash;
    std::shared_ptr<const Bytes> bytes;
    bool over = false;
  };

  client::Session& session_;
  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable_any answered_;
  std::vector<Wait*> waits_;
};

}  // namespace troupe::editor
