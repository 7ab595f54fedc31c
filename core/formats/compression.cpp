#include "core/formats/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <span>

namespace troupe {
namespace {

constexpr int widest_window = 15;
constexpr int gzip_header = 16;
constexpr int either_header = 32;

enum class Flow { more, ended, damaged, cut_short };

/// Calls `pump` with ever more room, and with one byte too many, by which data that is too long shows.
Result<Bytes> collect(std::size_t size, const std::function<Flow(std::span<char> room, std::size_t& written)>& pump) {
  Bytes bytes;
  std::size_t filled = 0;
  Flow flow = Flow::more;
  while (flow == Flow::more && filled <= size) {
    if (filled == bytes.size()) bytes.resize(std::min(size + 1, std::max<std::size_t>(65536, 4 * filled)));
    std::size_t written = 0;
    flow = pump(std::span(bytes).subspan(filled), written);
    filled += written;
  }
  if (filled > size) return fail("its compressed data holds more than the {} bytes that its size calls for", size);
  if (flow == Flow::damaged) return fail("its compressed data is damaged");
  if (flow == Flow::cut_short) return fail("its compressed data is cut short");
  if (filled < size) return fail("its compressed data holds {} bytes, but its size calls for {}", filled, size);
  bytes.resize(size);
  return bytes;
}

Result<Bytes> inflated(ByteView packed, std::size_t size) {
  z_stream stream{};
  if (inflateInit2(&stream, widest_window + either_header) != Z_OK) return fail("there is no memory to decompress it");
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  return collect(size, [&](std::span<char> room, std::size_t& written) {
    stream.next_out = reinterpret_cast<Bytef*>(room.data());
    stream.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    written = room.size() - stream.avail_out;
    if (status == Z_OK) return Flow::more;
    if (status == Z_STREAM_END) return Flow::ended;
    return status == Z_BUF_ERROR ? Flow::cut_short : Flow::damaged;
  });
}

Result<Bytes> from_zstd(ByteView packed, std::size_t size) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!stream) return fail("there is no memory to decompress it");
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  return collect(size, [&](std::span<char> room, std::size_t& written) {
    ZSTD_outBuffer output{room.data(), room.size(), 0};
    const std::size_t left = ZSTD_decompressStream(stream.get(), &output, &input);
    written = output.pos;
    if (ZSTD_isError(left) != 0) return Flow::damaged;
    if (left == 0) return Flow::ended;
    return input.pos == input.size && output.pos < output.size ? Flow::cut_short : Flow::more;
  });
}

}  // namespace

Result<Bytes> decompress(ByteView packed, Compression method, std::size_t size) {
  if (std::max(size, packed.size()) > most_decompressed_bytes) return fail("it passes the limit of 1 GiB decompressed");
  return method == Compression::zstd ? from_zstd(packed, size) : inflated(packed, size);
}

Bytes compress(ByteView bytes, Compression method) {
  Bytes packed;
  if (method == Compression::zstd) {
    packed.resize(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    packed.resize(size);
    return packed;
  }
  z_stream stream{};
  const int window = widest_window + (method == Compression::gzip ? gzip_header : 0);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
  packed.resize(deflateBound(&stream, bytes.size()));
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  return packed;
}

}  // namespace troupe
