// The clocks that some Yjs updates have deleted.
#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>

#include "protocol/lib0.hpp"

namespace troupe::protocol {

class Removals {
 public:
  Removals() = default;
  /// `memory` must outlive it.
  explicit Removals(std::pmr::memory_resource* memory) : ranges_(memory) {}

  void add(std::uint64_t client, std::uint32_t start, std::uint32_t end);
  /// How many clocks they are.
  std::uint64_t size() const { return size_; }
  /// The update that deletes them all, and holds nothing else.
  Bytes update() const;
  /// As they stand at the end of an update.
  void write(Writer& writer) const;

 private:
  /// For each client, the end of each range by its start. No two ranges touch.
  std::pmr::map<std::uint64_t, std::pmr::map<std::uint32_t, std::uint32_t>> ranges_;
  std::uint64_t size_ = 0;
};

}  // namespace troupe::protocol
