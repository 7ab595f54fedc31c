// Binary data, held in strings so that it passes to sockets, SQL and files with no cast.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

using Bytes = std::string;
using ByteView = std::string_view;

/// The SHA-256 of `bytes` as 64 lower-case hex digits, which is how files are named.
std::string sha256(ByteView bytes);
bool is_sha256(std::string_view text);

std::string to_base64(ByteView bytes);
std::optional<Bytes> from_base64(std::string_view text);

}  // namespace troupe
