// What a socket has of its Room's place in the server.
#pragma once

#include <boost/scope/scope_exit.hpp>

#include "server/sync/metronome.hpp"

namespace troupe::server {

/// The sockets of one Room that have something to send. Belongs to its strand.
class Outlet : public std::enable_shared_from_this<Outlet> {
 public:
  class Sender {
   public:
    virtual ~Sender() = default;
    virtual void flush() = 0;
  };

  explicit Outlet(Strand strand) : strand_(std::move(strand)) {}

  /// Flushes it once the Room has done what it is doing, so that all it is sent meanwhile shares one write.
  void add(std::shared_ptr<Sender> sender);
  /// Flushes right after `action`. That spares a turn on the strand, which would wake another thread.
  void flush_after(const auto& action) {
    flushes_soon_ = true;
    const boost::scope::scope_exit flushing([this] { flush(); });
    action();
  }

 private:
  void flush();

  Strand strand_;
  std::vector<std::shared_ptr<Sender>> senders_;
  bool flushes_soon_ = false;
};

struct Venue {
  /// The socket runs on it too, so that a broadcast crosses no threads.
  Strand strand;
  std::shared_ptr<Outlet> outlet = std::make_shared<Outlet>(strand);
  std::weak_ptr<Metronome::Follower> follower;
};

}  // namespace troupe::server
