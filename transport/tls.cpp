#include "transport/tls.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <cerrno>
#include <stdexcept>
#include <utility>

namespace troupe::transport {
namespace {

int socket_of(BIO* bio) { return *static_cast<const int*>(BIO_get_data(bio)); }

int outcome(BIO* bio, ssize_t size, int direction) {
  BIO_clear_retry_flags(bio);
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) BIO_set_flags(bio, direction | BIO_FLAGS_SHOULD_RETRY);
  return static_cast<int>(size);
}

/// OpenSSL's own sockets raise SIGPIPE, and would go on using a descriptor that has been closed.
const BIO_METHOD* socket_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "troupe");
    BIO_meth_set_read(made, [](BIO* bio, char* into, int size) {
      return outcome(bio, ::recv(socket_of(bio), into, static_cast<std::size_t>(size), MSG_DONTWAIT), BIO_FLAGS_READ);
    });
    BIO_meth_set_write(made, [](BIO* bio, const char* bytes, int size) {
      const ssize_t sent = ::send(socket_of(bio), bytes, static_cast<std::size_t>(size), MSG_DONTWAIT | MSG_NOSIGNAL);
      return outcome(bio, sent, BIO_FLAGS_WRITE);
    });
    BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) -> long { return command == BIO_CTRL_FLUSH ? 1 : 0; });
    return made;
  }();
  return method;
}

}  // namespace

TlsContext make_tls_context() {
  // A program may exit while another thread still has a connection.
  OPENSSL_init_ssl(OPENSSL_INIT_NO_ATEXIT, nullptr);
  TlsContext context(SSL_CTX_new(TLS_method()), SSL_CTX_free);
  if (!context) throw std::runtime_error("OpenSSL cannot be set up. Check the file that OPENSSL_CONF names.");
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  // Without renegotiation a write never waits for input, so one read and one write can be under way at once.
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  SSL_CTX_set_mode(context.get(), SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_set_read_ahead(context.get(), 1);
  return context;
}

std::string fingerprint_of(const X509& certificate) {
  Bytes encoded(static_cast<std::size_t>(std::max(0, i2d_X509(&certificate, nullptr))), '\0');
  auto* cursor = reinterpret_cast<unsigned char*>(encoded.data());
  i2d_X509(&certificate, &cursor);
  return sha256(encoded);
}

std::string own_fingerprint(const TlsContext& context) {
  return fingerprint_of(*SSL_CTX_get0_certificate(context.get()));
}

Tls::Tls(const TlsContext& context, Side side) : ssl_(SSL_new(context.get())) {
  BIO* bio = ssl_ == nullptr ? nullptr : BIO_new(socket_method());
  if (bio == nullptr) {
    SSL_free(ssl_);
    throw std::bad_alloc();
  }
  BIO_set_data(bio, &socket_);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_, bio, bio);
  side == Side::client ? SSL_set_connect_state(ssl_) : SSL_set_accept_state(ssl_);
}

Tls::~Tls() { SSL_free(ssl_); }

void Tls::prepare(int socket) {
  socket_ = socket;
  ERR_clear_error();
}

Tls::Step Tls::step(int result, std::size_t bytes) {
  const int error = SSL_get_error(ssl_, result);
  if (error == SSL_ERROR_NONE) return {.bytes = bytes};
  if (error == SSL_ERROR_WANT_READ) return {.need = Need::input};
  if (error == SSL_ERROR_WANT_WRITE) return {.need = Need::room};
  ended_ = error != SSL_ERROR_ZERO_RETURN;
  if (error != SSL_ERROR_SSL) return {.ending = Ending::closed};
  failure_ = ERR_peek_error();
  ERR_clear_error();
  return {.ending = Ending::broken};
}

Tls::Step Tls::shake_hands(int socket) {
  prepare(socket);
  return step(SSL_do_handshake(ssl_), 0);
}

Tls::Step Tls::read(int socket, std::span<char> into) {
  if (into.empty()) return {};
  prepare(socket);
  std::size_t size = 0;
  const int result = SSL_read_ex(ssl_, into.data(), into.size(), &size);
  return step(result, size);
}

Tls::Step Tls::write(int socket, ByteView bytes) {
  if (bytes.empty()) return {};
  prepare(socket);
  std::size_t size = 0;
  const int result = SSL_write_ex(ssl_, bytes.data(), bytes.size(), &size);
  return step(result, size);
}

std::string Tls::peer_fingerprint() const {
  const X509* shown = SSL_get0_peer_certificate(ssl_);
  return shown == nullptr ? "" : fingerprint_of(*shown);
}

void Tls::finish(int socket) {
  if (std::exchange(ended_, true)) return;
  prepare(socket);
  SSL_shutdown(ssl_);
  ERR_clear_error();
}

}  // namespace troupe::transport
