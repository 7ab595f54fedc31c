// The variable-length encoding of lib0, which every Yjs message and update is written in.
#pragma once

#include <cstdint>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe::protocol {

/// The largest integer that JavaScript holds exactly, and so the largest that lib0 writes.
inline constexpr std::uint64_t largest_number = (std::uint64_t{1} << 53) - 1;

class Writer {
 public:
  Writer() = default;
  /// With room for that many bytes.
  explicit Writer(std::size_t expected) { bytes_.reserve(expected); }

  Writer& number(std::uint64_t value);
  /// The length, then the bytes. Text is written the same way.
  Writer& block(ByteView bytes);
  Writer& raw(ByteView bytes);
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/// Reads bytes from outside. After the first fault every read gives zero or nothing, so a caller may read on and ask
/// `finish` once. Views point into the bytes that it was given.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  std::uint8_t byte();
  std::uint64_t number(std::uint64_t most = largest_number);
  /// How many things follow. Each takes a byte at least, so it cannot exceed the bytes left.
  std::size_t count();
  ByteView raw(std::size_t size);
  ByteView block();
  /// A block of valid UTF-8 with no NUL.
  std::string_view text();

  /// Records a fault that the caller found. `reason` must outlive the Reader.
  void refuse(std::string_view reason);
  ByteView rest() const { return rest_; }
  bool good() const { return fault_.empty(); }
  /// The first fault, counting bytes left over as one, in a sentence that starts with `subject`.
  Result<> finish(std::string_view subject) const;

 private:
  ByteView rest_;
  std::string_view fault_;
};

}  // namespace troupe::protocol
