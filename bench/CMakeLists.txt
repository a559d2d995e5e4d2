add_library(StockPatterns MODULE StockPatterns.cpp)
transform_ext_configure(StockPatterns)
target_link_libraries(StockPatterns PRIVATE MLIR LLVM)
set_target_properties(StockPatterns PROPERTIES PREFIX "" DEFINE_SYMBOL "")
