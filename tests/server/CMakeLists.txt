troupe_tests(server_tests server_sync test_support)
add_dependencies(server_tests troupe-server)
