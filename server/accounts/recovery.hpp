// Getting back into a server whose administrator's password is lost.
#pragma once

#include <optional>

#include "core/base/result.hpp"
#include "server/base/settings.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

/// Gives the account `password`, or else a random one, and returns that. Also enables it, makes it an administrator,
/// ends its sign-ins and lifts its blocks. If there is no such account, the error names the administrators.
Result<std::string> recover_admin(Sql& sql, std::string_view name, const std::optional<std::string>& password,
                                  const Settings& settings);

}  // namespace troupe::server
