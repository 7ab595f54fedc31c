#include "server/serve/certificate.hpp"

#include <fmt/ranges.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <set>

#include "core/base/files.hpp"
#include "core/base/id.hpp"
#include "core/base/limits.hpp"
#include "server/base/log.hpp"
#include "server/serve/platform.hpp"

namespace troupe::server {
namespace {

namespace fs = std::filesystem;
using transport::FreeWith;
using Bio = std::unique_ptr<BIO, FreeWith<BIO_free>>;

/// A pinned certificate is trusted for being that one, so an end date would only lock a team out.
constexpr int lifetime_days = 30 * 365;

std::string last_reason() {
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  return reason == nullptr ? "no reason given" : reason;
}

std::string text_in(const Bio& bio) {
  char* text = nullptr;
  const long size = BIO_get_mem_data(bio.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

std::string alternative_names(std::vector<std::string> hosts) {
  hosts.append_range(std::array<std::string, 4>{"localhost", "127.0.0.1", "::1", platform::host_name()});
  std::set<std::string> names;
  for (const std::string& host : hosts) {
    if (host.empty() || host.contains(',')) continue;
    const std::unique_ptr<ASN1_OCTET_STRING, FreeWith<ASN1_OCTET_STRING_free>> address(a2i_IPADDRESS(host.c_str()));
    names.insert((address ? "IP:" : "DNS:") + host);
  }
  return fmt::to_string(fmt::join(names, ","));
}

bool extend(X509* certificate, int kind, const std::string& value) {
  const std::unique_ptr<X509_EXTENSION, FreeWith<X509_EXTENSION_free>> extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, kind, value.c_str()));
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

/// A new key and its certificate, as PEM.
Result<std::string> make_certificate(const std::vector<std::string>& hosts) {
  const std::unique_ptr<EVP_PKEY, FreeWith<EVP_PKEY_free>> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  const std::unique_ptr<X509, FreeWith<X509_free>> owner(X509_new());
  const std::unique_ptr<X509_NAME, FreeWith<X509_NAME_free>> name(X509_NAME_new());
  const Bio out(BIO_new(BIO_s_mem()));
  X509* made = owner.get();
  // Browsers refuse two certificates with the same issuer and serial number.
  const std::string title = "Troupe server " + random_text(12);
  const bool done = key && owner && name && out && X509_set_version(made, X509_VERSION_3) == 1 &&
                    ASN1_INTEGER_set(X509_get_serialNumber(made), 1) == 1 &&
                    X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC,
                                               reinterpret_cast<const unsigned char*>(title.c_str()), -1, -1, 0) == 1 &&
                    X509_set_subject_name(made, name.get()) == 1 && X509_set_issuer_name(made, name.get()) == 1 &&
                    X509_time_adj_ex(X509_getm_notBefore(made), -1, 0, nullptr) != nullptr &&
                    X509_time_adj_ex(X509_getm_notAfter(made), lifetime_days, 0, nullptr) != nullptr &&
                    X509_set_pubkey(made, key.get()) == 1 && extend(made, NID_basic_constraints, "critical,CA:FALSE") &&
                    extend(made, NID_ext_key_usage, "serverAuth") &&
                    extend(made, NID_subject_alt_name, alternative_names(hosts)) &&
                    X509_sign(made, key.get(), EVP_sha256()) > 0 &&
                    PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
                    PEM_write_bio_X509(out.get(), made) == 1;
  if (!done) return fail("A certificate cannot be made: {}.", last_reason());
  return text_in(out);
}

}  // namespace

Result<Certificate> load_certificate(const fs::path& chain, const fs::path& key) {
  // These say plainly what keeps a file from being read, which OpenSSL does not.
  TROUPE_TRY(read_file(chain, limits::mebibyte));
  TROUPE_TRY(read_file(key, limits::mebibyte));
  Certificate loaded{.context = transport::make_tls_context()};
  SSL_CTX* context = loaded.context.get();
  ERR_clear_error();
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM) != 1) {
    return fail("{} holds no private key in PEM form, or one with a passphrase ({}).", key.string(), last_reason());
  }
  if (SSL_CTX_use_certificate_chain_file(context, chain.c_str()) != 1) {
    return fail("{} holds no usable certificate in PEM form ({}).", chain.string(), last_reason());
  }
  if (SSL_CTX_check_private_key(context) != 1) {
    return fail("The key in {} does not belong to the first certificate in {}.", key.string(), chain.string());
  }
  X509* certificate = SSL_CTX_get0_certificate(context);
  if (X509_self_signed(certificate, 0) == 1) {
    loaded.fingerprint = transport::fingerprint_of(*certificate);
  } else if (X509_cmp_current_time(X509_get0_notAfter(certificate)) < 0) {
    log::warning("The certificate in {} has expired, so clients will refuse it.", chain.string());
  }
  return loaded;
}

Result<Certificate> own_certificate(const fs::path& data, const std::vector<std::string>& hosts) {
  const fs::path file = data / own_key_file;
  if (!fs::exists(file)) {
    const Result<std::string> made = make_certificate(hosts);
    TROUPE_TRY(made);
    TROUPE_TRY(platform::write_private_file(file, *made));
  }
  Result<Certificate> loaded = load_certificate(file, file);
  if (!loaded) {
    return fail(
        "{} Put it back from a backup, or remove it to get a new certificate, which every client must pin anew.",
        loaded.error().message);
  }
  const Bio out(BIO_new(BIO_s_mem()));
  PEM_write_bio_X509(out.get(), SSL_CTX_get0_certificate(loaded->context.get()));
  TROUPE_TRY(write_file(data / own_certificate_file, text_in(out)));
  return loaded;
}

}  // namespace troupe::server
