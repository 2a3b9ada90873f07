# kibitz_layer(NAME [COLD] [PUBLIC libraries...] [PRIVATE libraries...] [EXCLUDE files...])
#
# Builds every source under the current folder into the static library kibitz_NAME. COLD marks a
# layer with no inner loops, which is optimised less and so compiles faster.
function(kibitz_layer name)
  cmake_parse_arguments(arg "COLD" "" "PUBLIC;PRIVATE;EXCLUDE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCLUDE})
  set(target kibitz_${name})
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE fmt::fmt ${arg_PRIVATE})
  if(arg_COLD)
    target_compile_options(${target} PRIVATE ${KIBITZ_COLD_FLAGS})
  else()
    target_compile_options(${target} PRIVATE ${KIBITZ_HOT_FLAGS})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT kibitz)
endfunction()

# kibitz_game(NAME [COLD_FILES files...])
#
# A layer for one game. "NAME_source.hpp" declares NAME_source(), the digest of everything that
# decides how its games go. entry.cpp, text/ and COLD_FILES are optimised less.
function(kibitz_game name)
  cmake_parse_arguments(arg "" "" "COLD_FILES" ${ARGN})
  file(GLOB_RECURSE cold_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} text/*.cpp)
  list(APPEND cold_files entry.cpp ${arg_COLD_FILES})
  kibitz_layer(${name} PUBLIC kibitz_core EXCLUDE ${cold_files})
  set(cold kibitz_${name}_text)
  add_library(${cold} OBJECT ${cold_files})
  target_link_libraries(${cold} PRIVATE kibitz_core fmt::fmt)
  target_include_directories(${cold} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_compile_options(${cold} PRIVATE ${KIBITZ_COLD_FLAGS})
  target_sources(kibitz_${name} PRIVATE $<TARGET_OBJECTS:${cold}>)
  set(src ${PROJECT_SOURCE_DIR}/src)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
       ${src}/base/*.?pp ${src}/core/*.?pp ${src}/nn/*.?pp ${src}/search/*.?pp *.?pp *.json *.bin)
  kibitz_source_digest(kibitz_${name} ${name}_source ${inputs})
  set_property(GLOBAL APPEND PROPERTY KIBITZ_GAMES kibitz_${name})
endfunction()

# Installs headers, given relative to src/. Each one is a promise to users.
function(kibitz_public_headers)
  foreach(header ${ARGN})
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES ${PROJECT_SOURCE_DIR}/src/${header}
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kibitz/${folder})
  endforeach()
endfunction()
