// Bytes that are kept for long and seldom read.
#pragma once

#include <optional>

#include "core/base/bytes.hpp"

namespace troupe {

class Packed {
 public:
  /// Holds them as they are, until `pack`.
  explicit Packed(Bytes bytes) : bytes_(std::move(bytes)) {}
  /// Compresses them, if they are enough for that to be worth it.
  static Packed of(ByteView bytes);

  void pack();
  std::size_t size() const { return unpacked_size_.value_or(bytes_.size()); }
  /// The bytes as they were given. The view may point into `scratch`.
  ByteView view(Bytes& scratch) const;

 private:
  Bytes bytes_;
  /// Set once they are compressed.
  std::optional<std::size_t> unpacked_size_;
};

}  // namespace troupe
