troupe_library(server_serve server_http)
set_source_files_properties(private_postgres.cpp PROPERTIES COMPILE_DEFINITIONS "TROUPE_POSTGRES_FOLDER=\"${TROUPE_ENV}/bin\"")
troupe_program(troupe-server server_serve allocator CLI11::CLI11)
