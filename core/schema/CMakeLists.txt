troupe_library(core_schema core_base)
