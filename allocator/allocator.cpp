// Makes mimalloc the allocator of a program's C++ and of y-crdt. A large project is millions of small blocks, which it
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

/// Runs before any other constructor can allocate.
[[gnu::constructor(101)]] void take_no_more_than_needed() {
  // Otherwise what loading has freed would stay resident while more is asked for.
  mi_option_set_default(mi_option_purge_delay, 0);
  // What an arena has once committed, by default 1 GiB at the start, counts for good against a cap on memory.
  constexpr long largest_kib = 4096;
  mi_option_set_default(mi_option_arena_eager_commit, 0);
  mi_option_set_default(mi_option_arena_max_object_size, largest_kib);
}

}  // namespace
