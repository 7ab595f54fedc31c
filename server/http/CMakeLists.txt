troupe_library(server_http server_keeping Boost::url)
