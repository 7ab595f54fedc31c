// Compression that looks for no repeats, and so takes the same short time over any bytes.
#pragma once

#include "core/base/bytes.hpp"

namespace troupe {

/// A zlib stream of one block, in which each byte has a Huffman code. Several times as fast as zlib's own.
Bytes huffman_stream(ByteView bytes);

}  // namespace troupe
