// The commands that an operator runs on the server's machine. Each returns what to print, and may throw.
#pragma once

#include "server/serve/site.hpp"

namespace troupe::server {

Result<std::string> back_up(const Site& site, const std::filesystem::path& file);
/// All or nothing. Only with `replace` does it overwrite a database that has been used.
Result<std::string> restore(const Site& site, const std::filesystem::path& file, bool replace);
Result<std::string> recover_administrator(const Site& site, const std::string& name, const Settings& settings);

}  // namespace troupe::server
