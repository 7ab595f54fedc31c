// A plain TCP connection to a test's own server, for tests that choose every byte.
#pragma once

#include <string>
#include <string_view>

namespace troupe::test {

class ServerConnection {
 public:
  /// Connects to 127.0.0.1, or throws.
  explicit ServerConnection(int port);
  ServerConnection(const ServerConnection&) = delete;
  ServerConnection& operator=(const ServerConnection&) = delete;
  ~ServerConnection();

  /// False if the server has closed it.
  bool write(std::string_view bytes) const;
  /// Fewer than `size` bytes only if the server has closed it. Throws when its patience runs out.
  std::string read(std::size_t size) const;

 private:
  int socket_;
};

}  // namespace troupe::test
