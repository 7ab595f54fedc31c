troupe_library(server_http server_sync server_accounts core_commands Boost::url)
