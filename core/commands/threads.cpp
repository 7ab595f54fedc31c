#include "core/commands/threads.hpp"

namespace troupe {

Thread thread_of(const Model& model, const Record& comment) {
  Thread thread{.comment = &comment, .target = model.find(comment.get(props::pinned_to))};
  for (const Record* child : comment.children) {
    if (child->is("reply")) thread.replies.push_back(child);
  }
  if (thread.target == nullptr) return thread;
  const Record* home = thread.target->home();
  // A record whose creation was taken back stands outside the tree, and only its `place` remembers where it was.
  if (home == nullptr) home = model.find(thread.target->place.home);
  if (home != nullptr && home->holds_objects()) thread.scene = home;
  thread.pin = thread.target->world().point(comment.get(props::pinned_at));
  return thread;
}

std::vector<Thread> threads_of(const Model& model) {
  std::vector<Thread> threads;
  for (const Record* record : model.top_level()) {
    if (record->is("comment")) threads.push_back(thread_of(model, *record));
  }
  return threads;
}

}  // namespace troupe
