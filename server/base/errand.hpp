// Lets a thread from outside the network's pool carry work through its strands itself. Handing that work over would
// wake two threads with cold caches, which costs a small project's beat about a fifth more.
#pragma once

#include <functional>

#include "server/base/strand.hpp"

namespace troupe::server::errand {

using Task = std::move_only_function<void()>;

/// Does `task` on this thread, and then all that it has deferred.
void run(Task task);
/// As `asio::dispatch`, but a thread on an errand also does the task itself if the strand is free.
void dispatch(const Strand& strand, Task task);
/// As `asio::defer`: this thread goes on to the task once it has left the strand that it is on.
void defer(asio::io_context& context, Task task);

}  // namespace troupe::server::errand
