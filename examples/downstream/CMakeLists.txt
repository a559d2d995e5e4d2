# A compiler that embeds TransformExt. It uses an installed TransformExt, or
# fetches one if TRANSFORM_EXT_GIT_URL is set.

cmake_minimum_required(VERSION 3.24)
project(MyCompiler LANGUAGES C CXX)

if(TRANSFORM_EXT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(TransformExt
    GIT_REPOSITORY ${TRANSFORM_EXT_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(TransformExt)
else()
  find_package(TransformExt REQUIRED CONFIG)
endif()

add_executable(my-opt my-opt.cpp)
target_link_libraries(my-opt PRIVATE TransformExt::TransformExt)
