// Accepts connections and speaks HTTP on them.
#pragma once

#include "core/base/result.hpp"
#include "server/http/proxies.hpp"
#include "server/http/services.hpp"
#include "transport/tls.hpp"

namespace troupe::server {

struct ListenOptions {
  /// "HOST:PORT", where port 0 picks a free one.
  std::string address = "127.0.0.1:7420";
  unsigned connections = 10'000;
  TrustedProxies proxies;
  /// Null for plain HTTP.
  transport::TlsContext tls;
};

class Listener {
 public:
  /// Connections wait until `start`.
  static Result<Listener> open(Threads& network, const ListenOptions& options);

  /// "http://HOST:PORT" or "https://HOST:PORT"
  const std::string& url() const { return url_; }
  /// The IP address that it listens on; empty for all of the machine's.
  const std::string& host() const { return host_; }
  std::uint16_t port() const { return port_; }
  /// Whether only this machine can connect.
  bool is_local() const { return local_; }
  void start(Services& services);
  /// Accepts no more. Open connections stay.
  void stop();

 private:
  struct State;
  std::shared_ptr<State> state_;
  std::string url_;
  std::string host_;
  std::uint16_t port_ = 0;
  bool local_ = false;
};

}  // namespace troupe::server
