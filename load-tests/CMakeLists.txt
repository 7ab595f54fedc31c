# Each native/NAME.cpp is the program bench_NAME, which `./dev bench NAME` runs.
file(GLOB benchmarks CONFIGURE_DEPENDS native/*.cpp)
foreach(source IN LISTS benchmarks)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} "${source}")
  target_link_libraries(bench_${name} PRIVATE core_game protocol box2d)
  target_precompile_headers(bench_${name} REUSE_FROM precompiled)
endforeach()

file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)
add_executable(load_driver ${driver_sources})
target_link_libraries(load_driver PRIVATE protocol core_document CLI11::CLI11)
target_precompile_headers(load_driver REUSE_FROM precompiled)
