troupe_library(client_player client_gfx client_host)
target_link_libraries(client_player PRIVATE epoxy)

troupe_program(troupe-player client_player CLI11::CLI11)
# Where an exported game has its libraries. As an RPATH, unlike a RUNPATH, it holds for what those need in turn.
set_property(TARGET troupe-player APPEND PROPERTY INSTALL_RPATH "$ORIGIN/lib")
target_link_options(troupe-player PRIVATE LINKER:--disable-new-dtags)
