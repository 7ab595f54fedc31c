troupe_library(server_base core_base Boost::headers)
target_link_libraries(server_base PRIVATE rt)
