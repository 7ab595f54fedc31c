troupe_library(server_http server_keeping transport Boost::url)
