troupe_library(server_accounts server_store core_formats PkgConfig::sodium)
