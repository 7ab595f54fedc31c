# How a folder becomes a library, a program or a test suite.
include(Catch)

add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -pthread)
add_link_options(-pthread)
include_directories("${PROJECT_SOURCE_DIR}")

# The headers that nearly every file needs, compiled once.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "")
add_library(precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(precompiled PRIVATE Boost::json fmt::fmt)
target_precompile_headers(precompiled PRIVATE
  <algorithm> <chrono> <expected> <filesystem> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span>
  <string> <thread> <unordered_map> <unordered_set> <variant> <vector>
  <boost/json/value.hpp> <fmt/format.h>)

add_custom_target(programs)

function(troupe_sources target headers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} PRIVATE Boost::json fmt::fmt)
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# troupe_library(NAME LIBRARY...): every source in this folder but main.cpp.
function(troupe_library name)
  add_library(${name} STATIC)
  troupe_sources(${name} precompiled)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# troupe_program(NAME LIBRARY...): this folder's main.cpp, as bin/NAME.
function(troupe_program name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_definitions(${name} PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_dependencies(programs ${name})
  install(TARGETS ${name})
endfunction()

# troupe_tests(NAME LIBRARY...): the Catch2 tests in this folder, as tests/bin/NAME.
function(troupe_tests name)
  add_executable(${name})
  troupe_sources(${name} precompiled_tests)
  target_link_libraries(${name} PRIVATE ${ARGN} Catch2::Catch2WithMain)
  target_compile_options(${name} PRIVATE -O0)  # Tests compile three times as fast, and do little work themselves.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  catch_discover_tests(${name} TEST_PREFIX "${name}: " DISCOVERY_MODE PRE_TEST)
endfunction()

add_library(precompiled_tests OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(precompiled_tests PRIVATE Boost::json fmt::fmt)
target_compile_options(precompiled_tests PRIVATE -O0)
get_target_property(common_headers precompiled PRECOMPILE_HEADERS)
target_precompile_headers(precompiled_tests PRIVATE ${common_headers}
  <catch2/catch_test_macros.hpp> <catch2/matchers/catch_matchers_string.hpp>)

# troupe_embed(TARGET SYMBOL FILE): defines `troupe::ByteView troupe::embedded::SYMBOL()` with the file's bytes.
function(troupe_embed target symbol file)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# troupe_embed_folder(TARGET SYMBOL FOLDER): defines `troupe::EmbeddedFiles troupe::embedded::SYMBOL()`.
function(troupe_embed_folder target symbol folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
  set(arrays "")
  set(rows "")
  foreach(file IN LISTS files)
    file(RELATIVE_PATH name "${folder}" "${file}")
    string(MAKE_C_IDENTIFIER "file_${name}" array)
    string(APPEND arrays "  static const unsigned char ${array}[] = {\n#embed \"${file}\"\n  };\n")
    string(APPEND rows "      {\"${name}\", {reinterpret_cast<const char*>(${array}), sizeof ${array}}},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded_folder.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${files}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
macro(troupe_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endmacro()
