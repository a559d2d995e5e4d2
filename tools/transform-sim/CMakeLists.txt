# It loads MLIR's runner libraries, which need the shared MLIR.
add_executable(transform-sim transform-sim.cpp)
transform_ext_configure(transform-sim)
target_link_libraries(transform-sim PRIVATE TransformExtSimulator MLIR LLVM)
