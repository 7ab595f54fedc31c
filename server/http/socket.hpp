// A sync socket: the WebSocket between one client and its project's Room.
#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/base/metrics.hpp"
#include "server/base/strand.hpp"
#include "server/http/exchange.hpp"
#include "server/http/services.hpp"
#include "transport/stream.hpp"

namespace troupe::server {

using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, Strand>;
using Stream = transport::Stream<TcpSocket>;

/// A connection whose request for a sync socket has been read.
struct Upgrade {
  Stream stream;
  /// Its place among the open connections.
  Counted connection;
  boost::beast::http::request<boost::beast::http::empty_body> handshake;
  Request request;
  /// It asked for Troupe's own messages.
  bool troupe = false;
};

/// Always completes the handshake, and closes with a code if the caller may not join: a stock client gives up on a
/// close code, but retries an HTTP error for ever.
void open_socket(Services& services, Upgrade upgrade);

}  // namespace troupe::server
