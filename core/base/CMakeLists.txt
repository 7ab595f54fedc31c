troupe_library(core_base Boost::json fmt::fmt PkgConfig::sodium)
target_link_libraries(core_base PRIVATE zstd::libzstd_shared)
