troupe_library(protocol core_base)
