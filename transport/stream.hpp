// A TCP socket that speaks TLS if it is told to. One type for both keeps Beast's templates from doubling.
#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <functional>

#include "transport/tls.hpp"

namespace troupe::transport {

/// Without TLS every call goes straight to the socket. With it, handlers run on the socket's executor whatever their
/// own is. At most one read and one write may be under way, and none when it is moved.
template <class Socket>
class Stream {
 public:
  using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming): Asio's name.
  using Handler = std::move_only_function<void(boost::system::error_code, std::size_t)>;

  explicit Stream(Socket socket) : socket_(std::move(socket)) {}

  executor_type get_executor() noexcept { return socket_.get_executor(); }
  Socket& next_layer() { return socket_; }

  /// From here on everything is encrypted. `async_handshake` comes next.
  Tls& start_tls(const TlsContext& context, Tls::Side side) { return *(tls_ = std::make_unique<Tls>(context, side)); }
  /// Null without TLS. For whoever takes over the socket.
  std::unique_ptr<Tls> take_tls() { return std::move(tls_); }
  void async_handshake(Handler handler) {
    repeat([](Tls& tls, int socket) { return tls.shake_hands(socket); }, std::move(handler));
  }
  void finish_tls() {
    if (tls_) tls_->finish(socket_.native_handle());
  }

  template <class Buffers, class Then>
  void async_read_some(const Buffers& buffers, Then&& then) {
    if (!tls_) return socket_.async_read_some(buffers, std::forward<Then>(then));
    boost::asio::mutable_buffer first;
    const auto end = boost::asio::buffer_sequence_end(buffers);
    for (auto next = boost::asio::buffer_sequence_begin(buffers); next != end && first.size() == 0; ++next)
      first = *next;
    read_tls({static_cast<char*>(first.data()), first.size()}, std::forward<Then>(then));
  }

  template <class Buffers, class Then>
  void async_write_some(const Buffers& buffers, Then&& then) {
    if (!tls_) return socket_.async_write_some(buffers, std::forward<Then>(then));
    // Joined, or each piece of a header would be a record and a packet of its own.
    Bytes joined(std::min(boost::asio::buffer_size(buffers), longest_write), '\0');
    boost::asio::buffer_copy(boost::asio::buffer(joined), buffers);
    write_tls(std::move(joined), std::forward<Then>(then));
  }

 private:
  static constexpr std::size_t longest_write = std::size_t{64} * 1024;
  using Attempt = std::move_only_function<Tls::Step(Tls&, int)>;

  void read_tls(std::span<char> into, Handler handler) {
    repeat([into](Tls& tls, int socket) { return tls.read(socket, into); }, std::move(handler));
  }

  void write_tls(Bytes bytes, Handler handler) {
    repeat([bytes = std::move(bytes)](Tls& tls, int socket) { return tls.write(socket, bytes); }, std::move(handler));
  }

  void repeat(Attempt attempt, Handler handler) {
    const Tls::Step step = attempt(*tls_, socket_.native_handle());
    if (step.need != Tls::Need::nothing) {
      return socket_.async_wait(
          step.need == Tls::Need::input ? Socket::wait_read : Socket::wait_write,
          [this, attempt = std::move(attempt), handler = std::move(handler)](boost::system::error_code error) mutable {
            error ? handler(error, 0) : repeat(std::move(attempt), std::move(handler));
          });
    }
    boost::system::error_code error;
    if (step.ending == Tls::Ending::closed) error = boost::asio::error::eof;
    if (step.ending == Tls::Ending::broken) error = make_error_code(boost::system::errc::protocol_error);
    boost::asio::post(get_executor(),
                      [error, size = step.bytes, handler = std::move(handler)]() mutable { handler(error, size); });
  }

  Socket socket_;
  std::unique_ptr<Tls> tls_;
};

/// How Beast ends a WebSocket's connection.
template <class Socket, class Then>
void async_teardown(boost::beast::role_type role, Stream<Socket>& stream, Then&& then) {
  stream.finish_tls();
  boost::beast::websocket::async_teardown(role, stream.next_layer(), std::forward<Then>(then));
}

}  // namespace troupe::transport
