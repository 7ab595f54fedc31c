// Accepts connections and speaks HTTP on them.
#pragma once

#include "core/base/result.hpp"
#include "server/http/services.hpp"

namespace troupe::server {

class Listener {
 public:
  /// Takes "HOST:PORT", where port 0 picks a free one. Connections wait until `start`.
  static Result<Listener> open(Threads& network, const std::string& address);

  /// "http://HOST:PORT"
  const std::string& url() const { return url_; }
  void start(Services& services);
  /// Accepts no more. Open connections stay.
  void stop();

 private:
  struct State;
  std::shared_ptr<State> state_;
  std::string url_;
};

}  // namespace troupe::server
