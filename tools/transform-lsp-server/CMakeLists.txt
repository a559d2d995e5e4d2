# An editor starts it once, so it uses the shared MLIR and stays small.
add_executable(transform-lsp-server transform-lsp-server.cpp)
transform_ext_configure(transform-lsp-server)
target_link_libraries(transform-lsp-server PRIVATE TransformExtDriver MLIR LLVM)
