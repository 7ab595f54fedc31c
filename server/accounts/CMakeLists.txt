troupe_library(server_accounts server_store PkgConfig::sodium)
