// A port on this computer that belongs to the test, and has no Troupe server behind it.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <catch2/catch_test_macros.hpp>

#include "client/link/address.hpp"

namespace troupe::test {

/// Refuses connections until `listen` is called.
class LocalPort {
 public:
  LocalPort() {
    sockaddr_in where{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof where;
    REQUIRE(::bind(socket_, reinterpret_cast<sockaddr*>(&where), size) == 0);
    REQUIRE(::getsockname(socket_, reinterpret_cast<sockaddr*>(&where), &size) == 0);
    port_ = ntohs(where.sin_port);
  }
  LocalPort(const LocalPort&) = delete;
  LocalPort& operator=(const LocalPort&) = delete;
  ~LocalPort() { ::close(socket_); }

  client::Address address() const { return {.port = port_}; }

  /// From now on connections succeed, and hear nothing.
  void listen() const { REQUIRE(::listen(socket_, 8) == 0); }

  /// Blocks until one request has come, and answers it with these bytes.
  void answer(std::string_view bytes) const {
    const int peer = ::accept(socket_, nullptr, nullptr);
    std::array<char, 4096> request{};
    if (::read(peer, request.data(), request.size()) > 0) ::send(peer, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    ::close(peer);
  }

 private:
  int socket_ = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::uint16_t port_ = 0;
};

}  // namespace troupe::test
