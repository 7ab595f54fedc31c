// One sync socket of the load driver, on loopback. It holds no document.
#pragma once

#include <functional>

#include "protocol/message.hpp"

namespace troupe::load {

/// Whatever goes wrong throws.
class Client {
 public:
  /// Connects to 127.0.0.1, and returns once the server has accepted. `path` starts with "/sync/".
  Client(int port, std::string_view path);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  int socket() const { return socket_; }
  void send(const protocol::Message& message) const { send_frame(binary, protocol::encode(message)); }
  /// Waits for input, and gives `take` each message that is then whole.
  void read(const std::function<void(ByteView)>& take);

 private:
  enum Opcode : std::uint8_t { binary = 2, close = 8, ping = 9, pong = 10 };

  void write(ByteView bytes) const;
  void send_frame(Opcode opcode, ByteView payload) const;

  int socket_;
  Bytes unread_;
  Bytes fragments_;
};

}  // namespace troupe::load
