troupe_library(server_store server_base protocol)
target_link_libraries(server_store PRIVATE libpqxx::pqxx PostgreSQL::PostgreSQL)

# A migration's version is its place in this list, so files are only ever added at the end.
file(GLOB migrations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/migrations/*.sql")
foreach(migration IN LISTS migrations)
  cmake_path(GET migration STEM name)
  troupe_embed(server_store migration_${name} "${migration}")
  string(APPEND declarations "ByteView migration_${name}();\n")
  string(APPEND names "&migration_${name}, ")
endforeach()
file(CONFIGURE OUTPUT migration_list.hpp CONTENT [[
#pragma once
#include <array>
#include "core/base/bytes.hpp"
namespace troupe::embedded {
@declarations@inline constexpr std::array migrations{@names@};
}
]] @ONLY)
target_include_directories(server_store SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
