#include "server/sync/flow.hpp"

#include <utility>

namespace troupe::server {

bool Outbox::push(Frame frame, Delivery delivery) {
  add({std::move(frame), delivery});
  if (over_limit() && droppable_ > 0) {
    for (Entry& entry : std::exchange(*this, Outbox(limit_)).entries_) {
      if (entry.delivery == Delivery::certain) add(std::move(entry));
    }
  }
  if (!over_limit()) return true;
  *this = Outbox(limit_);
  return false;
}

void Outbox::add(Entry entry) {
  const std::size_t size = entry.frame->size();
  while (!peaks_.empty() && peaks_.back() < size) peaks_.pop_back();
  peaks_.push_back(size);
  bytes_ += size;
  if (entry.delivery == Delivery::droppable) ++droppable_;
  entries_.push_back(std::move(entry));
}

Frame Outbox::pop() {
  if (entries_.empty()) return nullptr;
  Entry entry = std::move(entries_.front());
  entries_.pop_front();
  if (peaks_.front() == entry.frame->size()) peaks_.pop_front();
  bytes_ -= entry.frame->size();
  if (entry.delivery == Delivery::droppable) --droppable_;
  // Otherwise the room that they had at the front would not be used again.
  if (entries_.empty()) {
    entries_.clear();
    peaks_.clear();
  }
  return std::move(entry.frame);
}

}  // namespace troupe::server
