// The certificate that the server shows: one that it is given, or one that it makes and keeps.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/result.hpp"
#include "transport/tls.hpp"

namespace troupe::server {

/// In the data folder: the key with its certificate, and a copy of the certificate alone to hand out.
inline constexpr std::string_view own_key_file = "tls-key.pem";
inline constexpr std::string_view own_certificate_file = "certificate.pem";

struct Certificate {
  transport::TlsContext context;
  /// Empty unless it is self-signed, so that clients must pin it.
  std::string fingerprint;
};

/// Both are PEM, and may be one file. The server's certificate comes first in its chain.
Result<Certificate> load_certificate(const std::filesystem::path& chain, const std::filesystem::path& key);
/// The one kept in `data`. The first call makes it, for this machine's names and `hosts`.
Result<Certificate> own_certificate(const std::filesystem::path& data, const std::vector<std::string>& hosts);

}  // namespace troupe::server
