file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  troupe_library(test_support core_base Catch2::Catch2)
  target_compile_definitions(test_support PUBLIC
    TROUPE_BIN_DIR="${PROJECT_BINARY_DIR}/bin" TROUPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TROUPE_ENV="${TROUPE_ENV}")
endif()
