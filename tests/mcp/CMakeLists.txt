troupe_tests(mcp_tests server_mcp core_formats test_support)
add_dependencies(mcp_tests troupe troupe-server)
