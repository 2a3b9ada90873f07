find_package(CLI11 2.1 REQUIRED)

kibitz_layer(cli COLD
  PUBLIC kibitz_catalog
  PRIVATE kibitz_lab kibitz_referee kibitz_replay kibitz_server kibitz_people kibitz_pages
          $<BUILD_INTERFACE:CLI11::CLI11>
  EXCLUDE main.cpp)
set_target_properties(kibitz_cli PROPERTIES EXPORT_NAME kibitz)
target_compile_definitions(kibitz_cli PRIVATE KIBITZ_VERSION="${PROJECT_VERSION}")
kibitz_public_headers(cli/run.hpp kibitz.hpp)

add_executable(kibitz main.cpp)
target_link_libraries(kibitz PRIVATE kibitz_cli)
install(TARGETS kibitz)

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(link ${KIBITZ_LINKS})
  file(CREATE_LINK kibitz ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${link} SYMBOLIC)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${link} TYPE BIN)
endforeach()
