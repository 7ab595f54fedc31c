troupe_library(core_library core_base)
troupe_embed_folder(core_library library_content "${CMAKE_CURRENT_SOURCE_DIR}/content")
