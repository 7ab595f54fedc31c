// Finds the keys that both sides changed while they were apart.
#pragma once

#include <span>

#include "client/link/status.hpp"
#include "core/document/change.hpp"
#include "core/document/document.hpp"

namespace troupe::client {

/// `theirs` is the project without any of `mine`, which are in the order in which they were made. A key that both set
/// to the same value is no conflict.
std::vector<Conflict> find_conflicts(const Document& theirs, std::span<const Change> mine);

}  // namespace troupe::client
