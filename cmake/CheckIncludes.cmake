# kibitz_check_includes(TARGET LAYERS...)
#
# Makes the build of TARGET fail if a file under the current folder includes a header of a later
# layer, or of a game other than its own. Only catalog/catalog.cpp includes the games. This file
# also runs as the script that checks.
if(CMAKE_SCRIPT_MODE_FILE)
  cmake_policy(VERSION 3.22)
  file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/*/*.?pp)
  foreach(file ${files})
    string(REGEX MATCH "^[^/]+" layer ${file})
    list(FIND LAYERS ${layer} level)
    if(level EQUAL -1)
      message(SEND_ERROR "src/${layer} is not among the layers in src/CMakeLists.txt")
    endif()
    file(STRINGS ${SOURCE}/${file} lines REGEX "^#include \"[a-z_]+/")
    foreach(line ${lines})
      string(REGEX MATCH "\"(([^/]+)/[^/\"]+)" header ${line})
      list(FIND LAYERS ${CMAKE_MATCH_2} included_level)
      string(FIND ${file} "${CMAKE_MATCH_1}/" own_folder)
      if(included_level GREATER level)
        message(SEND_ERROR "src/${file}: ${line}: ${layer} lies below ${CMAKE_MATCH_2}")
      elseif(CMAKE_MATCH_2 STREQUAL "games" AND NOT own_folder EQUAL 0 AND NOT layer STREQUAL "catalog")
        message(SEND_ERROR "src/${file}: ${line}: only a game itself and the catalog may name it")
      endif()
    endforeach()
  endforeach()
  return()
endif()

function(kibitz_check_includes target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.?pp)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/includes_checked)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} "-DLAYERS=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Checking the direction of includes"
    VERBATIM)
  add_custom_target(check_includes DEPENDS ${stamp})
  add_dependencies(${target} check_includes)
endfunction()
