troupe_library(core_art core_graphs core_tiles)
target_link_libraries(core_art PRIVATE plutovg)
