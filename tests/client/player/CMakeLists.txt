troupe_tests(player_tests client_host test_support)
add_dependencies(player_tests troupe troupe-player troupe-server)
