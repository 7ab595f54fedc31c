troupe_tests(fault_tests client_link test_support)
add_dependencies(fault_tests troupe-server)
