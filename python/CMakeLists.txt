# The extension module kibitz._core, from every file in bindings/.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 3.1 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(kibitz_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(kibitz_python PRIVATE .)
target_link_libraries(kibitz_python PRIVATE kibitz_catalog kibitz_report fmt::fmt)
target_compile_definitions(kibitz_python PRIVATE KIBITZ_VERSION="${PROJECT_VERSION}")
target_compile_options(kibitz_python PRIVATE ${KIBITZ_COLD_FLAGS})
set_target_properties(kibitz_python PROPERTIES OUTPUT_NAME _core)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
target_compile_options(nanobind-static PRIVATE -w)

if(SKBUILD)
  install(TARGETS kibitz_python LIBRARY DESTINATION kibitz COMPONENT python)
  install(TARGETS kibitz RUNTIME DESTINATION kibitz/bin COMPONENT python)
else()
  # Beside the package's sources, which makes this folder a place to import from.
  set(package ${CMAKE_CURRENT_SOURCE_DIR}/kibitz)
  set_target_properties(kibitz_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${package}/bin SYMBOLIC)
endif()
