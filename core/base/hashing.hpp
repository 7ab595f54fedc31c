// SHA-256 of bytes that are never all in memory at once.
#pragma once

#include <functional>

#include "core/base/bytes.hpp"

namespace troupe {

/// As `sha256` of all that `write` gives to its argument.
std::string sha256_of_pieces(const std::function<void(const std::function<void(ByteView)>& add)>& write);

}  // namespace troupe
