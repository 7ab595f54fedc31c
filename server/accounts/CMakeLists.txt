troupe_library(server_accounts server_cluster core_formats PkgConfig::sodium)
