troupe_library(server_http server_agents Boost::url)
