# What `cmake --install` and `cpack` produce.

include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/TransformExt)

foreach(tool transform-lsp-server transform-opt transform-sim transform-tune)
  if(TARGET ${tool})
    install(TARGETS ${tool})
  endif()
endforeach()
install(TARGETS TransformExtPlugin DESTINATION ${CMAKE_INSTALL_LIBDIR})

get_property(layers GLOBAL PROPERTY TRANSFORM_EXT_LAYERS)
install(TARGETS TransformExt TransformExtHeaders ${layers}
  EXPORT TransformExtTargets)
install(EXPORT TransformExtTargets NAMESPACE TransformExt::
  DESTINATION ${config_dir})
configure_package_config_file(cmake/TransformExtConfig.cmake.in
  TransformExtConfig.cmake INSTALL_DESTINATION ${config_dir})
write_basic_package_version_file(TransformExtConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/RequireMLIR.cmake
  ${PROJECT_BINARY_DIR}/TransformExtConfig.cmake
  ${PROJECT_BINARY_DIR}/TransformExtConfigVersion.cmake
  DESTINATION ${config_dir})

install(DIRECTORY include/TransformExt ${PROJECT_BINARY_DIR}/include/TransformExt
  TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY docs examples
  DESTINATION ${CMAKE_INSTALL_DATADIR}/TransformExt)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME transform-ext)
set(CPACK_PACKAGE_CONTACT "The TransformExt project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The tools run ld.lld. The rest serves the plugin and the libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS lld-22)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libmlir-22-dev, llvm-22-dev, mlir-22-tools")
include(CPack)
