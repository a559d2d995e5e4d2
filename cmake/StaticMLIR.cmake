# TransformExtStaticMLIR links the static archives of MLIR and LLVM. Loading and
# relocating the shared libraries is most of stock mlir-opt's start-up time.

# MLIR's imported targets depend on the shared LLVM, so name their files.
get_property(mlir_targets GLOBAL PROPERTY MLIR_ALL_LIBS)
list(APPEND mlir_targets MLIROptLib
  MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses)
list(REMOVE_DUPLICATES mlir_targets)
list(FILTER mlir_targets EXCLUDE REGEX "Test|CAPI")
set(mlir_archives)
foreach(target IN LISTS mlir_targets)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    list(APPEND mlir_archives $<TARGET_FILE:${target}>)
  endif()
endforeach()

llvm_map_components_to_libnames(llvm_archives
  ${LLVM_TARGETS_TO_BUILD} frontendopenmp irreader linker mcdisassembler orcjit
  passes remarks)

add_library(TransformExtStaticMLIR INTERFACE)
target_link_libraries(TransformExtStaticMLIR INTERFACE
  ${mlir_archives} ${llvm_archives})
# lld resolves archives in any order, and MLIR's come in none.
target_link_options(TransformExtStaticMLIR INTERFACE
  -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld -no-pie -static-libstdc++
  -static-libgcc LINKER:--gc-sections,--as-needed,--strip-debug)
