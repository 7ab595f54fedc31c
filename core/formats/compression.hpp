// zlib, gzip and Zstandard, for data whose size is known beforehand.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe {

enum class Compression { zlib, gzip, zstd };

/// The most that one import may decompress.
inline constexpr std::size_t most_decompressed_bytes = std::size_t{1} << 30;

/// Fails unless `packed` holds exactly `size` bytes, and takes memory only as they come. zlib and gzip each read the
/// other. An error is a clause with no capital and no full stop: "its compressed data is damaged".
Result<Bytes> decompress(ByteView packed, Compression method, std::size_t size);

/// Equal bytes give equal results.
Bytes compress(ByteView bytes, Compression method);

}  // namespace troupe
