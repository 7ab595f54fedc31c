// The server's connections, and one that is about to become a sync socket.
#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "server/base/metrics.hpp"
#include "server/base/strand.hpp"
#include "server/http/exchange.hpp"
#include "transport/stream.hpp"

namespace troupe::server {

using TcpSocket = asio::basic_stream_socket<asio::ip::tcp, Strand>;
using Stream = transport::Stream<TcpSocket>;

/// A connection whose request for a sync socket has been read.
struct Upgrade {
  Stream stream;
  /// Its place among the open connections.
  Counted connection;
  Request request;
};

}  // namespace troupe::server
