# Each layer uses only those above it in this file.
foreach(layer Support Analysis Rewrites TransformOps Passes Target Driver
    Simulator Tune)
  file(GLOB_RECURSE ${layer} CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(NOT ${layer})
    file(CONFIGURE OUTPUT ${layer}.cpp CONTENT "")
    set(${layer} ${CMAKE_CURRENT_BINARY_DIR}/${layer}.cpp)
  endif()
endforeach()
transform_ext_add_layer(Support ${Support})
transform_ext_add_layer(Analysis ${Analysis} USES Support)
transform_ext_add_layer(Rewrites ${Rewrites} USES Analysis)
transform_ext_add_layer(TransformOps ${TransformOps} USES Rewrites)
transform_ext_add_layer(Passes ${Passes} USES Rewrites)
transform_ext_add_layer(Target ${Target} USES Passes)
transform_ext_add_layer(Registration Registration.cpp
  USES Passes Target TransformOps)

# What a downstream compiler links.
add_library(TransformExt INTERFACE)
add_library(TransformExt::TransformExt ALIAS TransformExt)
target_link_libraries(TransformExt INTERFACE TransformExtRegistration MLIR LLVM)

if(TRANSFORM_EXT_TOOLS)
  transform_ext_add_layer(Driver ${Driver} USES Registration)
  transform_ext_add_layer(Simulator ${Simulator} USES Driver)
  transform_ext_add_layer(Tune ${Tune} USES Driver)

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
