// What y-crdt can hold. It aborts the process on the rest, so every write is checked first.
#pragma once

#include "core/base/json.hpp"

namespace troupe {

/// Refuses broken UTF-8, NUL, numbers that are not finite, and deep nesting, with a sentence that names the key.
Result<> check_storable(std::string_view key, const Json& value);

/// No fewer bytes than `value` takes in an update.
std::size_t stored_size(const Json& value);

}  // namespace troupe
