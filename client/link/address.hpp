// Where a server is, read from an address as people type it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace troupe::client {

struct Address {
  static constexpr std::uint16_t default_port = 7420;

  /// Lower case, and without the brackets of an IPv6 address.
  std::string host = "127.0.0.1";
  std::uint16_t port = default_port;
  /// Empty, or where a reverse proxy mounts the server, such as "/troupe".
  std::string prefix;
  /// Asks for TLS. A connection never falls back to plain text.
  bool secure = false;
  /// The SHA-256 of the one certificate to accept, in lower-case hex; empty to ask the system's authorities.
  std::string fingerprint;

  /// Takes "studio.lan", "studio.lan:8000", "http://studio.lan/troupe/", "[::1]:7420" and the like. With no scheme the
  /// port is Troupe's own, and with one it is that scheme's. A fingerprint follows as "#sha256=HEX".
  static Result<Address> parse(std::string_view typed);

  /// The one spelling of this address, which `parse` reads back, fingerprint and all.
  std::string text() const;
  /// Without the fingerprint: for a sentence, or to add a path to.
  std::string url() const;
  /// "host:port", as a Host header wants it.
  std::string authority() const;
  friend bool operator==(const Address&, const Address&) = default;
};

}  // namespace troupe::client
