// A beat that streaming projects share. Their sockets wake nothing: each beat reads those that have input, and
// one commit stores all that they brought.
#pragma once

#include <unordered_map>

#include "server/base/ready_set.hpp"
#include "server/base/strand.hpp"
#include "server/store/log_writer.hpp"
#include "server/sync/pace.hpp"

namespace troupe::server {

/// Safe from any thread. It runs only while it has a socket to watch or a follower to call.
class Metronome {
 public:
  class Reader {
   public:
    virtual ~Reader() = default;
    /// On its Room's strand.
    virtual void read_on_beat() = 0;
  };
  using Readers = std::vector<std::weak_ptr<Reader>>;
  class Follower {
   public:
    virtual ~Follower() = default;
    /// The one whose beat it now keeps. On its strand.
    virtual Metronome& metronome() = 0;
    /// On a network thread, which the `last` one may keep for its work. The commit waits for `gathering` to go.
    virtual void on_beat(Readers ready, std::shared_ptr<const void> gathering, bool last) = 0;
  };

  Metronome(Duration beat, asio::io_context& context, LogWriter& log_writer);

  /// False if it cannot be.
  bool watch(int socket, std::weak_ptr<Reader> reader, std::weak_ptr<Follower> follower);
  void unwatch(int socket);
  /// At the next beat, even if none of its sockets has input.
  void call(std::shared_ptr<Follower> follower);
  /// Counts a project that has had messages in a span of a Tally, and returns how many have.
  unsigned count_active(Time now);

 private:
  struct Watched {
    std::weak_ptr<Reader> reader;
    std::weak_ptr<Follower> follower;
  };

  void keep_running();
  void beat();

  const Duration beat_;
  LogWriter& log_writer_;
  ReadySet sockets_;
  std::mutex mutex_;
  /// On no strand, since the next beat must not wait for a follower that is still at work.
  asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, asio::io_context::executor_type> timer_;
  bool running_ = false;
  std::unordered_map<int, Watched> watched_;
  std::vector<std::shared_ptr<Follower>> called_;
  Tally active_;
};

}  // namespace troupe::server
