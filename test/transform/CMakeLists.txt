configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_executable(foreign-opt support/foreign-opt.cpp)
transform_ext_configure(foreign-opt)
target_link_libraries(foreign-opt PRIVATE TransformExt)

add_custom_target(check-transform-ext
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS foreign-opt
    transform-lsp-server transform-opt transform-tune transform-sim TransformExtPlugin
  USES_TERMINAL)
