// What the background threads have for a Session's next poll.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "client/link/presence.hpp"
#include "core/document/document.hpp"
#include "protocol/role.hpp"

namespace troupe::client {

struct Standing {
  Status status;
  /// How many of the edits and files that the Session has handed over `status` takes into account.
  std::uint64_t edits_seen = 0;
  std::uint64_t files_seen = 0;
  protocol::Role role = protocol::Role::viewer;
  std::string account;
  friend bool operator==(const Standing&, const Standing&) = default;
};

struct Mail {
  /// Takes the place of the Session's Document, before `updates` are applied.
  std::optional<Document> view;
  /// What the Session must show to edit `view`; see `Link::submit`.
  std::uint64_t permit = 0;
  std::vector<Bytes> updates;
  std::optional<Standing> standing;
  PeerChanges peers;
  std::map<std::string, std::shared_ptr<const Bytes>> files;
  std::vector<Notice> notices;
  std::vector<Conflict> conflicts;
  bool proposals = false;
  /// Unless zero, asks for `Link::take_state` under this number, once `updates` are applied.
  std::uint64_t state_request = 0;
};

class Mailbox {
 public:
  explicit Mailbox(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Wakes the reader, unless it has been woken already and has not looked yet.
  void put(const std::function<void(Mail&)>& add) {
    std::unique_lock lock(mutex_);
    const bool first = !mail_;
    add(first ? mail_.emplace() : *mail_);
    lock.unlock();
    if (!first) return;
    filled_.notify_all();
    if (wake_) wake_();
  }

  std::optional<Mail> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(mail_, std::nullopt);
  }

  bool wait(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex_);
    return filled_.wait_for(lock, longest, [this] { return mail_.has_value(); });
  }

 private:
  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable filled_;
  std::optional<Mail> mail_;
};

}  // namespace troupe::client
