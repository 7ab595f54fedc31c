// A beat that streaming projects share. Their sockets wake nothing: each beat reads those that have input, and
// one commit stores all that they brought.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/base/errand.hpp"
#include "server/base/few.hpp"
#include "server/base/ready_set.hpp"
#include "server/base/ticker.hpp"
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
  using Readers = Few<std::weak_ptr<Reader>>;
  class Follower {
   public:
    virtual ~Follower() = default;
    /// The one whose beat it now keeps. On its strand.
    virtual Metronome& metronome() = 0;
    /// On a thread of the Metronome, which it may keep for its work if that is on an errand. The commit waits for
    /// `gathering` to go.
    virtual void on_beat(Readers ready, std::shared_ptr<const void> gathering) = 0;
  };

  /// `pool` runs the followers' strands.
  Metronome(Duration beat, LogWriter& log_writer, asio::io_context& pool);

  /// False if it cannot be.
  bool watch(int socket, std::weak_ptr<Reader> reader, std::weak_ptr<Follower> follower);
  void unwatch(int socket);
  /// At the next beat, even if none of its sockets has input.
  void call(std::shared_ptr<Follower> follower);
  /// Counts a project that has had messages in a span of a Tally, and returns how many have.
  unsigned count_active(Time now);
  void stop() { ticker_.stop(); }

 private:
  struct Watched {
    std::weak_ptr<Reader> reader;
    std::weak_ptr<Follower> follower;
  };

  void keep_running();
  void beat();

  const Duration beat_;
  LogWriter& log_writer_;
  asio::io_context& pool_;
  ReadySet sockets_;
  std::mutex mutex_;
  /// The ticker's, while it runs.
  std::optional<Duration> period_;
  boost::unordered_flat_map<int, Watched> watched_;
  std::vector<std::shared_ptr<Follower>> called_;
  Tally active_;
  /// It has one of the ticker's two threads. The other stays free, so that no beat waits for a follower.
  errand::Runner runner_;
  Ticker ticker_;
};

}  // namespace troupe::server
