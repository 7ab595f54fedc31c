troupe_tests(cli_tests client_link test_support)
add_dependencies(cli_tests troupe troupe-server)
