# kibitz_embed(TARGET NAME FILE)
#
# Gives TARGET a header "NAME.hpp" that declares `std::string_view kibitz::NAME()`, the bytes of
# FILE. This file also runs as the script that writes them out.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} bytes HEX)
  file(SIZE ${INPUT} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(WRITE ${OUTPUT} "#include \"${NAME}.hpp\"\n"
             "std::string_view kibitz::${NAME}() { return {\"${bytes}\", ${size}}; }\n")
  return()
endif()

function(kibitz_embed target name file)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  get_filename_component(file ${file} ABSOLUTE)
  file(CONFIGURE OUTPUT ${folder}/${name}.hpp CONTENT
       "#pragma once\n#include <string_view>\nnamespace kibitz { std::string_view ${name}(); }\n")
  add_custom_command(
    OUTPUT ${folder}/${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${folder}/${name}.cpp
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${file}
    COMMENT "Embedding ${name}"
    VERBATIM)
  set_source_files_properties(${folder}/${name}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${folder}/${name}.cpp)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
