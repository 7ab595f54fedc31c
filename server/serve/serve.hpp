// The life of a server: start, serve until a signal, store what is waiting, stop.
#pragma once

#include <filesystem>

#include "server/http/listener.hpp"
#include "server/serve/site.hpp"
#include "server/store/leases.hpp"

namespace troupe::server {

struct ServeOptions {
  Site site;
  ListenOptions listen;
  /// The host and port at which other servers reach this one, as far as they are given.
  Contact advertised;
  /// Both or neither.
  std::filesystem::path tls_certificate;
  std::filesystem::path tls_key;
  bool self_signed = false;
  Settings settings;
};

/// May throw DatabaseError.
Result<> serve(ServeOptions options);

}  // namespace troupe::server
