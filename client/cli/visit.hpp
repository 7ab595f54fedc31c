// A short stay in a project: a Session that keeps nothing on disk, with calls that block.
#pragma once

#include "client/cli/command.hpp"
#include "client/link/session.hpp"
#include "core/formats/import.hpp"

namespace troupe::cli {

/// Returns once the project is loaded.
Outcome<std::unique_ptr<client::Session>> visit(const client::Login& login, const ProjectId& project);

/// Returns once the server has stored all of it. With `snapshot`, it first takes an automatic one of that name, if
/// there is room for both.
Outcome<> import_and_wait(const client::Login& login, client::Session& session, Import import,
                          std::string_view snapshot = {});

}  // namespace troupe::cli
