add_subdirectory(transform-opt)
