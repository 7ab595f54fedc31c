troupe_tests(scene_tests core_scene)
