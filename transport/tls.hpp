// One end of a TLS connection over a socket that it does not own. No call blocks. The server and the clients share it.
#pragma once

#include <memory>
#include <span>

#include "core/base/bytes.hpp"

struct ssl_st;
struct ssl_ctx_st;
struct x509_st;

namespace troupe::transport {

/// Certificates and options for any number of connections, on any threads.
using TlsContext = std::shared_ptr<ssl_ctx_st>;
/// For TLS 1.2 and later.
TlsContext make_tls_context();

/// The SHA-256 of a certificate, in lower-case hex.
std::string fingerprint_of(const x509_st& certificate);
/// That of the certificate which a server with this context shows.
std::string own_fingerprint(const TlsContext& context);

/// Deletes one of OpenSSL's objects, as in `std::unique_ptr<X509, FreeWith<X509_free>>`.
template <auto Function>
struct FreeWith {
  void operator()(auto* object) const { Function(object); }
};

class Tls {
 public:
  enum class Side { client, server };
  enum class Need { nothing, input, room };
  enum class Ending { none, closed, broken };
  /// Unless it needs nothing, the same call is to be made again once the socket is ready.
  struct Step {
    Need need = Need::nothing;
    Ending ending = Ending::none;
    std::size_t bytes = 0;
  };

  Tls(const TlsContext& context, Side side);
  Tls(const Tls&) = delete;
  Tls& operator=(const Tls&) = delete;
  ~Tls();

  Step shake_hands(int socket);
  Step read(int socket, std::span<char> into);
  /// Takes all of `bytes` or none.
  Step write(int socket, ByteView bytes);
  /// Tells the other end that nothing follows, if the socket has room for that.
  void finish(int socket);

  /// Of the certificate that the other end showed; empty if it showed none.
  std::string peer_fingerprint() const;
  ssl_st* handle() const { return ssl_; }
  /// OpenSSL's code for what broke the connection, or zero.
  unsigned long failure() const { return failure_; }

 private:
  void prepare(int socket);
  Step step(int result, std::size_t bytes);

  ssl_st* ssl_;
  int socket_ = -1;
  bool ended_ = false;
  unsigned long failure_ = 0;
};

}  // namespace troupe::transport
