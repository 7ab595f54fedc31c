troupe_library(client_gfx core_render)
target_link_libraries(client_gfx PRIVATE epoxy)
