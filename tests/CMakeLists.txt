find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC KIBITZ_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PUBLIC -O0)
target_link_libraries(test_support PUBLIC kibitz_audit fmt::fmt GTest::gmock GTest::gtest_main)

function(kibitz_discover_tests name)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# kibitz_tests(FOLDER libraries...) builds the sources under tests/FOLDER into a program named after
# its last part: games/hanabi gives hanabi_tests.
function(kibitz_tests folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  kibitz_discover_tests(${name})
endfunction()

kibitz_tests(base)
kibitz_tests(core)
kibitz_tests(nn kibitz_nn)

get_property(games GLOBAL PROPERTY KIBITZ_GAMES)
foreach(library ${games})
  string(REPLACE kibitz_ "" game ${library})
  kibitz_tests(games/${game} ${library})
endforeach()

kibitz_tests(process kibitz_process)
kibitz_tests(bots kibitz_bots kibitz_catalog)
kibitz_tests(gamemaster kibitz_gamemaster kibitz_catalog)
kibitz_tests(stats kibitz_stats)
kibitz_tests(coach kibitz_coach kibitz_catalog)
kibitz_tests(lab kibitz_report)
kibitz_tests(report kibitz_report)
kibitz_tests(people kibitz_people SQLiteCpp)
target_sources(people_tests PRIVATE server/test_site.cpp)

kibitz_tests(server kibitz_server kibitz_catalog SQLiteCpp)
find_program(KIBITZ_PYTHON3 python3 REQUIRED)
add_test(NAME server.network
         COMMAND ${KIBITZ_PYTHON3} ${CMAKE_CURRENT_SOURCE_DIR}/server/network_test.py)
set_tests_properties(server.network PROPERTIES ENVIRONMENT
                     "KIBITZ=$<TARGET_FILE:kibitz>;PYTHONPATH=${PROJECT_SOURCE_DIR}/bench")
add_test(NAME server.kills
         COMMAND ${KIBITZ_PYTHON3} ${PROJECT_SOURCE_DIR}/bench/load.py --kibitz $<TARGET_FILE:kibitz>
                 --rooms 8 --rate 100 --seconds 0.2 --kills 3)

# Kibitz's own main over the toy games, as a user would extend it.
add_executable(toy_kibitz programs/toy_kibitz.cpp)
target_link_libraries(toy_kibitz PRIVATE kibitz_cli test_support)

kibitz_tests(cli kibitz_process)
add_dependencies(cli_tests kibitz toy_kibitz)
target_compile_definitions(cli_tests PRIVATE KIBITZ_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Every build compiles the fuzzer and tries its seeds. Only `./dev fuzz` links it with libFuzzer.
file(GLOB targets CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER targets EXCLUDE REGEX "/(fuzzer|mutator|seeds_test)\\.cpp$")
add_library(fuzz_targets STATIC ${targets} server/test_site.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support kibitz_cli kibitz_people kibitz_coach
                                          SQLiteCpp tomlplusplus::tomlplusplus)
add_executable(fuzz_tests fuzz/seeds_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets)
kibitz_discover_tests(fuzz)
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp fuzz/mutator.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzz_targets)
if(KIBITZ_FUZZ)
  target_compile_options(fuzzer_entry PRIVATE -O1 -fno-sanitize=all)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer LINKER:--wrap=fopen,--wrap=fork)
endif()

if(NOT KIBITZ_SANITIZE)
  add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run.sh ${PROJECT_SOURCE_DIR}
                                ${PROJECT_BINARY_DIR} ${Python_EXECUTABLE})
  if(EXISTS /etc/debian_version AND NOT EXISTS ${PROJECT_SOURCE_DIR}/.env)
    add_test(NAME package.cpack
             COMMAND ${PROJECT_SOURCE_DIR}/scripts/package.sh ${PROJECT_BINARY_DIR})
    add_test(NAME package.setup COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/setup_test.sh)
    # Both install, which writes into the build folder.
    set_tests_properties(package package.cpack PROPERTIES RESOURCE_LOCK install)
  endif()
  add_test(NAME web COMMAND ${KIBITZ_NODE} node_modules/@playwright/test/cli.js test
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
  set_tests_properties(web PROPERTIES COST 1000 TIMEOUT 1800
                       ENVIRONMENT KIBITZ_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

if(KIBITZ_PYTHON)
  file(GLOB files CONFIGURE_DEPENDS python/test_*.py)
  foreach(file ${files})
    string(REGEX REPLACE ".*/test_(.*)\\.py" "python.\\1" name ${file})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m pytest -q ${file})
  endforeach()
endif()

file(GLOB areas CONFIGURE_DEPENDS conformance/*.cpp)
add_executable(conformance ${areas})
target_include_directories(conformance PRIVATE .)
target_compile_options(conformance PRIVATE -O1)
target_link_libraries(conformance PRIVATE kibitz_catalog kibitz_lab kibitz_coach fmt::fmt)
