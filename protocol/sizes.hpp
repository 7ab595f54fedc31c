// Amounts of storage, as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace troupe::protocol {

/// Whole bytes, or such as "500 MB", "1.5GB", "1,5 gb" or "2GiB". Nothing for "1,500 MB", which reads two ways.
std::optional<std::int64_t> parse_size(std::string_view text);

}  // namespace troupe::protocol
