# A sanitizer brings an allocator of its own.
add_library(client_allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize")
  target_sources(client_allocator INTERFACE allocator.cpp)
  target_link_libraries(client_allocator INTERFACE mimalloc)
  target_link_options(client_allocator INTERFACE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
endif()
