troupe_library(core_base Boost::json fmt::fmt PkgConfig::sodium)
