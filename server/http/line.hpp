// A sync socket's connection, with or without TLS: reads and writes that never wait, and two ways to learn of input.
#pragma once

#include "server/http/upgrade.hpp"
#include "server/sync/venue.hpp"

namespace troupe::server {

/// Belongs to its Venue's strand.
class Line {
 public:
  struct Moved {
    /// Zero if it would have had to wait.
    std::size_t bytes = 0;
    bool ended = false;
  };

  /// Takes over the stream's connection.
  Line(Venue venue, Stream& stream);
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line();

  const Strand& strand() const { return venue_.strand; }
  Outlet& outlet() const { return *venue_.outlet; }
  bool is_open() const { return descriptor_ >= 0; }
  Moved read(std::span<char> into);
  /// Whether input may be left, although the last read did not fill its buffer.
  bool holds_input_back() const { return tls_ != nullptr; }
  /// What it does not take must be the next thing offered, unchanged.
  Moved write(ByteView bytes);

  /// Only while it is not parked. Calls `then` with an error code.
  void when_readable(auto then) { socket_.async_wait(TcpSocket::wait_read, std::move(then)); }
  void when_writable(auto then) { socket_.async_wait(TcpSocket::wait_write, std::move(then)); }

  /// From now on its input wakes nothing, and the metronome calls `reader` instead. No wait may be under way. False if
  /// that cannot be.
  bool park(std::weak_ptr<Metronome::Reader> reader);
  void unpark();

  /// Tells the other end that nothing follows.
  void finish();
  void close();

 private:
  void take_back();

  const Venue venue_;
  TcpSocket socket_;
  const asio::ip::tcp protocol_;
  std::unique_ptr<transport::Tls> tls_;
  int descriptor_ = -1;
  Metronome* parked_at_ = nullptr;
};

}  // namespace troupe::server
