// Memory for the nodes of one container, side by side. The standard pools round a size up by as much as a half.
#pragma once

#include <memory_resource>
#include <utility>

namespace troupe {

/// Blocks of one size and alignment are kept for reuse until it goes. Others come from the heap.
class BlockPool final : public std::pmr::memory_resource {
 public:
  BlockPool(std::size_t bytes, std::size_t alignment) : bytes_(bytes), alignment_(alignment) {}

 private:
  bool is_pooled(std::size_t bytes, std::size_t alignment) const { return bytes == bytes_ && alignment == alignment_; }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (!is_pooled(bytes, alignment)) return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    if (free_ == nullptr) return chunks_.allocate(bytes, alignment);
    return std::exchange(free_, *static_cast<void**>(free_));
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    if (!is_pooled(bytes, alignment)) return std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    *static_cast<void**>(block) = std::exchange(free_, block);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::size_t bytes_;
  std::size_t alignment_;
  std::pmr::monotonic_buffer_resource chunks_;
  /// Each free block starts with the address of the next.
  void* free_ = nullptr;
};

}  // namespace troupe
