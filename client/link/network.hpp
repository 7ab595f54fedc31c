// HTTP and WebSocket connections, behind plain types. Every client's TLS is in here, and in trust.hpp.
#pragma once

#include <functional>
#include <memory>

#include "client/link/api.hpp"

namespace troupe::client {

/// `text` as one segment of a URL's path.
std::string path_segment(std::string_view text);

struct HttpRequest {
  std::string_view method;
  /// Below the server's prefix.
  std::string_view path;
  ByteView body;
  std::string_view content_type;
  /// Further fields, by name. The caller sees to it that they are printable ASCII.
  std::map<std::string, std::string> headers;
};

struct HttpAnswer {
  unsigned status = 0;
  Bytes body;
};

/// Blocks. Fails only if no answer comes.
Result<HttpAnswer> exchange(const Login& login, const HttpRequest& request, const Patience& patience,
                            const std::stop_token& stop);

/// The server's own error in an answer that is not the one hoped for, or else what is known about its sender.
ApiError error_in(const Address& server, const HttpAnswer& answer);

/// One WebSocket connection, on a thread of its own.
class Socket {
 public:
  /// Called on the socket's thread, and never once the destructor has returned.
  struct Listener {
    std::function<void(Bytes message)> received;
    /// The last call. `code` is that of the server's close frame, or zero.
    std::function<void(std::uint16_t code, std::string reason)> closed;
  };

  /// Starts connecting. It closes once the server has been silent for `silence`, even when pinged.
  Socket(Login login, std::string path, std::chrono::milliseconds silence, Listener listener);
  ~Socket();

  /// Messages go in order, once it is connected.
  void send(Bytes message);
  /// Goes ahead of those from `send`, and replaces an earlier one that is still waiting.
  void send_latest(Bytes message);

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace troupe::client
