troupe_tests(api_tests server_http test_support)
add_dependencies(api_tests troupe-server)
target_sources(api_tests PRIVATE ../server/sync_client.cpp)
