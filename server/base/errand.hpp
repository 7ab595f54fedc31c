// Spares the waking of threads when one from outside the network's pool has work for its strands: it does a little
// itself, or hands much over at once.
#pragma once

#include <functional>

#include "server/base/strand.hpp"

namespace troupe::server::errand {

using Task = std::move_only_function<void()>;

/// Does `task` on this thread, and then all that it has deferred.
void run(Task task);
/// Hands over together all that `task` dispatches. One by one, each would wake a thread.
void bundle(Task task);
/// As `asio::dispatch`, but a thread on an errand also does the task itself if the strand is free.
void dispatch(const Strand& strand, Task task);
/// As `asio::defer`: this thread goes on to the task once it has left the strand that it is on.
void defer(asio::io_context& context, Task task);

}  // namespace troupe::server::errand
