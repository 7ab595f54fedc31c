// Makes mimalloc the allocator of the editor's C++ and of y-crdt. A large project is millions of small blocks, which it
// hands out in half the time that the C library takes, and packs tighter. Shared libraries keep the C library's
// `malloc`: a graphics driver frees megabytes in each frame, and must not have them handed back to the system.
#include <mimalloc-new-delete.h>

#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's --wrap goes by these names.
extern "C" {
void* __real_realloc(void* block, std::size_t size);
void __real_free(void* block);

void* __wrap_malloc(std::size_t size) { return mi_malloc(size); }
void* __wrap_calloc(std::size_t count, std::size_t size) { return mi_calloc(count, size); }

void* __wrap_realloc(void* block, std::size_t size) {
  return block == nullptr || mi_is_in_heap_region(block) ? mi_realloc(block, size) : __real_realloc(block, size);
}

void __wrap_free(void* block) { mi_is_in_heap_region(block) ? mi_free(block) : __real_free(block); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

/// Otherwise what loading has freed would stay resident while more is asked for.
[[gnu::constructor]] void return_memory_at_once() { mi_option_set_default(mi_option_purge_delay, 0); }

}  // namespace
