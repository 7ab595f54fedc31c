// Memory for containers that last no longer than a call.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace troupe {

/// Hands out its own `Size` bytes first, which on the stack are likely to be in the processor's cache, and then the
/// heap's. Nothing is reused or freed until it goes, so it suits containers that only grow.
template <std::size_t Size>
class Scratch {
 public:
  std::pmr::memory_resource* memory() { return &resource_; }

 private:
  std::array<std::byte, Size> room_;
  std::pmr::monotonic_buffer_resource resource_{room_.data(), Size};
};

}  // namespace troupe
