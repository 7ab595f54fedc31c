// The life of a server: start, serve until a signal, store what is waiting, stop.
#pragma once

#include <filesystem>

#include "core/base/result.hpp"
#include "server/base/settings.hpp"

namespace troupe::server {

struct ServeOptions {
  std::filesystem::path data;
  std::string listen = "127.0.0.1:7420";
  /// Empty for a private PostgreSQL.
  std::string database;
  std::filesystem::path postgres_programs;
  Settings settings;
};

Result<> serve(const ServeOptions& options);

}  // namespace troupe::server
