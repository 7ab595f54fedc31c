troupe_library(client_starters core_formats)
troupe_embed_folder(client_starters starter_games "${CMAKE_CURRENT_SOURCE_DIR}/games")
