configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-transform-ext
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS transform-lsp-server transform-opt transform-tune transform-sim TransformExtPlugin
  USES_TERMINAL)
