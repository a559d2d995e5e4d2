add_subdirectory(transform-lsp-server)
add_subdirectory(transform-opt)
add_subdirectory(transform-sim)
add_subdirectory(transform-tune)
