// An account's folder goes by its name. This lets a project's unsent work follow the account to a new name.
#pragma once

#include <filesystem>

#include "client/link/api.hpp"

namespace troupe::client {

/// The account's id, as noted in its `folder` for this token or else as the server says. Blocks for a few seconds at
/// most; empty if the server cannot be asked.
std::string account_id(const std::filesystem::path& folder, const Login& login, const std::stop_token& stop);

/// Notes whose `folder` it is, and returns the folders of the account's other names. What another account left there,
/// when it had this name, is first set aside for it.
Result<std::vector<std::filesystem::path>> claim_name(const std::filesystem::path& folder, const Login& login,
                                                      const std::string& id);

/// `claim_name`, and moves into `folder` what those others hold of `project`, for `Journal::open` to adopt.
Result<> claim_folder(const std::filesystem::path& folder, const Login& login, const std::string& id,
                      const ProjectId& project);

/// Whether `claim_folder` could find anything to do but to leave its note.
bool has_claimed_neighbours(const std::filesystem::path& folder);

}  // namespace troupe::client
