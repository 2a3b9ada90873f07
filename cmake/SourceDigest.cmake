# kibitz_source_digest(TARGET NAME FILES...)
#
# Gives TARGET a header "NAME.hpp" that declares `const char* NAME()`, a digest of the files'
# contents. Put it in GameInfo::source or AgentInfo::source, and results made by other source are
# recognised as stale. This file also runs as the script that computes the digest.
if(CMAKE_SCRIPT_MODE_FILE)
  set(sums "")
  foreach(file ${FILES})
    file(SHA256 ${file} sum)
    list(APPEND sums ${sum})
  endforeach()
  list(SORT sums)
  string(SHA256 digest "${sums}")
  string(SUBSTRING ${digest} 0 16 digest)
  file(WRITE ${OUTPUT} "const char* ${NAME}() { return \"${digest}\"; }\n")
  return()
endif()

function(kibitz_source_digest target name)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(files "")
  foreach(file ${ARGN})
    get_filename_component(file ${file} ABSOLUTE)
    list(APPEND files ${file})
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/${name}.hpp CONTENT "#pragma once\nconst char* ${name}();\n")
  add_custom_command(
    OUTPUT ${folder}/${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${folder}/${name}.cpp "-DFILES=${files}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files}
    COMMENT "Computing ${name}"
    VERBATIM)
  set_source_files_properties(${folder}/${name}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${folder}/${name}.cpp)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
