troupe_library(core_render core_scene)
target_link_libraries(core_render PRIVATE Freetype::Freetype)
