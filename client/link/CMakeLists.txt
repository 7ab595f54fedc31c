troupe_library(client_link core_commands core_formats protocol)
target_link_libraries(client_link PRIVATE transport Boost::url ZLIB::ZLIB)
