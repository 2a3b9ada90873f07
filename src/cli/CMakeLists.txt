find_package(CLI11 2.1 REQUIRED)

kibitz_layer(cli COLD
  PUBLIC kibitz_catalog
  PRIVATE kibitz_audit kibitz_coach kibitz_report kibitz_server kibitz_people
          kibitz_pages $<BUILD_INTERFACE:CLI11::CLI11>
  EXCLUDE main.cpp)
set_target_properties(kibitz_cli PROPERTIES EXPORT_NAME kibitz)
target_compile_definitions(kibitz_cli PRIVATE KIBITZ_VERSION="${PROJECT_VERSION}")
foreach(shell bash zsh fish)
  kibitz_embed(kibitz_cli ${shell}_completion completion/kibitz.${shell})
endforeach()
kibitz_public_headers(cli/run.hpp kibitz.hpp)

add_executable(kibitz main.cpp)
target_link_libraries(kibitz PRIVATE kibitz_cli)
# A tarball keeps its libraries in lib/kibitz, and a build with conda's finds them where they are.
set_target_properties(kibitz PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/kibitz"
                                        INSTALL_RPATH_USE_LINK_PATH ON)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Only the older kind of path also serves the libraries' own libraries.
  target_link_options(kibitz PRIVATE LINKER:--disable-new-dtags)
endif()
install(TARGETS kibitz)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES completion/kibitz.bash DESTINATION ${data}/bash-completion/completions RENAME kibitz)
install(FILES completion/kibitz.zsh DESTINATION ${data}/zsh/site-functions RENAME _kibitz)
install(FILES completion/kibitz.fish DESTINATION ${data}/fish/vendor_completions.d)

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(link ${KIBITZ_LINKS})
  file(CREATE_LINK kibitz ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${link} SYMBOLIC)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${link} TYPE BIN)
endforeach()
