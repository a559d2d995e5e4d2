# Each layer uses only those above it in this file.
add_subdirectory(Support)
add_subdirectory(Analysis)
add_subdirectory(Rewrites)
add_subdirectory(TransformOps)
add_subdirectory(Passes)
add_subdirectory(Target)
transform_ext_add_layer(Registration Registration.cpp
  USES Passes Target TransformOps)

# What a downstream compiler links.
add_library(TransformExt INTERFACE)
add_library(TransformExt::TransformExt ALIAS TransformExt)
target_link_libraries(TransformExt INTERFACE TransformExtRegistration MLIR LLVM)

if(TRANSFORM_EXT_TOOLS)
  add_subdirectory(Driver)
  add_subdirectory(Simulator)
  add_subdirectory(Tune)

  add_library(TransformExtPlugin MODULE Plugin/Plugin.cpp)
  transform_ext_configure(TransformExtPlugin)
  target_link_libraries(TransformExtPlugin PRIVATE TransformExt)
  # Binding our own symbols early makes the plugin load faster.
  target_link_options(TransformExtPlugin PRIVATE
    -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld
    LINKER:--gc-sections,-Bsymbolic-functions)
  set_target_properties(TransformExtPlugin PROPERTIES
    PREFIX "" DEFINE_SYMBOL "")
endif()
