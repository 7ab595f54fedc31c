#include "core/base/packed.hpp"

#include <zstd.h>

#include <memory>

namespace troupe {
namespace {

constexpr std::size_t worth_packing = std::size_t{16} * 1024;

}  // namespace

Packed Packed::of(ByteView bytes) {
  if (bytes.size() < worth_packing) return Packed(Bytes(bytes));
  const std::size_t bound = ZSTD_compressBound(bytes.size());
  const auto room = std::make_unique_for_overwrite<char[]>(bound);
  const std::size_t size = ZSTD_compress(room.get(), bound, bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) return Packed(Bytes(bytes));
  Packed packed(Bytes(room.get(), size));
  packed.unpacked_size_ = bytes.size();
  return packed;
}

void Packed::pack() {
  if (unpacked_size_ || bytes_.size() < worth_packing) return;
  // Assigned to, a string may keep its memory.
  Packed packed = of(bytes_);
  bytes_.swap(packed.bytes_);
  unpacked_size_ = packed.unpacked_size_;
}

ByteView Packed::view(Bytes& scratch) const {
  if (!unpacked_size_) return bytes_;
  scratch.resize(*unpacked_size_);
  // It reads only what `pack` wrote, so only a want of memory can make it fail.
  if (ZSTD_decompress(scratch.data(), scratch.size(), bytes_.data(), bytes_.size()) != scratch.size())
    throw std::bad_alloc();
  return scratch;
}

}  // namespace troupe
