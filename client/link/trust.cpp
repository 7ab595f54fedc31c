#include "client/link/trust.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>

#include "client/link/platform.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

using transport::TlsContext;

/// The toolchain's OpenSSL looks only in its own prefix, where an administrator's additions are not.
constexpr std::array system_bundles{"/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch, Alpine
                                    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
                                    "/etc/pki/tls/certs/ca-bundle.crt",  // Fedora, RHEL
                                    "/etc/ssl/ca-bundle.pem",            // openSUSE
                                    "/etc/ssl/cert.pem"};

Result<TlsContext> load_authorities() {
  TlsContext context = transport::make_tls_context();
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  const std::string file = platform::environment("SSL_CERT_FILE");
  const std::string folder = platform::environment("SSL_CERT_DIR");
  if (!folder.empty()) SSL_CTX_load_verify_dir(context.get(), folder.c_str());
  const auto load = [&](const char* path) { return SSL_CTX_load_verify_file(context.get(), path) == 1; };
  if (file.empty()) {
    if (!std::ranges::any_of(system_bundles, load)) SSL_CTX_set_default_verify_paths(context.get());
  } else if (!load(file.c_str())) {
    return fail("SSL_CERT_FILE names {}, from which no certificate can be read", printable(file));
  }
  return context;
}

std::string explain_certificate(long verdict, const Address& server) {
  switch (verdict) {
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
      return fmt::format("its certificate is not for {}. Use the name that the certificate was made for", server.host);
    case X509_V_ERR_CERT_HAS_EXPIRED:
      return "its certificate has expired. Check this computer's clock, or ask the administrator to renew it";
    case X509_V_ERR_CERT_NOT_YET_VALID:
      return "its certificate is not valid yet. Check this computer's clock";
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
      return "it made its own certificate. Use an invitation, or the whole address, which ends in #sha256= and the "
             "certificate's fingerprint";
    default:
      return fmt::format(
          "no authority that this computer trusts vouches for its certificate ({}). Add the authority to the system, "
          "or name its file in SSL_CERT_FILE",
          X509_verify_cert_error_string(verdict));
  }
}

}  // namespace

Result<TlsContext> tls_context_for(const Address& server) {
  if (server.fingerprint.empty()) {
    static const Result<TlsContext> authorities = load_authorities();
    return authorities;
  }
  // This one takes any certificate whose key the server holds, and `check_pin` decides.
  static const TlsContext pinned = transport::make_tls_context();
  return pinned;
}

Result<> expect_server(transport::Tls& tls, const Address& server) {
  SSL* ssl = tls.handle();
  const char* host = server.host.c_str();
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host) == 1) return {};
  SSL_set_hostflags(ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  // To OpenSSL, a name that starts with a dot stands for every host below it.
  if (server.host.starts_with('.') || SSL_set1_host(ssl, host) != 1 || SSL_set_tlsext_host_name(ssl, host) != 1) {
    return fail("no certificate can have that name");
  }
  return {};
}

Result<> check_pin(const transport::Tls& tls, const Address& server) {
  if (server.fingerprint.empty() || tls.peer_fingerprint() == server.fingerprint) return {};
  return fail(
      "its certificate is not the one that the address names, so nothing was sent. Either the server has a new one, or "
      "something else answers in its place. Ask its administrator for the current address");
}

std::string explain_handshake(const transport::Tls& tls, const Address& server) {
  const int reason = ERR_GET_REASON(tls.failure());
  if (reason == SSL_R_CERTIFICATE_VERIFY_FAILED)
    return explain_certificate(SSL_get_verify_result(tls.handle()), server);
  if (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_PACKET_LENGTH_TOO_LONG) {
    return "what listens there does not speak TLS. Check the port; a server with no certificate has an http:// address";
  }
  const char* text = ERR_reason_error_string(tls.failure());
  return fmt::format("no secure connection could be agreed ({})", text == nullptr ? "no reason given" : text);
}

}  // namespace troupe::client
