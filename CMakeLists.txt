cmake_minimum_required(VERSION 3.30)
project(Troupe VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The toolchain's compilers add their own libraries after this, and so before the system's older ones.
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib/troupe/lib")
# A run path that installing must rewrite is padded with an empty entry, which the loader takes for the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

enable_testing()
add_subdirectory(allocator)
add_subdirectory(core)
add_subdirectory(protocol)
add_subdirectory(transport)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tests)
add_subdirectory(load-tests)
include(cmake/installing.cmake)
