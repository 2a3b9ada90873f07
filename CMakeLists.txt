cmake_minimum_required(VERSION 3.22)
project(kibitz VERSION 0.1.0 DESCRIPTION "A lab for board-game agents" LANGUAGES C CXX)

option(KIBITZ_FUZZ "Build the fuzzer, which needs Clang, the sanitizers and the tests" OFF)
option(KIBITZ_NATIVE "Use every instruction of this machine's processor" OFF)
option(KIBITZ_PYTHON "Build the Python module" OFF)
option(KIBITZ_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(KIBITZ_TESTS "Build the tests and the conformance checker" OFF)
option(KIBITZ_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)
include(cmake/SourceDigest.cmake)
include(cmake/Layers.cmake)

add_subdirectory(src)
if(KIBITZ_PYTHON)
  add_subdirectory(python)
endif()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts/kibitz-python
     ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kibitz-python SYMBOLIC)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(KIBITZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
