# Finds MLIR 22. MLIR's API changes with each major version.

# LLVM's package file probes the C compiler.
enable_language(C)
# GLOBAL lets a project that fetches this one link MLIR through our targets.
find_package(MLIR REQUIRED CONFIG GLOBAL HINTS /usr/lib/llvm-22)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "TransformExt needs MLIR 22, but ${MLIR_DIR} holds MLIR "
    "${LLVM_VERSION_MAJOR}. Set MLIR_DIR to MLIR 22's lib/cmake/mlir.")
endif()
