troupe_tests(base_tests core_base)
