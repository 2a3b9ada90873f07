set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The same objects go into the binary and the Python module. Hidden symbols keep them as fast.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(KIBITZ_CCACHE ccache)
if(KIBITZ_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${KIBITZ_CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wnon-virtual-dtor -Wimplicit-fallthrough)
if(KIBITZ_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These misfire inside the standard library once GCC 12 inlines it.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow
                      -Wno-array-bounds)
  # This one suspects every function that takes a temporary and returns a reference.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)
  endif()
endif()

# A fused multiply-add rounds differently, and shards from different machines must agree.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options($<IF:$<BOOL:${KIBITZ_NATIVE}>,-march=native,-march=x86-64-v2>)
elseif(KIBITZ_NATIVE)
  add_compile_options(-mcpu=native)
endif()

if(KIBITZ_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(KIBITZ_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  set(KIBITZ_HOT_FLAGS -O1)
  set(KIBITZ_COLD_FLAGS -O0)
elseif(CMAKE_BUILD_TYPE STREQUAL "Release")
  # Text and JSON gain little from optimisation and take twice as long to compile with it.
  set(KIBITZ_COLD_FLAGS -O1)
endif()
