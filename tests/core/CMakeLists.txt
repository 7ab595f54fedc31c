troupe_subfolders()
