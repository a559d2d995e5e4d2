cmake_minimum_required(VERSION 3.24)
project(TransformExt VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Memory rewrites for MLIR's Transform dialect")

option(TRANSFORM_EXT_TOOLS "Build the tools and the plugin"
  ${PROJECT_IS_TOP_LEVEL})
option(TRANSFORM_EXT_TESTS "Add the tests and benchmarks; they need the tools"
  ${TRANSFORM_EXT_TOOLS})
option(TRANSFORM_EXT_WERROR "Treat compiler warnings as errors" OFF)
option(TRANSFORM_EXT_CHECKED "Build with assertions, ASan and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Debian keeps libMLIR outside the loader's default path.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
include(cmake/RequireMLIR.cmake)
include(cmake/AddTransformExt.cmake)

add_subdirectory(include/TransformExt)
add_subdirectory(lib/TransformExt)
if(TRANSFORM_EXT_TOOLS)
  include(cmake/StaticMLIR.cmake)
  add_subdirectory(tools)
  include(cmake/Package.cmake)
endif()
if(TRANSFORM_EXT_TESTS)
  add_subdirectory(bench)
  add_subdirectory(test/transform)
endif()
