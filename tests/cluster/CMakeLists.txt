troupe_tests(cluster_tests client_link server_store test_support)
target_sources(cluster_tests PRIVATE ../server/sync_client.cpp)
add_dependencies(cluster_tests troupe-server)
