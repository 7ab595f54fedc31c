troupe_library(server_mcp core_base)
set_source_files_properties(methods.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}")
