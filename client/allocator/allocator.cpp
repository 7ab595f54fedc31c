// Makes mimalloc the editor's allocator, for y-crdt too. A large project is millions of small blocks, which it hands
// out in half the time that the C library takes, and packs tighter.
#include <mimalloc.h>

#include <cstddef>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own are reserved names.
extern "C" {
void* malloc(std::size_t size) noexcept { return mi_malloc(size); }
void* calloc(std::size_t count, std::size_t size) noexcept { return mi_calloc(count, size); }
void* realloc(void* block, std::size_t size) noexcept { return mi_realloc(block, size); }
void free(void* block) noexcept { mi_free(block); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept { return mi_aligned_alloc(alignment, size); }
void* memalign(std::size_t alignment, std::size_t size) noexcept { return mi_memalign(alignment, size); }
void* valloc(std::size_t size) noexcept { return mi_valloc(size); }
void* pvalloc(std::size_t size) noexcept { return mi_pvalloc(size); }
std::size_t malloc_usable_size(void* block) noexcept { return mi_usable_size(block); }
int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  return mi_posix_memalign(block, alignment, size);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace {

/// Long enough for a graphics driver to reuse what it freed in the frame before, and short enough that what loading has
/// freed does not stay resident while more is asked for.
[[gnu::constructor]] void set_purge_delay() {
  constexpr long milliseconds = 50;
  mi_option_set_default(mi_option_purge_delay, milliseconds);
}

}  // namespace
