// What keeps one socket from taking more than its share: a bounded queue out.
#pragma once

#include <boost/container/devector.hpp>

#include "server/sync/peer.hpp"

namespace troupe::server {

/// The messages that a socket has yet to write.
class Outbox {
 public:
  /// The largest message does not count towards `limit`, so that a whole document always fits.
  explicit Outbox(std::size_t limit) : limit_(limit) {}

  /// Past the limit it drops presence. False if that is not enough: it is then empty, and the socket must close.
  [[nodiscard]] bool push(Frame frame, Delivery delivery);
  /// Null if it is empty.
  Frame pop();
  bool is_empty() const { return entries_.empty(); }

 private:
  struct Entry {
    Frame frame;
    Delivery delivery;
  };
  void add(Entry entry);
  bool over_limit() const { return !peaks_.empty() && bytes_ - peaks_.front() > limit_; }

  std::size_t limit_;
  /// Unlike a deque, this takes no memory until it is used.
  boost::container::devector<Entry> entries_;
  std::size_t bytes_ = 0;
  std::size_t droppable_ = 0;
  /// The sizes that no later one exceeds, in order. The first is that of the largest message.
  boost::container::devector<std::size_t> peaks_;
};

}  // namespace troupe::server
