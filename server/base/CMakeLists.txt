troupe_library(server_base core_base Boost::headers)
