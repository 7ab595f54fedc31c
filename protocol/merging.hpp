// Joins Yjs updates without a document. y-crdt's own way costs as much as there are clients that have ever written.
#pragma once

#include <optional>
#include <span>

#include "core/base/bytes.hpp"

namespace troupe::protocol {

/// One update with all of these, which a Ledger has admitted in this order and grown by `new_clocks` for. Nothing if
/// one of them repeats what was held, or only deletes, since only the document can then tell what is new.
std::optional<Bytes> merge_new(std::span<const ByteView> updates, std::uint64_t new_clocks);

}  // namespace troupe::protocol
