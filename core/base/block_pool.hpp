// Memory for the nodes of one container, side by side. The standard pools round a size up by as much as a half.
#pragma once

#include <memory_resource>
#include <utility>

namespace troupe {

/// Blocks of `least` to `most` bytes are kept for reuse until it goes. Others come from the heap.
class BlockPool final : public std::pmr::memory_resource {
 public:
  BlockPool(std::size_t least, std::size_t most) : least_(least), most_(most) {}

 private:
  bool is_pooled(std::size_t bytes) const { return bytes >= least_ && bytes <= most_; }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (!is_pooled(bytes)) return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    if (free_ == nullptr) return chunks_.allocate(most_);
    return std::exchange(free_, *static_cast<void**>(free_));
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    if (!is_pooled(bytes)) return std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    *static_cast<void**>(block) = std::exchange(free_, block);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::size_t least_;
  std::size_t most_;
  std::pmr::monotonic_buffer_resource chunks_;
  /// Each free block starts with the address of the next.
  void* free_ = nullptr;
};

}  // namespace troupe
