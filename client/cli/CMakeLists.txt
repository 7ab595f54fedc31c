troupe_library(client_cli client_link client_starters core_game)
target_link_libraries(client_cli PRIVATE CLI11::CLI11)
troupe_program(troupe client_cli)
