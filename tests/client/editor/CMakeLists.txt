troupe_tests(editor_tests editor test_support)
add_dependencies(editor_tests troupe-editor troupe-server troupe troupe-player)
