find_program(KIBITZ_NODE NAMES node nodejs)
if(NOT KIBITZ_NODE)
  message(FATAL_ERROR
    "Building the web pages needs Node.js 18 or later, with npm. Install them with one of\n"
    "  sudo apt install nodejs npm\n"
    "  brew install node\n"
    "  conda install -c conda-forge nodejs")
endif()

set(web ${PROJECT_SOURCE_DIR}/web)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
     ${web}/src/* ${web}/boards/* ${web}/report/* ${web}/tools/*)
list(FILTER inputs EXCLUDE REGEX "(\\.spec|/driver)\\.ts$|/\\.[^/]*$|~$")
add_custom_command(
  OUTPUT ${folder}/pages.cpp
  COMMAND ${KIBITZ_NODE} ${web}/tools/install.js
  COMMAND ${KIBITZ_NODE} ${web}/tools/embed.js ${folder}/pages.cpp
  DEPENDS ${inputs} ${web}/package-lock.json ${web}/tsconfig.json
  COMMENT "Bundling the web pages"
  VERBATIM)

add_library(kibitz_pages STATIC ${folder}/pages.cpp)
target_link_libraries(kibitz_pages PRIVATE kibitz_core)
set_target_properties(kibitz_pages PROPERTIES EXPORT_NAME pages UNITY_BUILD OFF)
install(TARGETS kibitz_pages EXPORT kibitz)
