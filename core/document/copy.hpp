// Starts a project of its own from another's records.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/json.hpp"

namespace troupe {

/// A whole document, as one update, with `records` under their own ids and with fresh Yjs identities. It must never
/// meet a replica of the project that they came from. `records` is `{id: {key: value}}`.
Result<Bytes> fresh_document(const JsonObject& records, std::size_t size_limit);

}  // namespace troupe
