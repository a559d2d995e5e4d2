list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR} ${MLIR_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

include_directories(${PROJECT_SOURCE_DIR}/include ${MLIR_INCLUDE_DIRS})
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Passes
  ${CMAKE_CURRENT_BINARY_DIR}/TransformOps)

configure_file(Config.h.in Config.h @ONLY)

set(LLVM_TARGET_DEFINITIONS TransformOps/TransformExtOps.td)
mlir_tablegen(TransformOps/TransformExtOps.h.inc -gen-op-decls)
mlir_tablegen(TransformOps/TransformExtOps.cpp.inc -gen-op-defs)
set(LLVM_TARGET_DEFINITIONS Passes/Passes.td)
mlir_tablegen(Passes/Passes.h.inc -gen-pass-decls -name TransformExt)
add_custom_target(TransformExtIncGen DEPENDS ${TABLEGEN_OUTPUT})

add_library(TransformExtHeaders INTERFACE)
target_compile_features(TransformExtHeaders INTERFACE cxx_std_17)
target_include_directories(TransformExtHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(TransformExtHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> ${MLIR_INCLUDE_DIRS})
