# Functions that declare this project's targets.

# Gives a target the project's compiler flags.
function(transform_ext_configure target)
  # One precompiled header needs one set of flags, and CMake's own choice would
  # be -fPIE for executables.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE
    -fPIC -Wall -Wextra -Wno-unused-parameter -fno-exceptions
    -fno-semantic-interposition -fvisibility-inlines-hidden
    -ffunction-sections -fdata-sections
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    $<$<BOOL:${TRANSFORM_EXT_WERROR}>:-Werror>)
  if(TRANSFORM_EXT_CHECKED)
    set(sanitize -fsanitize=address,undefined -fno-sanitize=vptr
      -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE -UNDEBUG ${sanitize})
    target_link_options(${target} PRIVATE ${sanitize})
  endif()
  target_link_libraries(${target} PUBLIC TransformExtHeaders)
  add_dependencies(${target} TransformExtIncGen)

  # All targets share the precompiled header of the first.
  if(target STREQUAL "TransformExtSupport")
    target_precompile_headers(${target} PRIVATE
      ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)
  else()
    target_precompile_headers(${target} REUSE_FROM TransformExtSupport)
  endif()
endfunction()

# Adds the library of one layer. It does not link MLIR, because tools take the
# static archives and everything else the shared library.
function(transform_ext_add_layer layer)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  set(target TransformExt${layer})
  add_library(${target} STATIC ${ARG_UNPARSED_ARGUMENTS})
  transform_ext_configure(${target})
  list(TRANSFORM ARG_USES PREPEND TransformExt)
  target_link_libraries(${target} PUBLIC ${ARG_USES})
  set_property(GLOBAL APPEND PROPERTY TRANSFORM_EXT_LAYERS ${target})
endfunction()

# Adds an executable that holds its own copy of MLIR and LLVM.
function(transform_ext_add_tool target)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  add_executable(${target} ${ARG_UNPARSED_ARGUMENTS})
  transform_ext_configure(${target})
  list(TRANSFORM ARG_USES PREPEND TransformExt)
  target_link_libraries(${target} PRIVATE ${ARG_USES} TransformExtStaticMLIR)
endfunction()
