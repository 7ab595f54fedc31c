# A sanitizer brings an allocator of its own.
add_library(allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize")
  target_sources(allocator INTERFACE allocator.cpp)
  target_link_libraries(allocator INTERFACE mimalloc)
  target_link_options(allocator INTERFACE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
endif()
