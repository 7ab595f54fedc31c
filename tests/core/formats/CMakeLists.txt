troupe_tests(formats_tests core_formats core_commands core_render test_support JPEG::JPEG ZLIB::ZLIB)
